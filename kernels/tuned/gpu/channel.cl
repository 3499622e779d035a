/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Channel for a GPU, a column to a work-item. */

kernel void
channel_columns (IMAGES, int show)
{
  const float4 mask = (float4) (show == 0, show == 1, show == 2, show == 3);

  WRITE_COLUMN ((float4) ((float3) (dot (read_imagef (input, repeat_border, at), mask)), 1.0f));
}
