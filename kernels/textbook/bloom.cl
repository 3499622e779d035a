/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bloom is four launches: bloom_bright, blur_pass
 * across, blur_pass down, and bloom_add. */

/* Keeps the pixels whose luminance is above the
 * threshold, and makes the others black. */
kernel void
bloom_bright (read_only image2d_t input,
              write_only image2d_t output,
              int threshold /* 0..255 = 180 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  int4 c = to_levels (pixel);
  int luminance = 299 * c.x + 587 * c.y + 114 * c.z;
  float4 light = (float4) (0.0f, 0.0f, 0.0f, 1.0f);

  if (luminance > 1000 * threshold)
    light.xyz = premultiply (pixel).xyz;
  write_imagef (output, at, light);
}

/* Adds the blurred light to the picture. Writing
 * an 8-bit image clamps the sum to 1. */
kernel void
bloom_add (read_only image2d_t input,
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

  pixel.xyz += intensity * light.xyz;
  write_imagef (output, at, pixel);
}
