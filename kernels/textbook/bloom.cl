/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bloom is four launches: bloom_bright, blur_pass across, blur_pass down, and bloom_add. */

/* Keeps the pixels whose luminance is above the threshold. The comparison is in integers, since
 * floats break ties differently from device to device. */
kernel void
bloom_bright (read_only image2d_t input,
              write_only image2d_t output,
              int threshold /* 0..255 = 180 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, repeat_border, at);
  int4 level = to_levels (pixel);
  bool is_bright = 299 * level.x + 587 * level.y + 114 * level.z > 1000 * threshold;
  float3 colour = is_bright ? premultiply (pixel).xyz : (float3) (0.0f);

  write_imagef (output, at, (float4) (colour, 1.0f));
}

/* Adds the blurred light to the picture. Writing an 8-bit image clamps the sum. */
kernel void
bloom_add (read_only image2d_t input,
           read_only image2d_t glow,
           write_only image2d_t output,
           float intensity)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, repeat_border, at);

  pixel.xyz += intensity * read_imagef (glow, repeat_border, at).xyz;
  write_imagef (output, at, pixel);
}
