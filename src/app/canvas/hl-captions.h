/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

/* Words over the canvas: what it shows if not the result, that it is behind, or why it is stuck. */
#define HL_TYPE_CAPTIONS (hl_captions_get_type ())
G_DECLARE_FINAL_TYPE (HlCaptions, hl_captions, HL, CAPTIONS, GtkBox)

void hl_captions_set_preview (HlCaptions *self, HlPreview *preview);
