/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Flip for a GPU, a column to a work-item. */

kernel void
flip_columns (IMAGES, int horizontal, int vertical)
{
  WRITE_COLUMN (read_imagef (
      input, repeat_border,
      (int2) (horizontal ? size.x - 1 - at.x : at.x, vertical ? size.y - 1 - at.y : at.y)));
}
