/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-light.h"

#include "core/hl-srgb.h"
#include "io/codec/hl-bands.h"

/* Far above the sun in any photograph, and low enough that no step's sums overflow. */
#define MAX_VALUE 1e9f
#define WHITE_NITS 203
#define PQ_PEAK_NITS 10000
#define HLG_PEAK_NITS 1000

static float
make_finite (float value)
{
  return isnan (value)   ? 0
         : isinf (value) ? copysignf (HL_LARGEST_HALF, value)
                         : CLAMP (value, -MAX_VALUE, MAX_VALUE);
}

/* Video leaves room below black and above the peak. */
static float
widen_range (float value, HlDepth depth)
{
  const float top = (float) (256 - 256.0 / (1U << MIN (hl_depth_get_bits (depth), 16)));

  return (top * value - 16) / 219;
}

/* The curves are those of ITU-R BT.2100. */
static float
decode_pq (float value)
{
  const float root = powf (value, 32.0f / 2523);

  return powf (MAX (root - 0.8359375f, 0) / (18.8515625f - 18.6875f * root), 1 / 0.1593017578125f)
         * PQ_PEAK_NITS / WHITE_NITS;
}

/* HLG stores the scene's light. Its reference display shows that with a gamma of 1.2. */
static void
decode_hlg (float colour[3])
{
  float gain;

  for (int c = 0; c < 3; c++)
    colour[c] = colour[c] <= 0.5f
                    ? colour[c] * colour[c] / 3
                    : (expf ((colour[c] - 0.55991073f) / 0.17883277f) + 0.28466892f) / 12;
  gain = powf (0.2627f * colour[0] + 0.6780f * colour[1] + 0.0593f * colour[2], 0.2f);
  for (int c = 0; c < 3; c++)
    colour[c] *= gain * HLG_PEAK_NITS / WHITE_NITS;
}

static void
decode_hdr (const HlDecoding *decoding, float colour[3])
{
  for (int c = 0; c < 3; c++)
    {
      const float value =
          decoding->narrow_range ? widen_range (colour[c], decoding->metadata->depth) : colour[c];

      colour[c] = CLAMP (value, 0, 1);
      if (decoding->transfer == HL_TRANSFER_PQ)
        colour[c] = decode_pq (colour[c]);
    }
  if (decoding->transfer == HL_TRANSFER_HLG)
    decode_hlg (colour);
}

static gboolean
settle_band (const HlBand *band, gpointer data, GError **error)
{
  const HlDecoding *decoding = data;
  float *pixel = hl_image_float_pixel (decoding->image, 0, band->y);

  for (int i = 0; i < decoding->image->width * band->rows; i++, pixel += 4)
    {
      pixel[3] = pixel[3] > 0 ? MIN (pixel[3], 1) : 0;
      for (int c = 0; c < 3; c++)
        pixel[c] =
            make_finite (decoding->premultiplied && pixel[3] > 0 ? pixel[c] / pixel[3] : pixel[c]);
      if (decoding->transfer == HL_TRANSFER_PQ || decoding->transfer == HL_TRANSFER_HLG)
        decode_hdr (decoding, pixel);
      for (int c = 0; c < 3 && decoding->transfer != HL_TRANSFER_PROFILE; c++)
        pixel[c] = hl_srgb_encode (pixel[c]);
    }
  return TRUE;
}

void
hl_light_settle (const HlDecoding *decoding)
{
  const HlImage *image = decoding->image;

  if (image->type == HL_PIXELS_FLOATS
      && (decoding->transfer != HL_TRANSFER_PROFILE || decoding->premultiplied
          || decoding->unbounded || hl_depth_is_float (decoding->metadata->depth)))
    hl_bands_run (&(HlBands){ .height = image->height,
                              .band_height = hl_bands_choose_height (image->width),
                              .make = settle_band,
                              .data = (gpointer) decoding },
                  NULL);
}
