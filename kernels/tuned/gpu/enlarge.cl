/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Enlarge for a GPU, a column to a work-item. The sampler rounds down, which spares a division. */

kernel void
enlarge_columns (IMAGES, float step)
{
  WRITE_COLUMN (read_imagef (input, repeat_border, (convert_float2 (at) + 0.5f) * step));
}
