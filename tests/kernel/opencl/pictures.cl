/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A kernel for each way of holding a picture, and of covering it. */

#include "ids.h"

kernel void
triples (global uchar *out, global const uchar *in, int numRows, int numCols)
{
  const int i = 3 * (Y * numCols + X);

  out[i] = 255 - in[i];
  out[i + 1] = in[i + 1];
  out[i + 2] = 0;
}

kernel void
blue_first (BYTES, int width)
{
  const uchar red = in[3 * (Y * width + X) + 2];

  out[Y * width + X] = red;
}

kernel void
quads (global float *pixels, int width, int channels)
{
  for (int c = 0; c < channels; c++)
    pixels[(Y * width + X) * channels + c] = 1 - pixels[(Y * width + X) * channels + c];
}

kernel void
planes (BYTES)
{
  const int c = get_global_id (2);
  const int i = (c * get_global_size (1) + Y) * get_global_size (0) + X;

  out[i] = in[i] >> c;
}

kernel void
flat_planes (BYTES)
{
  const int plane = get_global_size (0) / 3;

  out[X] = in[X] >> X / plane;
}

kernel void
named_planes (global uchar *inR, global uchar *inG, global uchar *inB, global uchar *outR,
              global uchar *outG, global uchar *outB)
{
  outR[X] = inG[X];
  outG[X] = inB[X];
  outB[X] = inR[X];
}

kernel void
packed (global const uint *in, global uint *out, int n)
{
  if (X < n)
    out[X] = in[X] ^ 0xff;
}

kernel void
each (BYTES)
{
  out[X] = 255 - in[X];
}

kernel void
rows (BYTES, int pitch, int width)
{
  for (int x = 0; x < width; x++)
    out[X * pitch + x] = in[X * pitch + width - 1 - x];
}

kernel void
row_first (BYTES, size_t row, size_t col)
{
  out[X * col + Y] = in[(row - 1 - X) * col + Y];
}

kernel void
levels (global const float *in, global float *out, int width)
{
  out[Y * width + X] = fmin (in[Y * width + X] + 40, 255);
}

kernel void
truncate (global const float *in, global float *out, int width)
{
  const int level = 2 * in[Y * width + X] - in[Y * width + X];

  out[Y * width + X] = level;
}

kernel void
transpose (global const uchar4 *in, global uchar *out, int width, int height)
{
  const int to = X * height + Y;
  const uchar red = in[Y * width + X].z;

  out[to] = red;
}

kernel void
every_value (global uchar *pixels, int width, int height, int channels)
{
  if (X < width * height * channels)
    pixels[X] = 255 - pixels[X];
}

kernel void
local_channel (BYTES, int width)
{
  const int i = 3 * (Y * width + X) + get_local_id (2);

  out[i] = 255 - in[i];
}

kernel void
widen (global const uchar4 *in, global float *out)
{
  out[X] = in[X].y;
}

kernel void
integers (IMAGES, uint alpha)
{
#if UCHAR_MAX == 255 && defined FLT_MAX
  write_imageui (out, AT, (uint4) (255 - read_imageui (in, AT).xyz, alpha + get_global_id (2)));
#endif
}

kernel void
enlarge (global const uchar4 *in, global uchar4 *out, int width_in, int width_out)
{
  out[Y * width_out + X] = in[Y / 2 * width_in + X / 2];
}

kernel void
pair (image2d_t first, image2d_t second, write_only image2d_t lighter, write_only image2d_t darker)
{
  write_imagef (lighter, AT, fmax (read_imagef (first, AT), read_imagef (second, AT)));
  write_imagef (darker, AT, fmin (read_imagef (first, AT), read_imagef (second, AT)));
}

kernel __attribute__ ((reqd_work_group_size (16, 16, 1))) void
required (write_only image2d_t out, int width, int height)
{
  const int x = mad24 (get_group_id (0), get_local_size (0), get_local_id (0));

  if (x < width && Y < height)
    write_imageui (out, AT, (uint4) (get_local_size (0), get_local_size (1), x, 255));
}
