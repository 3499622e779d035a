/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With normalised coordinates, 0..1 spans an image
 * of any size. */
constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_TRUE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

constant sampler_t nearest = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_TRUE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* A pixel's centre, as 0..1 of its image. */
float2
centre (int2 at, int2 size)
{
  return (convert_float2 (at) + 0.5f)
         / convert_float2 (size);
}

/* How much of start..end the i-th `length` holds. */
float
overlap (int i, int length, int start, int end)
{
  return min (end, (i + 1) * length)
         - max (start, i * length);
}

/* One row's part of an area. */
float4
sum_row (read_only image2d_t input,
         int y, int length, int start, int end)
{
  float4 sum = 0.0f;

  for (int x = start / length; x * length < end; x++)
    sum += overlap (x, length, start, end)
           * premultiply (read_imagef (
               input, edge, (int2) (x, y)));
  return sum;
}

/* The sampler does the resizing: read the input
 * where this pixel is in the output. */
kernel void
resize_linear (read_only image2d_t input,
               write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 from = centre (at, size);
  float4 pixel = read_imagef (input, linear, from);

  write_imagef (output, at, unpremultiply (pixel));
}

/* A centre may fall just between two pixels, where
 * floats could go either way: so integers choose. */
kernel void
resize_nearest (read_only image2d_t input,
                write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  int2 old = get_image_dim (input);
  int2 chosen = (2 * at + 1) * old / (2 * size);
  float2 from = centre (chosen, old);

  write_imagef (output, at,
                read_imagef (input, nearest, from));
}

/* The mean of all that the pixel covers. An input
 * pixel is `size` units long, and this one `old`. */
kernel void
resize_area (read_only image2d_t input,
             write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  int2 old = get_image_dim (input);
  int2 a = at * old, b = a + old;
  float4 sum = 0.0f;

  for (int y = a.y / size.y; y * size.y < b.y; y++)
    sum += overlap (y, size.y, a.y, b.y)
           * sum_row (input, y, size.x, a.x, b.x);
  sum /= (float) (old.x * old.y);
  write_imagef (output, at, unpremultiply (sum));
}

/* A sinc, faded out over three lobes. */
float
lanczos (float distance)
{
  float a = M_PI_F * distance;

  if (fabs (a) < 0.001f)
    return 1.0f;
  return 3.0f * sin (a) * sin (a / 3.0f) / (a * a);
}

/* The weighted mean of the pixels within three
 * lobes of a point. A lobe is `lobe` pixels wide. */
float4
mix_lobes (read_only image2d_t input,
           float2 point, float2 lobe)
{
  int2 a = convert_int2_rtp (point - 3.0f * lobe);
  int2 b = convert_int2_rtn (point + 3.0f * lobe);
  float4 sum = 0.0f;
  float total = 0.0f;

  for (int y = a.y; y <= b.y; y++)
    {
      float down = lanczos ((y - point.y) / lobe.y);
      float4 row = 0.0f;
      float row_total = 0.0f;

      for (int x = a.x; x <= b.x; x++)
        {
          float w = lanczos ((x - point.x) / lobe.x);

          row += w * premultiply (
            read_imagef (input, edge, (int2) (x, y)));
          row_total += w;
        }
      sum += down * row;
      total += down * row_total;
    }
  return sum / total;
}

/* When it shrinks, the filter widens to match, so
 * that every input pixel counts. */
kernel void
resize_lanczos (read_only image2d_t input,
                write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 old = convert_float2 (get_image_dim (input));
  float2 from = centre (at, size) * old - 0.5f;
  float2 step = old / convert_float2 (size);
  float4 mean =
    mix_lobes (input, from, fmax (step, 1.0f));

  write_imagef (output, at, unpremultiply (mean));
}
