/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Luminance is a weighted sum of red, green and blue. The weights are in thousandths, since
 * integers round the same way on every device; an offset of 500 rounds to nearest. */
kernel void
grey (read_only image2d_t input,
      write_only image2d_t output,
      int red /* 0..1000 = 299 */,
      int green /* 0..1000 = 587 */,
      int blue /* 0..1000 = 114 */,
      int offset /* 0..1000 = 500 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, repeat_border, at);
  int4 level = to_levels (pixel);
  int luminance = (red * level.x + green * level.y + blue * level.z + offset) / 1000;

  write_imagef (output, at, (float4) ((float3) (luminance * (1.0f / 255.0f)), pixel.w));
}
