/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Separable resampling by tables from the host. An entry is the index of an output's first input,
 * then its weights. Rows are mixed first, since that is the same for every pixel and so fills the
 * vectors, four pixels to each; the gather along the row then has only the mixed row to do. */

#define TAPS global const float *across, int across_width, global const float *down, int down_width

/* 16 pixels, their channels side by side. */
typedef struct
{
  float16 quad[4];
} Pixels;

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

/* Four pixels from x on, in levels. */
INLINE float16
load_quad (global const uint *row, int x, int width, bool inside)
{
  uchar16 bytes = inside ? LOAD_BYTES (row + x) : as_uchar16 (load_pixels (row, x, width).s0123);

  return CONVERT (float16, CONVERT (int16, bytes));
}

#define ALPHA_LANES ((LANE_NUMBERS & 3) == 3)

/* Fills @mixed by @entry. DECODE makes what is summed out of four pixels in levels. */
#define MIX_ROWS(mixed, entry, taps, input, width, DECODE)                                         \
  for (int x = 0; x < (width); x += LANES)                                                         \
    {                                                                                              \
      global const uint *row = (input) + (int) (entry)[0] * (width);                               \
      Pixels sum = { { 0.0f, 0.0f, 0.0f, 0.0f } };                                                 \
                                                                                                   \
      for (int k = 1; k <= (taps); k++, row += (width))                                            \
        if ((entry)[k] == 0.0f)                                                                    \
          continue;                                                                                \
        else if (x + LANES <= (width))                                                             \
          _Pragma ("unroll") for (int i = 0; i < 4; i++) sum.quad[i]                               \
              += (entry)[k] * DECODE (load_quad (row, x + 4 * i, width, true));                    \
        else                                                                                       \
          _Pragma ("unroll") for (int i = 0; i < 4; i++) sum.quad[i]                               \
              += (entry)[k] * DECODE (load_quad (row, x + 4 * i, width, false));                   \
      _Pragma ("unroll") for (int i = 0; i < 4; i++) (mixed)[x / 4 + i] = sum.quad[i];             \
    }

/* Four outputs from x on; past the last one, that repeats. */
INLINE float16
gather_quad (global const float16 *mixed, global const float *table, int taps, int x, int outputs)
{
  global const float *entries[4];
  global const float4 *inputs[4];
  float4 sums[4];

#pragma unroll
  for (int i = 0; i < 4; i++)
    {
      entries[i] = get_entry (table, taps, LESSER (x + i, outputs - 1));
      inputs[i] = (global const float4 *) mixed + (int) entries[i][0];
      sums[i] = 0.0f;
    }
  for (int k = 0; k < taps; k++)
#pragma unroll
    for (int i = 0; i < 4; i++)
      sums[i] += entries[i][1 + k] * inputs[i][k];
  return (float16) (sums[0], sums[1], sums[2], sums[3]);
}
