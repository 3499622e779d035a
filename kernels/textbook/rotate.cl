/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t linear_clear_border
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

/* Turns a pixel's centre about the middle of its own image, and returns where that is in the other
 * image. */
float2
turn (int2 at, int2 own_size, int2 other_size, float cosine, float sine)
{
  float2 d = convert_float2 (at) + 0.5f - 0.5f * convert_float2 (own_size);

  return (float2) (d.x * cosine + d.y * sine, d.y * cosine - d.x * sine)
         + 0.5f * convert_float2 (other_size);
}

/* Gather: each output pixel asks where it came from, so none is left out. The sampler mixes the
 * four pixels around that point. The shift is 0 unless only a part of the picture is made. */
kernel void
rotate_linear (read_only image2d_t input,
               write_only image2d_t output,
               float cosine /* -1..1 = 0.866 */,
               float sine /* -1..1 = 0.5 */,
               float shift_x /* -100..100 = 0 */,
               float shift_y /* -100..100 = 0 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float2 from = turn (at, get_image_dim (output), get_image_dim (input), cosine, sine)
                + (float2) (shift_x, shift_y);

  write_imagef (output, at, unpremultiply (read_imagef (input, linear_clear_border, from)));
}

/* The same, with the one pixel that the point lies in. */
kernel void
rotate_nearest (read_only image2d_t input,
                write_only image2d_t output,
                float cosine /* -1..1 = 0.866 */,
                float sine /* -1..1 = 0.5 */,
                float shift_x /* -100..100 = 0 */,
                float shift_y /* -100..100 = 0 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float2 from = turn (at, get_image_dim (output), get_image_dim (input), cosine, sine)
                + (float2) (shift_x, shift_y);

  write_imagef (output, at, read_imagef (input, clear_border, from));
}

/* Scatter, the way not to do it: each input pixel is thrown to where it lands. Some output pixels
 * are hit twice, which is a race, and others never, which leaves holes. */
kernel void
rotate_scatter (read_only image2d_t input,
                write_only image2d_t output,
                float cosine /* -1..1 = 0.866 */,
                float sine /* -1..1 = -0.5 */,
                float shift_x /* -100..100 = 0 */,
                float shift_y /* -100..100 = 0 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (input)))
    return;

  float2 lands = turn (at, get_image_dim (input), get_image_dim (output), cosine, sine)
                 + (float2) (shift_x, shift_y);
  int2 to = convert_int2 (floor (lands));

  if (!is_outside (to, get_image_dim (output)))
    write_imagef (output, to, read_imagef (input, repeat_border, at));
}
