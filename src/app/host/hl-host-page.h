/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "app/shell/hl-layout.h"

/* The page "host-code": the host program for the document's steps, beside the timeline of its
 * events. It runs the steps only while it is shown. */
#define HL_TYPE_HOST_PAGE (hl_host_page_get_type ())
G_DECLARE_FINAL_TYPE (HlHostPage, hl_host_page, HL, HOST_PAGE, AdwBin)

/* The page is made when it is first shown, which keeps start-up short. */
void hl_host_page_add_to (HlLayout *layout, HlPreview *preview);
