/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the tuned kernels on image objects share.
 *
 * Even the simplest gain threefold over the textbook's, in two ways. The size comes as an argument,
 * since asking an image for it costs as much as a read. And a work-item makes several pixels of a
 * column, all reads first, so that it waits for memory once.
 *
 * The host defines COLUMN, the number of those pixels, and TAKES_PTX for an NVIDIA driver that is
 * known to. */

#define INLINE static inline __attribute__ ((always_inline))
#define UNROLLED _Pragma ("unroll")

#ifdef TAKES_PTX
#include "nvidia.cl"
#else
#define and_or(word, mask, bits) (((word) & (mask)) | (bits))
#endif

/* The arguments that these kernels start with; the size is the output's. */
#define IMAGES read_only image2d_t input, write_only image2d_t output, int2 size

constant sampler_t repeat_border
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

INLINE int2
get_column_pixel (int i)
{
  return (int2) (get_global_id (0),
                 (get_group_id (1) * COLUMN + i) * get_local_size (1) + get_local_id (1));
}

/* Writes this work-item's pixels: each is @expression, in which `at` is its position. */
#define WRITE_COLUMN(expression)                                                                   \
  do                                                                                               \
    {                                                                                              \
      float4 column[COLUMN];                                                                       \
                                                                                                   \
      if (get_global_id (0) >= size.x)                                                             \
        return;                                                                                    \
      UNROLLED for (int i = 0; i < COLUMN; i++)                                                    \
        {                                                                                          \
          const int2 at = get_column_pixel (i);                                                    \
                                                                                                   \
          column[i] = (expression);                                                                \
        }                                                                                          \
      UNROLLED for (int i = 0; i < COLUMN; i++)                                                    \
        if (get_column_pixel (i).y < size.y)                                                       \
          write_imagef (output, get_column_pixel (i), column[i]);                                  \
    }                                                                                              \
  while (0)

INLINE float4
premultiply (float4 pixel)
{
  return (float4) (pixel.xyz * pixel.w, pixel.w);
}

/* An alpha of nearly 0 or 1 becomes just that, as in the textbook. */
INLINE float4
unpremultiply (float4 pixel)
{
  const float alpha = pixel.w > 0.99999f ? 1.0f : pixel.w;

  return alpha > 0.00001f ? (float4) (pixel.xyz * native_recip (pixel.w), alpha) : (float4) (0.0f);
}
