/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Separable resampling by tables from the host. An entry is the index of an output's first input,
 * then its weights. Rows are mixed first, since that is the same for every pixel and so fills the
 * vectors; the gather along the row then has only the mixed row to do. */

#define TAPS global const float *across, int across_width, global const float *down, int down_width

INLINE global const float *
get_entry (global const float *table, int width, int output)
{
  return table + output * (width + 1);
}

/* This worker's mixed row. */
INLINE global float16 *
get_mixed_row (global float16 *scratch, int width)
{
  return scratch + get_global_id (0) * 4 * count_parts (width, LANES);
}

/* Four outputs from x on; past the last one, that repeats. */
INLINE float16
gather_quad (global const float16 *mixed, global const float *table, int taps, int x, int outputs)
{
  global const float *entries[4];
  global const float4 *inputs[4];
  float4 sums[4];

  UNROLL (i, 4, {
    entries[i] = get_entry (table, taps, LESSER (x + i, outputs - 1));
    inputs[i] = (global const float4 *) mixed + (int) entries[i][0];
    sums[i] = 0.0f;
  })
  for (int k = 0; k < taps; k++)
    UNROLL (i, 4, sums[i] += entries[i][1 + k] * inputs[i][k])
  return (float16) (sums[0], sums[1], sums[2], sums[3]);
}
