/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The yardstick for memory speed: each work-item copies a run of @each pieces of 16 bytes. */
kernel void
copy (global const uint4 *from, global uint4 *to, int count, int each)
{
  int first = get_global_id (0) * each, end = min (first + each, count);

  for (int i = first; i < end; i++)
    to[i] = from[i];
}
