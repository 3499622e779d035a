/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A weighted sum, in thousandths. */
kernel void
grey (read_only image2d_t input,
      write_only image2d_t output,
      int red /* 0..1000 = 299 */,
      int green /* 0..1000 = 587 */,
      int blue /* 0..1000 = 114 */,
      int offset /* 0..1000 = 500 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  int4 c = to_levels (pixel);
  int sum = red * c.x + green * c.y + blue * c.z;

  pixel.xyz = (sum + offset) / 1000 * (1 / 255.0f);
  write_imagef (output, at, pixel);
}
