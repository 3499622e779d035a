/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-colours.h"

#include "core/hl-colour.h"
#include "core/hl-icc.h"
#include "core/hl-srgb.h"
#include "io/codec/hl-bands.h"
#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"

#include <math.h>

#define N_LEVELS 256

typedef cmsHTRANSFORM Transform;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Transform, cmsDeleteTransform, NULL)

typedef struct
{
  HlImage *image;
  const HlImage *alpha; /* nullable */
  Transform transform;  /* nullable */
} Inks;

guint8
hl_colours_encode_linear (float light)
{
  /* Written so that a NaN is black. */
  if (!(light > 0))
    return 0;
  return (guint8) lrintf (255 * hl_srgb_encode (MIN (light, 1)));
}

static gboolean
convert_band (const HlBand *band, gpointer data, GError **error)
{
  const Inks *inks = data;
  guint8 *pixel = hl_image_pixel (inks->image, 0, band->y);
  guint count = (guint) (inks->image->width * band->rows);

  if (inks->transform != NULL)
    cmsDoTransform (inks->transform, pixel, pixel, count);
  for (guint i = 0; i < count; i++, pixel += 4)
    {
      for (int c = 0; c < 3 && inks->transform == NULL; c++)
        pixel[c] = hl_scale_to_byte ((255U - pixel[c]) * (255U - pixel[3]), 255 * 255);
      pixel[3] = inks->alpha != NULL ? inks->alpha->pixels[pixel + 3 - inks->image->pixels] : 255;
    }
  return TRUE;
}

/* Returns whether @profile (nullable) was of use. Without it, each ink just takes its share of the
 * light away. */
static gboolean
convert_inks (HlImage *image, const HlImage *alpha, HlIcc profile)
{
  g_auto (HlIcc) srgb = cmsCreate_sRGBProfile ();
  g_auto (Transform) transform =
      profile == NULL ? NULL
                      : cmsCreateTransform (profile, TYPE_CMYK_8, srgb, TYPE_RGBA_8,
                                            INTENT_RELATIVE_COLORIMETRIC,
                                            cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE);
  HlBands bands = {
    .height = image->height,
    .band_height = hl_bands_choose_height (image->width),
    .make = convert_band,
    .data = &(Inks){ image, alpha, transform },
  };

  hl_bands_run (&bands, NULL);
  return transform != NULL;
}

/* The light that each of the 256 greys stands for. */
static cmsToneCurve *
measure_greys (HlIcc grey)
{
  g_auto (HlIcc) xyz = cmsCreateXYZProfile ();
  g_auto (Transform) transform =
      cmsCreateTransform (grey, TYPE_GRAY_8, xyz, TYPE_XYZ_DBL, INTENT_RELATIVE_COLORIMETRIC, 0);
  cmsUInt16Number table[N_LEVELS];

  if (transform == NULL)
    return NULL;
  for (int i = 0; i < N_LEVELS; i++)
    {
      cmsCIEXYZ colour;

      cmsDoTransform (transform, &(guint8){ (guint8) i }, &colour, 1);
      table[i] = (cmsUInt16Number) lround (G_MAXUINT16 * fmin (fmax (colour.Y, 0), 1));
    }
  return cmsBuildTabulatedToneCurve16 (NULL, N_LEVELS, table);
}

/* The primaries of sRGB, with the tone curve of @grey. */
static GBytes *
widen_grey (HlIcc grey)
{
  g_autoptr (cmsToneCurve) curve = measure_greys (grey);

  return hl_icc_profile_from_curve (&hl_primaries_srgb, curve);
}

void
hl_colours_settle (HlDecoding *decoding)
{
  g_autoptr (GBytes) stored = g_steal_pointer (&decoding->metadata->icc_profile);
  g_auto (HlIcc) profile = hl_icc_open (stored);
  gboolean used = FALSE;

  if (decoding->inks)
    {
      used = convert_inks (decoding->image, decoding->ink_alpha, profile);
      decoding->remarks |= HL_REMARK_CMYK;
    }
  else if (profile != NULL)
    {
      g_autoptr (GBytes) rgb = cmsGetColorSpace (profile) == cmsSigGrayData ? widen_grey (profile)
                                                                            : g_bytes_ref (stored);
      g_autoptr (HlColourTransform) trial = rgb ? hl_colour_transform_new (rgb, NULL) : NULL;

      used = trial != NULL;
      if (used)
        decoding->metadata->icc_profile = g_steal_pointer (&rgb);
    }
  else if (decoding->facts.adobe_rgb)
    decoding->metadata->icc_profile = hl_icc_profile_adobe_rgb ();
  if (stored != NULL && !used)
    decoding->remarks |= HL_REMARK_PROFILE;
}

void
hl_colours_convert_from_srgb (GBytes *profile, guint8 colour[3])
{
  g_auto (HlIcc) srgb = cmsCreate_sRGBProfile ();
  g_auto (HlIcc) target = hl_icc_open (profile);
  g_auto (Transform) transform =
      target == NULL ? NULL
                     : cmsCreateTransform (srgb, TYPE_RGB_8, target, TYPE_RGB_8,
                                           INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);

  if (transform != NULL)
    cmsDoTransform (transform, colour, colour, 1);
}
