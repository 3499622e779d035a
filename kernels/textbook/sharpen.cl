/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How far each channel is from its blurred self,
 * where that is at least the threshold. */
float3
detail (float4 pixel, float4 blurred, float least)
{
  if (pixel.w <= 0.0f || blurred.w <= 0.0f)
    return 0.0f;

  float3 gap = pixel.xyz - blurred.xyz / blurred.w;

  return fabs (gap) >= least ? gap : 0.0f;
}

/* Floats stay finite. Bytes are rounded here, since
 * a device may round them loosely. The dither is for
 * the fades of an earlier step. */
float4
settle (float4 pixel, int2 at, int rounds,
        constant float *dither)
{
  if (!rounds)
    return fmin (fmax (pixel, -FLT_MAX), FLT_MAX);
  pixel.xyz += dither[at.y % 4 * 4 + at.x % 4] / 255;
  pixel = clamp (pixel, 0.0f, 1.0f);
  return convert_float4 (to_levels (pixel)) / 255.0f;
}

/* Adds to a pixel what a blur would take from it.
 * `across` has been through blur_pass already. */
kernel void
sharpen (read_only image2d_t input,
         read_only image2d_t across,
         write_only image2d_t output,
         constant float *weights, int radius,
         float amount, float least, int rounds,
         constant float *dither)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  float4 pixel = read_imagef (input, edge, at);
  float4 sum = 0.0f;

  if (any (at >= get_image_dim (output)))
    return;
  for (int k = -radius; k <= radius; k++)
    sum += weights[radius + k] * premultiply (
      read_imagef (across, edge, at + (int2) (0, k)));
  pixel.xyz += amount * detail (pixel, sum, least);
  pixel = settle (pixel, at, rounds, dither);
  write_imagef (output, at, pixel);
}
