/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The self-test that a device must pass before it is used. */
kernel void
probe (global uint *output, uint factor)
{
  output[get_global_id (0)] = factor * (get_global_id (0) + 1);
}
