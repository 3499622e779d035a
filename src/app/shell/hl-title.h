/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <adwaita.h>

/* Keeps @title up to date: @document's name, marked while it is unsaved, over the title of the
 * visible page of @pages or, if that has none, the result's size. */
void hl_title_follow (AdwWindowTitle *title, HlDocument *document, GtkStack *pages);
