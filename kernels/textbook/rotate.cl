/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Mixes the four pixels around a point. */
constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP;

/* Turns a pixel's centre about the middle of its own
 * image, and finds that point in the other. dx and
 * dy are 0 unless only a part is being made. */
float2
turn (int2 at, int2 own, int2 other,
      float cosine, float sine, float dx, float dy)
{
  float2 d = convert_float2 (at) + 0.5f
             - 0.5f * convert_float2 (own);

  return (float2) (d.x * cosine + d.y * sine,
                   d.y * cosine - d.x * sine)
         + 0.5f * convert_float2 (other)
         + (float2) (dx, dy);
}

/* Gather: each output pixel asks where it came
 * from, and the sampler mixes the four there. */
kernel void
rotate_linear (read_only image2d_t input,
               write_only image2d_t output,
               float cosine /* -1..1 = 0.866 */,
               float sine /* -1..1 = 0.5 */,
               float dx /* -100..100 = 0 */,
               float dy /* -100..100 = 0 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 from = turn (at, size, get_image_dim (input),
                      cosine, sine, dx, dy);
  float4 pixel = read_imagef (input, linear, from);

  write_imagef (output, at, unpremultiply (pixel));
}

/* Gather: each output pixel asks where it came
 * from, and takes the one pixel there. */
kernel void
rotate_nearest (read_only image2d_t input,
                write_only image2d_t output,
                float cosine /* -1..1 = 0.866 */,
                float sine /* -1..1 = 0.5 */,
                float dx /* -100..100 = 0 */,
                float dy /* -100..100 = 0 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 from = turn (at, size, get_image_dim (input),
                      cosine, sine, dx, dy);
  float4 pixel = read_imagef (input, clear, from);

  write_imagef (output, at, pixel);
}

/* Scatter: each input pixel goes where it lands. */
kernel void
rotate_scatter (read_only image2d_t input,
                write_only image2d_t output,
                float cosine /* -1..1 = 0.866 */,
                float sine /* -1..1 = -0.5 */,
                float dx /* -100..100 = 0 */,
                float dy /* -100..100 = 0 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (input);

  if (at.x >= size.x || at.y >= size.y)
    return;

  int2 room = get_image_dim (output);
  int2 to = convert_int2_rtn (
    turn (at, size, room, cosine, sine, dx, dy));

  if (all (to >= 0 && to < room))
    write_imagef (output, to,
                  read_imagef (input, edge, at));
}
