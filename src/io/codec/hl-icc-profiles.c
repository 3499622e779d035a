/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-icc-profiles.h"

#include "core/hl-icc.h"
#include "core/hl-srgb.h"

#include <math.h>
#include <string.h>

#define D65 0.3127, 0.3290
#define TABLE_LENGTH 1024
/* Files round sRGB's numbers in many ways. */
#define PRIMARY_TOLERANCE 0.002
#define GAMMA_TOLERANCE 0.025
#define LINEAR_TOLERANCE 0.002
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
  TRANSFER_BT2020_10 = 14,
  TRANSFER_BT2020_12 = 15,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmsToneCurve, cmsFreeToneCurve)

const HlPrimaries hl_primaries_srgb = { { D65 }, { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } };

static const HlPrimaries coded_primaries[] = {
  [1] = { { D65 }, { 0.64, 0.33 }, { 0.30, 0.60 }, { 0.15, 0.06 } },
  [4] = { { 0.310, 0.316 }, { 0.67, 0.33 }, { 0.21, 0.71 }, { 0.14, 0.08 } },
  [5] = { { D65 }, { 0.64, 0.33 }, { 0.29, 0.60 }, { 0.15, 0.06 } },
  [6] = { { D65 }, { 0.630, 0.340 }, { 0.310, 0.595 }, { 0.155, 0.070 } },
  [7] = { { D65 }, { 0.630, 0.340 }, { 0.310, 0.595 }, { 0.155, 0.070 } },
  [9] = { { D65 }, { 0.708, 0.292 }, { 0.170, 0.797 }, { 0.131, 0.046 } },
  [11] = { { 0.314, 0.351 }, { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } },
  [12] = { { D65 }, { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } },
};

static cmsCIExyY
to_xyy (HlChromaticity colour)
{
  return (cmsCIExyY){ colour.x, colour.y, 1 };
}

/* The widest spaces have primaries that are no real colours. Written so that a NaN fails. */
static gboolean
is_plausible (HlChromaticity colour)
{
  return colour.x > -0.2 && colour.y > -0.2 && colour.x + colour.y < 1.2;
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

static GBytes *
from_curve (const HlPrimaries *primaries, cmsToneCurve *curve)
{
  const cmsCIExyY white = to_xyy (primaries->white);
  const cmsCIExyYTRIPLE colours = { to_xyy (primaries->red), to_xyy (primaries->green),
                                    to_xyy (primaries->blue) };
  g_auto (HlIcc) profile = NULL;

  if (curve != NULL && white.y > 0 && is_plausible (primaries->white)
      && is_plausible (primaries->red) && is_plausible (primaries->green)
      && is_plausible (primaries->blue))
    profile = cmsCreateRGBProfile (&white, &colours, (cmsToneCurve *[]){ curve, curve, curve });
  return profile != NULL ? save_profile (profile) : NULL;
}

/* The light for a @value of 0..1; NaN for an unknown @transfer. */
static double
decode_transfer (guint transfer, double value)
{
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
    case HL_CODE_SRGB:
      return hl_srgb_decode ((float) value);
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
      table[i] = (cmsUInt16Number) lround (G_MAXUINT16 * light);
    }
  curve = cmsBuildTabulatedToneCurve16 (NULL, TABLE_LENGTH, table);
  return from_curve (primaries, curve);
}

GBytes *
hl_icc_profile_from_codes (guint primaries, guint transfer, gboolean full_range)
{
  if (primaries >= G_N_ELEMENTS (coded_primaries)
      || (primaries == PRIMARIES_BT709 && transfer == HL_CODE_SRGB && full_range))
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
    curve = cmsBuildParametricToneCurve (
        NULL, 4, (const double[]){ 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 });
  else if (gamma >= 0.1 && gamma <= 10)
    curve = cmsBuildGamma (NULL, gamma);
  return from_curve (primaries, curve);
}

GBytes *
hl_icc_profile_adobe_rgb (void)
{
  return hl_icc_profile_from_gamma (
      &(HlPrimaries){ { D65 }, { 0.64, 0.33 }, { 0.21, 0.71 }, { 0.15, 0.06 } }, 563 / 256.0);
}

/* The light, under D50, that a @profile for RGB or for greys makes of @count colours. */
static gboolean
measure (HlIcc profile, const double (*colours)[3], cmsCIEXYZ *lights, guint count)
{
  const gboolean grey = profile != NULL && cmsGetColorSpace (profile) == cmsSigGrayData;
  g_auto (HlIcc) xyz = cmsCreateXYZProfile ();
  cmsHTRANSFORM transform =
      profile == NULL ? NULL
                      : cmsCreateTransform (profile, grey ? TYPE_GRAY_DBL : TYPE_RGB_DBL, xyz,
                                            TYPE_XYZ_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);

  if (transform == NULL)
    return FALSE;
  for (guint i = 0; i < count; i++)
    cmsDoTransform (transform, colours[i], &lights[i], 1);
  cmsDeleteTransform (transform);
  return TRUE;
}

HlPrimaries
hl_icc_profile_get_primaries (GBytes *profile)
{
  const cmsCIExyY d65 = to_xyy (hl_primaries_srgb.white);
  g_auto (HlIcc) opened = hl_icc_open (profile);
  HlChromaticity found[3];
  cmsCIEXYZ lights[3], white, adapted;

  if (opened == NULL || cmsGetColorSpace (opened) != cmsSigRgbData
      || !measure (opened, (const double[][3]){ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, lights, 3))
    return hl_primaries_srgb;
  cmsxyY2XYZ (&white, &d65);
  for (int c = 0; c < 3; c++)
    {
      cmsCIExyY colour;

      cmsAdaptToIlluminant (&adapted, cmsD50_XYZ (), &white, &lights[c]);
      cmsXYZ2xyY (&colour, &adapted);
      found[c] = (HlChromaticity){ colour.x, colour.y };
    }
  return (HlPrimaries){ { D65 }, found[0], found[1], found[2] };
}

/* The light that the greys of @profile stand for. */
static cmsToneCurve *
measure_greys (GBytes *profile)
{
  g_auto (HlIcc) opened = hl_icc_open (profile);
  double greys[TABLE_LENGTH][3];
  cmsCIEXYZ lights[TABLE_LENGTH];
  cmsUInt16Number table[TABLE_LENGTH];

  for (int i = 0; i < TABLE_LENGTH; i++)
    greys[i][0] = greys[i][1] = greys[i][2] = i / (TABLE_LENGTH - 1.0);
  if (!measure (opened, (const double (*)[3]) greys, lights, TABLE_LENGTH))
    return NULL;
  for (int i = 0; i < TABLE_LENGTH; i++)
    table[i] = (cmsUInt16Number) lround (G_MAXUINT16 * fmin (fmax (lights[i].Y, 0), 1));
  return cmsBuildTabulatedToneCurve16 (NULL, TABLE_LENGTH, table);
}

gboolean
hl_icc_profile_is_linear (GBytes *profile)
{
  g_autoptr (cmsToneCurve) curve = measure_greys (profile);

  for (int i = 1; curve != NULL && i < 16; i++)
    if (fabs (cmsEvalToneCurveFloat (curve, (float) i / 16) - i / 16.0) > LINEAR_TOLERANCE)
      return FALSE;
  return curve != NULL;
}

gboolean
hl_icc_profile_is_grey (GBytes *profile)
{
  g_auto (HlIcc) opened = hl_icc_open (profile);

  return opened != NULL && cmsGetColorSpace (opened) == cmsSigGrayData;
}

GBytes *
hl_icc_profile_to_rgb (GBytes *grey)
{
  g_autoptr (cmsToneCurve) curve = measure_greys (grey);

  return from_curve (&hl_primaries_srgb, curve);
}

GBytes *
hl_icc_profile_to_grey (GBytes *rgb)
{
  g_autoptr (cmsToneCurve) curve = measure_greys (rgb);
  g_auto (HlIcc) profile = curve != NULL ? cmsCreateGrayProfile (cmsD50_xyY (), curve) : NULL;

  return profile != NULL ? save_profile (profile) : NULL;
}
