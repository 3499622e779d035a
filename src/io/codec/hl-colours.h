/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

/* Leaves @decoding with RGB pixels, and with a usable RGB profile or none. Inks are converted to
 * sRGB. Greys keep their values, and get an RGB profile that shows them as their own did. Linear
 * and HDR light gets sRGB's tone curve. */
gboolean hl_colours_settle (HlDecoding *decoding, GError **error);

/* Whether no pixel of @image has a hue. */
gboolean hl_colours_are_grey (const HlImage *image);
gboolean hl_colours_exceed_white (const HlImage *image);

/* Changes an sRGB @colour into the values that show it under @profile (nullable). */
void hl_colours_convert_from_srgb (GBytes *profile, guint8 colour[3]);
