/* SPDX-License-Identifier: GPL-3.0-or-later */

#define R 4 /* the radius */
#define TAPS (2 * R + 1)
#define N 16 /* a group's side */
#define SIDE (N + 2 * R)

/* Outside the picture, the nearest pixel repeats. */
uchar4
load (global const uchar4 *input,
      int x, int y, int width, int height)
{
  return input[clamp (y, 0, height - 1) * width
               + clamp (x, 0, width - 1)];
}

/* The group copies its pixels into the tile, with a
 * halo of rx columns and ry rows on each side. */
void
fill (local uchar4 *tile, int rx, int ry,
      global const uchar4 *input,
      int width, int height)
{
  int left = N * (int) get_group_id (0) - rx;
  int top = N * (int) get_group_id (1) - ry;

  for (int j = get_local_id (1); j < N + 2 * ry;
       j += N)
    for (int i = get_local_id (0); i < N + 2 * rx;
         i += N)
      tile[j * SIDE + i] = load (
        input, left + i, top + j, width, height);
}

/* The mean of TAPS pixels that lie `step` apart. */
uchar4
line (local const uchar4 *tile, int first, int step)
{
  int4 sum = 0;

  for (int k = 0; k < TAPS; k++)
    sum += convert_int4 (tile[first + k * step]);
  return convert_uchar4 ((sum + TAPS / 2) / TAPS);
}

/* One pass, whose group reads each pixel once. */
kernel void
__attribute__ ((reqd_work_group_size (N, N, 1)))
tiled (global const uchar4 *input,
       global uchar4 *output,
       int width, int height,
       int down /* 0..1 = 0 */)
{
  local uchar4 tile[SIDE * SIDE];
  int x = get_global_id (0), y = get_global_id (1);
  int i = get_local_id (0), j = get_local_id (1);

  fill (tile, down ? 0 : R, down ? R : 0,
        input, width, height);
  barrier (CLK_LOCAL_MEM_FENCE);

  /* Only now may a work-item drop out. */
  if (x < width && y < height)
    output[y * width + x]
      = line (tile, j * SIDE + i, down ? SIDE : 1);
}
