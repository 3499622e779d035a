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

/* The weight of a pixel at a distance of up to 2. */
float
catmull_rom (float distance)
{
  float d = fabs (distance);

  if (d < 1.0f)
    return (1.5f * d - 2.5f) * d * d + 1.0f;
  return ((2.5f - 0.5f * d) * d - 4.0f) * d + 2.0f;
}

/* No sampler does this, so the kernel reads the
 * 4 x 4 pixels around a point itself. */
float4
mix_sixteen (read_only image2d_t input, float2 point)
{
  int2 a = convert_int2 (floor (point - 1.5f));
  float4 sum = 0.0f;

  for (int y = a.y; y < a.y + 4; y++)
    for (int x = a.x; x < a.x + 4; x++)
      sum += catmull_rom (x + 0.5f - point.x)
             * catmull_rom (y + 0.5f - point.y)
             * premultiply (read_imagef (
                 input, clear, (int2) (x, y)));
  return sum;
}

/* Gather, by a curve that keeps more detail. */
kernel void
rotate_cubic (read_only image2d_t input,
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
  float4 pixel = mix_sixteen (input, from);

  write_imagef (output, at, unpremultiply (pixel));
}
