/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/course/hl-profile-page.h"

/* Adds "win.export-coursework", which asks for the settings and a folder, and leaves the work to
 * @page. */
void hl_coursework_dialog_add_to (GtkWindow *window, HlDocument *document, HlProfilePage *page);
