/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Most kernels serve images of floats unchanged.
 * These stand in for the ones that count in levels,
 * or that rely on a write to clamp. */

/* A weighted sum, which is not rounded. */
kernel void
grey_deep (read_only image2d_t input,
           write_only image2d_t output,
           float4 weights)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);

  pixel.xyz = dot (pixel, weights);
  write_imagef (output, at, pixel);
}

/* An 8-bit colour's luminance is a whole number, so
 * the half keeps rounding from tipping it over. */
kernel void
bloom_bright_deep (read_only image2d_t input,
                   write_only image2d_t output,
                   int threshold)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 c = read_imagef (input, edge, at);
  float luminance =
    255 * (299 * c.x + 587 * c.y + 114 * c.z);
  float4 light = (float4) (0.0f, 0.0f, 0.0f, 1.0f);

  if (luminance > 1000 * threshold + 0.5f)
    light.xyz = premultiply (c).xyz;
  write_imagef (output, at, light);
}

/* The glow lifts a channel up to white at most, and
 * leaves one that is brighter as it is. */
kernel void
bloom_add_deep (read_only image2d_t input,
                read_only image2d_t glow,
                write_only image2d_t output,
                float intensity)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  float4 light = read_imagef (glow, edge, at);
  float3 sum = pixel.xyz + intensity * light.xyz;

  pixel.xyz = fmax (pixel.xyz, fmin (sum, 1.0f));
  write_imagef (output, at, pixel);
}
