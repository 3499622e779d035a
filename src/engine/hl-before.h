/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"

/* The "before" half of a split: the source, turned, flipped and cropped as the result is, so that
 * the halves meet. It has a pipeline of its own, since its other steps would make the main one drop
 * its outputs. */
typedef struct _HlBefore HlBefore;

HlBefore *hl_before_new (const HlTarget *target, HlImage *source);
void hl_before_free (HlBefore *self);

/* Fills @rendering to match the request's stage, which lies at @result. With @proxy it may be an
 * approximation. */
gboolean hl_before_draw (HlBefore *self,
                         const HlRequest *request,
                         const HlPlacement *result,
                         gboolean proxy,
                         HlRendering *rendering,
                         GCancellable *cancellable,
                         GError **error);
