/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

/* Gives @window the actions that choose where @preview runs:
 *   win.device (s)   a device's index, or "" for the default; it is remembered
 *   win.path (s)     a path's name */
void hl_device_actions_add (GtkWindow *window, HlPreview *preview);
