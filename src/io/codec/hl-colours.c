/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-colours.h"

#include "core/hl-colour.h"
#include "core/hl-icc.h"
#include "io/codec/hl-bands.h"
#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"
#include "io/codec/hl-light.h"

#include <math.h>

/* Steps in linear light leave the channels of a grey a rounding error apart. */
#define GREY_TOLERANCE 2e-5f
#define VISIBLY_ABOVE_WHITE 1.01f

typedef cmsHTRANSFORM Transform;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Transform, cmsDeleteTransform, NULL)

typedef struct
{
  HlImage *image;
  const HlImage *alpha; /* nullable */
  Transform transform;  /* nullable */
} Inks;

gboolean
hl_colours_are_grey (const HlImage *image)
{
  const gsize count = hl_size_area (hl_image_get_size (image));

  for (gsize i = 0; i < count && image->type == HL_PIXELS_BYTES; i++)
    {
      const guint8 *pixel = image->pixels + 4 * i;

      if (pixel[0] != pixel[1] || pixel[2] != pixel[1])
        return FALSE;
    }
  for (gsize i = 0; i < count && image->type == HL_PIXELS_FLOATS; i++)
    {
      const float *pixel = hl_image_float_pixel (image, 0, 0) + 4 * i;

      if (fabsf (pixel[0] - pixel[1]) + fabsf (pixel[2] - pixel[1])
          > GREY_TOLERANCE * MAX (fabsf (pixel[1]), 1))
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_colours_exceed_white (const HlImage *image)
{
  const gsize count = 4 * hl_size_area (hl_image_get_size (image));

  for (gsize i = 0; i < count && image->type == HL_PIXELS_FLOATS; i++)
    if (hl_image_float_pixel (image, 0, 0)[i] > VISIBLY_ABOVE_WHITE)
      return TRUE;
  return FALSE;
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

static gboolean
convert_deep_band (const HlBand *band, gpointer data, GError **error)
{
  const Inks *inks = data;
  const gsize count = 4 * (gsize) inks->image->width;
  g_autofree guint16 *words = g_new (guint16, count);

  for (int y = band->y; y < band->y + band->rows; y++)
    {
      float *row = hl_image_float_pixel (inks->image, 0, y);

      /* Written so that a NaN is no ink. */
      for (gsize i = 0; i < count; i++)
        words[i] = row[i] > 0 ? (guint16) lrintf (G_MAXUINT16 * MIN (row[i], 1)) : 0;
      if (inks->transform != NULL)
        cmsDoTransform (inks->transform, words, words, (guint) inks->image->width);
      for (gsize i = 0; i < count; i += 4)
        {
          const float paper = 1 - (float) words[i + 3] / G_MAXUINT16;

          for (gsize c = 0; c < 3; c++)
            {
              const float value = (float) words[i + c] / G_MAXUINT16;

              row[i + c] = inks->transform != NULL ? value : (1 - value) * paper;
            }
          row[i + 3] = inks->alpha != NULL ? hl_image_float_pixel (inks->alpha, 0, y)[i + 3] : 1;
        }
    }
  return TRUE;
}

/* Returns whether the @stored profile (nullable) was of use. Without it, each ink just takes its
 * share of the light away. */
static gboolean
convert_inks (const HlDecoding *decoding, GBytes *stored)
{
  HlImage *image = decoding->image;
  const gboolean deep = image->type == HL_PIXELS_FLOATS;
  g_auto (HlIcc) profile = hl_icc_open (stored);
  g_auto (HlIcc) srgb = cmsCreate_sRGBProfile ();
  g_auto (Transform) transform =
      profile == NULL
          ? NULL
          : cmsCreateTransform (profile, deep ? TYPE_CMYK_16 : TYPE_CMYK_8, srgb,
                                deep ? TYPE_RGBA_16 : TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                                cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE);
  HlBands bands = {
    .height = image->height,
    .band_height = hl_bands_choose_height (image->width),
    .make = deep ? convert_deep_band : convert_band,
    .data = &(Inks){ image, decoding->ink_alpha, transform },
  };

  hl_bands_run (&bands, NULL);
  return transform != NULL;
}

/* Leaves a usable RGB profile, or none. Returns whether @stored (nullable) was of use. */
static gboolean
adopt_profile (HlDecoding *decoding, GBytes *stored)
{
  HlMetadata *metadata = decoding->metadata;
  g_autoptr (GBytes) rgb = NULL;
  g_autoptr (HlColourTransform) trial = NULL;

  if (stored == NULL)
    {
      metadata->icc_profile = decoding->facts.adobe_rgb ? hl_icc_profile_adobe_rgb () : NULL;
      return FALSE;
    }
  rgb = hl_icc_profile_is_grey (stored) ? hl_icc_profile_to_rgb (stored) : g_bytes_ref (stored);
  trial = rgb != NULL ? hl_colour_transform_new (rgb, NULL) : NULL;
  if (trial == NULL)
    return FALSE;
  metadata->icc_profile = g_steal_pointer (&rgb);
  metadata->stored_profile = g_bytes_ref (stored);
  return TRUE;
}

/* Steps and the screen work on encoded values, so light gets sRGB's curve. */
static gboolean
leave_linear_light (HlDecoding *decoding, GError **error)
{
  HlMetadata *metadata = decoding->metadata;
  const gboolean has_linear_profile = hl_icc_profile_is_linear (metadata->stored_profile);
  HlPrimaries primaries;
  HlImage *deep;

  if (decoding->transfer == HL_TRANSFER_PROFILE && metadata->depth > HL_DEPTH_8
      && has_linear_profile)
    decoding->transfer = HL_TRANSFER_LINEAR;
  if (decoding->transfer == HL_TRANSFER_PROFILE)
    return TRUE;
  if ((deep = hl_image_convert (decoding->image, HL_PIXELS_FLOATS, error)) == NULL)
    return FALSE;
  hl_image_unref (decoding->image);
  decoding->image = deep;

  metadata->stored_linear = has_linear_profile;
  if (!has_linear_profile)
    g_clear_pointer (&metadata->stored_profile, g_bytes_unref);
  primaries = hl_icc_profile_get_primaries (metadata->icc_profile);
  g_clear_pointer (&metadata->icc_profile, g_bytes_unref);
  metadata->icc_profile = hl_icc_profile_from_gamma (&primaries, 0);
  return TRUE;
}

gboolean
hl_colours_settle (HlDecoding *decoding, GError **error)
{
  g_autoptr (GBytes) stored = g_steal_pointer (&decoding->metadata->icc_profile);
  const gboolean used =
      decoding->inks ? convert_inks (decoding, stored) : adopt_profile (decoding, stored);

  if (stored != NULL && !used)
    decoding->remarks |= HL_REMARK_PROFILE;
  if (decoding->paletted)
    decoding->metadata->grey = hl_colours_are_grey (decoding->image);
  if (decoding->inks)
    decoding->remarks |= HL_REMARK_CMYK;
  else if (!leave_linear_light (decoding, error))
    return FALSE;
  decoding->metadata->hdr = decoding->transfer == HL_TRANSFER_PQ
                            || decoding->transfer == HL_TRANSFER_HLG
                            || hl_depth_is_float (decoding->metadata->depth);
  hl_light_settle (decoding);
  return TRUE;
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
