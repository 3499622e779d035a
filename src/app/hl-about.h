/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* The About window. Its debug information lists the devices that @preview has found. */
void hl_about_show (GtkWindow *parent, HlPreview *preview);
