/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/crop/hl-framing.h"
#include "app/model/hl-preview.h"

/* The state of the crop tool. It has no widgets.
 *
 * While it is active, the preview shows the whole picture. The document follows the framing as one
 * undoable edit, so a save is never behind it. Any other edit becomes the new starting point.
 *
 * Signal, without arguments:
 *   changed   the framing, or whether it is active */
#define HL_TYPE_CROPPING (hl_cropping_get_type ())
G_DECLARE_FINAL_TYPE (HlCropping, hl_cropping, HL, CROPPING, GObject)

HlCropping *hl_cropping_new (HlPreview *preview);

/* The document has a picture. */
gboolean hl_cropping_begin (HlCropping *self, GError **error);

/* Both end it, if it is active. */
void hl_cropping_apply (HlCropping *self);
void hl_cropping_cancel (HlCropping *self);

/* NULL unless it is active. The rest is for when it is. */
const HlFraming *hl_cropping_get_framing (HlCropping *self);
void hl_cropping_set_framing (HlCropping *self, const HlFraming *framing);

/* The same in the middle of a drag, which the document need not hear of. */
void hl_cropping_try_framing (HlCropping *self, const HlFraming *framing);

/* The size of what the frame holds. */
HlSize hl_cropping_measure (HlCropping *self);
