/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Comes before a user's kernel on a CPU, where a write outside an image lands in whatever memory
 * lies there, often without a crash. The host defines the mark that it looks for in the output. */
void
halation_write (write_only image2d_t image, int2 at, float4 colour)
{
  if ((uint) at.x < get_global_size (0) && (uint) at.y < get_global_size (1))
    write_imagef (image, at, colour);
  else
    printf (HALATION_STRAY "%d %d\n", at.x, at.y);
}

#undef write_imagef
#define write_imagef halation_write
