/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-icc-profiles.h"

#include "core/hl-icc.h"
#include "core/hl-srgb.h"

#include <math.h>
#include <string.h>

#define D65                                                                                        \
  {                                                                                                \
    0.3127, 0.3290                                                                                 \
  }
#define TABLE_LENGTH 1024
/* Files round sRGB's numbers in many ways. */
#define PRIMARY_TOLERANCE 0.002
#define GAMMA_TOLERANCE 0.025
#define DATE_OFFSET 24

/* The codes of H.273. */
enum
{
  PRIMARIES_BT709 = 1,
  TRANSFER_BT709 = 1,
  TRANSFER_GAMMA_22 = 4,
  TRANSFER_GAMMA_28 = 5,
  TRANSFER_BT601 = 6,
  TRANSFER_LINEAR = 8,
  TRANSFER_SRGB = 13,
  TRANSFER_BT2020_10 = 14,
  TRANSFER_BT2020_12 = 15,
  TRANSFER_PQ = 16,
  TRANSFER_HLG = 18,
};

const HlPrimaries hl_primaries_srgb = { D65, { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } };

static const HlPrimaries coded_primaries[] = {
  [1] = { D65, { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } },
  [4] = { { 0.310, 0.316 }, { 0.67, 0.33 }, { 0.21, 0.71 }, { 0.14, 0.08 } },
  [5] = { D65, { 0.64, 0.33 }, { 0.29, 0.60 }, { 0.15, 0.06 } },
  [6] = { D65, { 0.630, 0.340 }, { 0.310, 0.595 }, { 0.155, 0.070 } },
  [7] = { D65, { 0.630, 0.340 }, { 0.310, 0.595 }, { 0.155, 0.070 } },
  [9] = { D65, { 0.708, 0.292 }, { 0.170, 0.797 }, { 0.131, 0.046 } },
  [11] = { { 0.314, 0.351 }, { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } },
  [12] = { D65, { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } },
};

static cmsCIExyY
to_xyy (HlChromaticity colour)
{
  return (cmsCIExyY){ colour.x, colour.y, 1 };
}

/* Written so that a NaN fails. */
static gboolean
is_plausible (HlChromaticity colour)
{
  return colour.x >= 0 && colour.y > -0.1 && colour.x + colour.y <= 1.01 && colour.y != 0;
}

static gboolean
is_near (HlChromaticity a, HlChromaticity b)
{
  return hypot (a.x - b.x, a.y - b.y) < PRIMARY_TOLERANCE;
}

static GBytes *
save_profile (HlIcc profile)
{
  /* A fixed date of creation, so that the same picture gives the same file. */
  static const guint8 date[12] = { 2025 >> 8, 2025 & 0xff, 0, 1, 0, 1 };
  g_autofree guint8 *data = NULL;
  cmsUInt32Number length;

  if (!cmsSaveProfileToMem (profile, NULL, &length))
    return NULL;
  data = g_malloc (length);
  if (!cmsSaveProfileToMem (profile, data, &length))
    return NULL;
  memcpy (data + DATE_OFFSET, date, sizeof date);
  return g_bytes_new_take (g_steal_pointer (&data), length);
}

GBytes *
hl_icc_profile_from_curve (const HlPrimaries *primaries, cmsToneCurve *curve)
{
  const cmsCIExyY white = to_xyy (primaries->white);
  const cmsCIExyYTRIPLE colours = { to_xyy (primaries->red), to_xyy (primaries->green),
                                    to_xyy (primaries->blue) };
  g_auto (HlIcc) profile = NULL;

  if (curve != NULL && is_plausible (primaries->white) && is_plausible (primaries->red)
      && is_plausible (primaries->green) && is_plausible (primaries->blue))
    profile = cmsCreateRGBProfile (&white, &colours, (cmsToneCurve *[]){ curve, curve, curve });
  return profile != NULL ? save_profile (profile) : NULL;
}

/* The light for a @value of 0..1, where 1 is the reference white; NaN for an unknown @transfer. */
static double
decode_transfer (guint transfer, double value)
{
  const double root = pow (value, 32.0 / 2523);

  switch (transfer)
    {
    case TRANSFER_BT709:
    case TRANSFER_BT601:
    case TRANSFER_BT2020_10:
    case TRANSFER_BT2020_12:
      return value < 0.081 ? value / 4.5 : pow ((value + 0.099) / 1.099, 1 / 0.45);
    case TRANSFER_GAMMA_22:
      return pow (value, 2.2);
    case TRANSFER_GAMMA_28:
      return pow (value, 2.8);
    case TRANSFER_LINEAR:
      return value;
    case TRANSFER_SRGB:
      return hl_srgb_decode ((float) value);
    case TRANSFER_PQ: /* up to 10,000 cd/m², with white at 203 */
      return pow (fmax (root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 8192.0 / 1305) * 10000
             / 203;
    case TRANSFER_HLG: /* with white at a value of 0.75 */
      return (value <= 0.5 ? value * value / 3
                           : (exp ((value - 0.55991073) / 0.17883277) + 0.28466892) / 12)
             / 0.26496256;
    default:
      return NAN;
    }
}

static GBytes *
from_transfer (const HlPrimaries *primaries, guint transfer, gboolean full_range)
{
  g_autoptr (cmsToneCurve) curve = NULL;
  cmsUInt16Number table[TABLE_LENGTH];

  for (int i = 0; i < TABLE_LENGTH; i++)
    {
      const double stored = i / (TABLE_LENGTH - 1.0);
      const double value = full_range ? stored : CLAMP ((255 * stored - 16) / 219, 0, 1);
      const double light = decode_transfer (transfer, value);

      if (isnan (light))
        return NULL;
      table[i] = (cmsUInt16Number) lround (G_MAXUINT16 * MIN (light, 1));
    }
  curve = cmsBuildTabulatedToneCurve16 (NULL, TABLE_LENGTH, table);
  return hl_icc_profile_from_curve (primaries, curve);
}

GBytes *
hl_icc_profile_from_codes (guint primaries, guint transfer, gboolean full_range)
{
  if (primaries >= G_N_ELEMENTS (coded_primaries)
      || (primaries == PRIMARIES_BT709 && transfer == TRANSFER_SRGB && full_range))
    return NULL;
  return from_transfer (&coded_primaries[primaries], transfer, full_range);
}

GBytes *
hl_icc_profile_from_gamma (const HlPrimaries *primaries, double gamma)
{
  const HlPrimaries *srgb = &hl_primaries_srgb;
  g_autoptr (cmsToneCurve) curve = NULL;

  if (is_near (primaries->white, srgb->white) && is_near (primaries->red, srgb->red)
      && is_near (primaries->green, srgb->green) && is_near (primaries->blue, srgb->blue)
      && (gamma == 0 || fabs (gamma - 2.2) < GAMMA_TOLERANCE))
    return NULL;
  if (gamma == 0)
    return from_transfer (primaries, TRANSFER_SRGB, TRUE);
  if (gamma >= 0.1 && gamma <= 10)
    curve = cmsBuildGamma (NULL, gamma);
  return hl_icc_profile_from_curve (primaries, curve);
}

GBytes *
hl_icc_profile_adobe_rgb (void)
{
  return hl_icc_profile_from_gamma (
      &(HlPrimaries){ D65, { 0.64, 0.33 }, { 0.21, 0.71 }, { 0.15, 0.06 } }, 563 / 256.0);
}
