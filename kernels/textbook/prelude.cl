/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What every textbook kernel may use. A pixel is a float4 of red, green, blue and alpha in 0..1. */

/* Samplers say how an image is read: where its coordinates run, what lies outside it, and whether
 * pixels are mixed. */
constant sampler_t repeat_border
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t clear_border
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

/* This work-item's pixel. */
int2
own_pixel (void)
{
  return (int2) (get_global_id (0), get_global_id (1));
}

/* A range is rounded up to whole groups, so some work-items have no pixel. */
bool
is_outside (int2 at, int2 size)
{
  return at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y;
}

/* 0..255, for sums that must be exact. */
int4
to_levels (float4 pixel)
{
  return convert_int4 (pixel * 255.0f + 0.5f);
}

/* Pixels are mixed with their colour times their alpha, so that hidden colour stays hidden. */
float4
premultiply (float4 pixel)
{
  return (float4) (pixel.xyz * pixel.w, pixel.w);
}

float4
unpremultiply (float4 pixel)
{
  return pixel.w > 0.5f / 255.0f ? (float4) (pixel.xyz / pixel.w, pixel.w) : (float4) (0.0f);
}
