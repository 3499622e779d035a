/* SPDX-License-Identifier: GPL-3.0-or-later */

#define X ((int) get_global_id (0))
#define Y ((int) get_global_id (1))
#define AT ((int2) (X, Y))
#define IMAGES read_only image2d_t in, write_only image2d_t out
#define BYTES global const uchar *in, global uchar *out
