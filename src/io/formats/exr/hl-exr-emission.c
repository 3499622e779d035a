/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-srgb.h"
#include "io/formats/exr/hl-exr-pixels.h"

/* Anything fainter may be the noise of a lossy compression. */
#define FAINTEST_EMISSION 0.01f

static float
find_peak (const float *pixel)
{
  return fmaxf (pixel[0], fmaxf (pixel[1], pixel[2]));
}

void
hl_exr_cover_emission (HlDecoding *self)
{
  float *const first = hl_image_float_pixel (self->image, 0, 0);
  const float *const end = first + 4 * hl_size_area (self->size);
  gboolean emits = FALSE, covers = FALSE;

  for (const float *pixel = first; pixel < end; pixel += 4)
    if (pixel[3] > 0)
      covers = TRUE;
    else if (find_peak (pixel) > FAINTEST_EMISSION)
      emits = TRUE;
  if (!emits)
    return;

  self->remarks |= HL_REMARK_EMISSION;
  /* An alpha of 0 everywhere was never filled in. */
  self->image->opaque = !covers;
  for (float *pixel = first; pixel < end; pixel += 4)
    {
      const float alpha = fmaxf (pixel[3], 0);
      const float excess = fminf (fmaxf (find_peak (pixel) - alpha, 0), 1);

      pixel[3] = covers ? fminf (alpha + hl_srgb_encode (excess), 1) : 1;
    }
}
