/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Resize for a GPU.
 *
 * The host defines STRIP_ROWS, the rows that a group makes, and WIDEST_GROUP. */

constant sampler_t linear
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

/* The textbook's linear filter, a column to a work-item. */
kernel void
resize_columns (IMAGES, float2 step)
{
  WRITE_COLUMN (unpremultiply (read_imagef (input, linear, (convert_float2 (at) + 0.5f) * step)));
}

INLINE float4
mix_from_buffer (global const uchar4 *input, int2 size, float2 point)
{
  const float2 inside = clamp (point - 0.5f, (float2) 0.0f, convert_float2 (size - 1));
  const int2 low = convert_int2 (inside), high = min (low + 1, size - 1);
  const float2 share = inside - convert_float2 (low);

#define CORNER(across, down) convert_float4 (input[down.y * size.x + across.x])
  return mix (mix (CORNER (low, low), CORNER (high, low), share.x),
              mix (CORNER (low, high), CORNER (high, high), share.x), share.y)
         * (1.0f / 255.0f);
}

/* The same for opaque bytes in a buffer. An image object keeps several rows together in memory, so
 * a filter that skips rows has to fetch them all the same; from a buffer it does not. */
kernel void
resize_skipping (global const uchar4 *restrict input,
                 int2 input_size,
                 write_only image2d_t output,
                 int2 size,
                 float2 step)
{
  WRITE_COLUMN (mix_from_buffer (input, input_size, (convert_float2 (at) + 0.5f) * step));
}

/* Adds @weight times what column @x of the input comes to, in each row of a strip from @top on. */
INLINE void
add_column (float4 *sums,
            read_only image2d_t input,
            float x,
            float weight,
            global const float2 *down,
            int reads,
            int top,
            int height)
{
  for (int k = 0; k < reads; k++)
    UNROLLED for (int i = 0; i < STRIP_ROWS; i++)
      {
        const float2 y = down[k * height + min (top + i, height - 1)];
        const float4 pixel = read_imagef (input, linear, (float2) (x + 0.5f, y.s0));

        sums[i] += weight * y.s1 * premultiply (pixel);
      }
}

/* Any filter that the host has tables for. Where each work-item makes one output, neighbours read
 * far apart. Here a group makes a strip of @span × STRIP_ROWS outputs: first each work-item mixes
 * one column of the input down, so that neighbours read neighbours, and then the columns are mixed
 * across in local memory.
 *
 * @across has each output's first column, and then its weights. @down lists reads, which the host
 * may put between two rows for the sampler to sum: read k of row y is at k · size.y + y, and is a
 * position and a weight. */
kernel void
resize_strips (IMAGES,
               global const float *restrict across,
               int taps,
               global const float2 *restrict down,
               int reads,
               int span)
{
  /* The spare column puts the rows in different banks. */
  local float4 columns[STRIP_ROWS][WIDEST_GROUP + 1];
  const int item = get_local_id (0), items = get_local_size (0);
  const int2 corner = (int2) (get_group_id (0) * span, get_group_id (1) * STRIP_ROWS);
  global const float *leftmost = across + corner.x * (taps + 1);
  /* A footprint that is wider than the group is a strip by itself, and is weighed as it is read. */
  const bool wide = taps > items;
  float4 sums[STRIP_ROWS] = { 0.0f };

  if (wide)
    for (int x = item; x < taps; x += items)
      add_column (sums, input, leftmost[0] + x, leftmost[1 + x], down, reads, corner.y, size.y);
  else
    add_column (sums, input, leftmost[0] + item, 1.0f, down, reads, corner.y, size.y);
  UNROLLED for (int i = 0; i < STRIP_ROWS; i++)
    columns[i][item] = sums[i];
  barrier (CLK_LOCAL_MEM_FENCE);

  for (uint i = item; i < min (span, size.x - corner.x) * STRIP_ROWS; i += items)
    {
      const int2 at = corner + (int2) (i / STRIP_ROWS, i % STRIP_ROWS);
      global const float *entry = across + at.x * (taps + 1);
      local const float4 *row = columns[i % STRIP_ROWS] + (int) (entry[0] - leftmost[0]);
      float4 sum = 0.0f;

      for (int k = 0; k < min (taps, items); k++)
        sum += (wide ? 1.0f : entry[1 + k]) * row[k];
      if (at.y < size.y)
        write_imagef (output, at, unpremultiply (sum));
    }
}
