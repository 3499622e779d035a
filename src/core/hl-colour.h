/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* Converts pixels from an ICC profile to sRGB. Reference-counted, and safe on any thread. */
typedef struct _HlColourTransform HlColourTransform;

/* Fails with HL_ERROR_DAMAGED or HL_ERROR_UNSUPPORTED unless @profile is a usable RGB profile. */
HlColourTransform *hl_colour_transform_new (GBytes *profile, GError **error);
HlColourTransform *hl_colour_transform_ref (HlColourTransform *self);
void hl_colour_transform_unref (HlColourTransform *self);

/* Whether the profile is sRGB by another name, so that converting changes nothing. */
gboolean hl_colour_transform_is_identity (const HlColourTransform *self);

/* Converts @count RGBA pixels, keeping their alpha. @from and @to may be the same. */
void
hl_colour_transform_apply (HlColourTransform *self, const guint8 *from, guint8 *to, gsize count);

/* The same for floats, in place. Light above white may be clipped. */
void hl_colour_transform_apply_floats (HlColourTransform *self, float *pixels, gsize count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlColourTransform, hl_colour_transform_unref)
