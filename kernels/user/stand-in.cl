/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs in place of a file that has no usable kernel yet, so that it can be mended in the editor. */
kernel void
copy (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));

  write_imagef (output, at, read_imagef (input, at));
}
