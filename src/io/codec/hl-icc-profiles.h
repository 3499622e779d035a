/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <lcms2.h>

/* ICC profiles for the colour spaces that files declare in other ways. Each function returns NULL
 * for sRGB, and for numbers that describe no colour space. */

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

/* By the codes of ITU-T H.273. Light above the reference white of an HDR curve is clipped. */
GBytes *hl_icc_profile_from_codes (guint primaries, guint transfer, gboolean full_range);

GBytes *hl_icc_profile_from_curve (const HlPrimaries *primaries, cmsToneCurve *curve);

GBytes *hl_icc_profile_adobe_rgb (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmsToneCurve, cmsFreeToneCurve)
