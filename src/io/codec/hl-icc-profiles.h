/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* ICC profiles for the colour spaces that files declare in other ways. Each function that makes one
 * returns NULL for sRGB, and for numbers that describe no colour space. */

typedef struct
{
  double x, y;
} HlChromaticity;

typedef struct
{
  HlChromaticity white, red, green, blue;
} HlPrimaries;

extern const HlPrimaries hl_primaries_srgb;

/* Light is the stored value to the power of @gamma; 0 stands for sRGB's own curve. With sRGB's
 * primaries, a @gamma of 2.2 counts as sRGB. */
GBytes *hl_icc_profile_from_gamma (const HlPrimaries *primaries, double gamma);

/* Tone curves, by their codes in ITU-T H.273. */
enum
{
  HL_CODE_SRGB = 13,
  HL_CODE_PQ = 16,
  HL_CODE_HLG = 18,
};

/* No profile describes these, since their light goes beyond white. */
static inline gboolean
hl_code_is_hdr (guint transfer)
{
  return transfer == HL_CODE_PQ || transfer == HL_CODE_HLG;
}

/* By the codes of H.273. Decoders use hl_decoding_set_codes(), which knows HDR too. */
GBytes *hl_icc_profile_from_codes (guint primaries, guint transfer, gboolean full_range);

GBytes *hl_icc_profile_adobe_rgb (void);

/* A profile of the other kind that shows greys alike. The RGB one has sRGB's primaries. */
GBytes *hl_icc_profile_to_rgb (GBytes *grey);
GBytes *hl_icc_profile_to_grey (GBytes *rgb);

/* These take NULL, as sRGB. The primaries are adapted to a white of D65. */
HlPrimaries hl_icc_profile_get_primaries (GBytes *profile);
gboolean hl_icc_profile_is_grey (GBytes *profile);
gboolean hl_icc_profile_is_linear (GBytes *profile);
