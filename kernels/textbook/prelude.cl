/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What every textbook kernel may use. A pixel is a
 * float4 of red, green, blue and alpha in 0..1. */

/* Outside the image, the nearest pixel repeats. */
constant sampler_t edge = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* Outside the image, all is transparent. */
constant sampler_t clear = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP;

/* 0..255, for sums that are the same everywhere:
 * floats round differently from device to device. */
int4
to_levels (float4 pixel)
{
  return convert_int4 (pixel * 255.0f + 0.5f);
}

/* Pixels are mixed as colour times alpha, so that
 * hidden colour stays hidden. */
float4
premultiply (float4 pixel)
{
  return (float4) (pixel.xyz * pixel.w, pixel.w);
}

/* Sums of floats are a little off, so an alpha of
 * nearly 0 or 1 becomes just that. */
float4
unpremultiply (float4 pixel)
{
  float alpha = pixel.w > 0.99999f ? 1.0f : pixel.w;

  if (alpha > 0.00001f)
    return (float4) (pixel.xyz / pixel.w, alpha);
  return 0.0f;
}
