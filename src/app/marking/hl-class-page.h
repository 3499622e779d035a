/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/marking/hl-assignment-choice.h"
#include "app/shell/hl-layout.h"

/* The page "class": submissions, marked against the open picture. It owns these actions:
 *   win.mark-class      asks for a folder of submissions
 *   win.save-marks
 *   win.save-feedback */
#define HL_TYPE_CLASS_PAGE (hl_class_page_get_type ())
G_DECLARE_FINAL_TYPE (HlClassPage, hl_class_page, HL, CLASS_PAGE, AdwBin)

/* The window owns the result. */
HlClassPage *
hl_class_page_add_to (HlLayout *layout, HlDocument *document, HlAssignmentChoice *choice);

/* Shows the page, and marks the submissions at @paths (NULL-terminated). A picture must be open. */
void hl_class_page_mark (HlClassPage *self, const char *const *paths);
