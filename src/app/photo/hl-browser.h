/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-opener.h"

/* Steps through the pictures in the open one's folder, with buttons that show while there are
 * several. It owns the actions win.next-picture and win.previous-picture. */
#define HL_TYPE_BROWSER (hl_browser_get_type ())
G_DECLARE_FINAL_TYPE (HlBrowser, hl_browser, HL, BROWSER, GtkBox)

void hl_browser_join (HlBrowser *self, HlLayout *layout, HlDocument *document, HlOpener *opener);
