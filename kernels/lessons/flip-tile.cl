/* SPDX-License-Identifier: GPL-3.0-or-later */

#define N 16 /* a group's side */

/* Mirrors the picture, a tile at a time. */
kernel void
__attribute__ ((reqd_work_group_size (N, N, 1)))
flip (global const uchar4 *input,
      global uchar4 *output,
      int width, int height)
{
  local uchar4 tile[N][N];
  int x = get_global_id (0), y = get_global_id (1);
  int i = get_local_id (0), j = get_local_id (1);
  int from = width - N - (x - i) + i;

  if (from >= 0 && y < height)
    tile[j][i] = input[y * width + from];
  barrier (CLK_LOCAL_MEM_FENCE);

  if (x < width && y < height)
    output[y * width + x] = tile[j][N - 1 - i];
}
