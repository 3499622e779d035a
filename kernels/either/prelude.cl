/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The kernels of this folder serve every path. They read and write floats in image objects, or in
 * buffers if the host defines ON_BUFFERS. */

#ifdef ON_BUFFERS
#define INPUT global const float4 *
#define OUTPUT global float4 *
#define READ(grid, size, at) grid[(at).y * (size).x + (at).x]
#define WRITE(grid, size, at, texel) READ (grid, size, at) = texel
#else
constant sampler_t exact = CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE;

#define INPUT read_only image2d_t
#define OUTPUT write_only image2d_t
#define READ(grid, size, at) read_imagef (grid, exact, at)
#define WRITE(grid, size, at, texel) write_imagef (grid, at, texel)
#endif
