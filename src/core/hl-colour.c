/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-colour.h"

#include "core/hl-icc.h"

#include <glib/gi18n-lib.h>

struct _HlColourTransform
{
  cmsHTRANSFORM transform, for_floats;
  gboolean identity;
};

/* The many sRGB profiles differ in their rounding, which is not worth a pass over the pixels. */
static gboolean
changes_nothing (cmsHTRANSFORM transform)
{
  for (int level = 0; level < 256; level += 3)
    for (int channels = 1; channels < 8; channels++)
      {
        guint8 from[4] = { 0 }, to[4];

        for (int c = 0; c < 3; c++)
          from[c] = (guint8) (channels >> c & 1 ? level : level / 2);
        cmsDoTransform (transform, from, to, 1);
        for (int c = 0; c < 3; c++)
          if (ABS (to[c] - from[c]) > 1)
            return FALSE;
      }
  return TRUE;
}

HlColourTransform *
hl_colour_transform_new (GBytes *profile, GError **error)
{
  g_auto (HlIcc) source = hl_icc_open (profile);
  g_auto (HlIcc) srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform = NULL, for_floats = NULL;
  HlColourTransform *self;

  if (source != NULL && cmsGetColorSpace (source) != cmsSigRgbData)
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("The colour profile is not for RGB images"));
      return NULL;
    }
  /* Without its one-pixel cache, a transform may be used by many threads at once. */
  if (source != NULL)
    transform = cmsCreateTransform (source, TYPE_RGBA_8, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL,
                                    cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOCACHE);
  if (transform != NULL)
    for_floats = cmsCreateTransform (source, TYPE_RGBA_FLT, srgb, TYPE_RGBA_FLT, INTENT_PERCEPTUAL,
                                     cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOCACHE);
  if (for_floats == NULL)
    {
      g_clear_pointer (&transform, cmsDeleteTransform);
      hl_fail (error, HL_ERROR_DAMAGED, _ ("The colour profile is damaged"));
      return NULL;
    }
  self = g_atomic_rc_box_new (HlColourTransform);
  self->transform = transform;
  self->for_floats = for_floats;
  self->identity = changes_nothing (transform);
  return self;
}

HlColourTransform *
hl_colour_transform_ref (HlColourTransform *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_transform (gpointer data)
{
  cmsDeleteTransform (((HlColourTransform *) data)->transform);
  cmsDeleteTransform (((HlColourTransform *) data)->for_floats);
}

void
hl_colour_transform_unref (HlColourTransform *self)
{
  g_atomic_rc_box_release_full (self, clear_transform);
}

gboolean
hl_colour_transform_is_identity (const HlColourTransform *self)
{
  return self->identity;
}

void
hl_colour_transform_apply (HlColourTransform *self, const guint8 *from, guint8 *to, gsize count)
{
  /* No image has more pixels than 32 bits can count. */
  if (!self->identity)
    cmsDoTransform (self->transform, from, to, (cmsUInt32Number) count);
  else if (from != to)
    memcpy (to, from, 4 * count);
}

void
hl_colour_transform_apply_floats (HlColourTransform *self, float *pixels, gsize count)
{
  if (!self->identity)
    cmsDoTransform (self->for_floats, pixels, pixels, (cmsUInt32Number) count);
}
