/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a CPU has in place of a sampler's linear filter, for 16 points at a time. */

#include "pairs.cl"

/* The pixels around each point: top left, top right, bottom left and bottom right. */
typedef struct
{
  uint16 pixels[4];
} Corners;

/* The order lets the shuffles below stay within 128 bits, where they are cheapest. */
#define LOAD_EIGHT_TWOS(row, at)                                                                   \
  as_uint16 ((ulong8) (LOAD_TWO (row + (at)[0]), LOAD_TWO (row + (at)[1]),                         \
                       LOAD_TWO (row + (at)[4]), LOAD_TWO (row + (at)[5]),                         \
                       LOAD_TWO (row + (at)[8]), LOAD_TWO (row + (at)[9]),                         \
                       LOAD_TWO (row + (at)[12]), LOAD_TWO (row + (at)[13])))

/* The pixels at @offsets, and then those to their right: each load fetches both. */
#define GATHER_TWOS(pixels, row, offsets)                                                          \
  {                                                                                                \
    uint16 a = LOAD_EIGHT_TWOS (row, offsets), b = LOAD_EIGHT_TWOS (row, offsets + 2);             \
                                                                                                   \
    (pixels)[0] = (uint16) (a.s02, b.s02, a.s46, b.s46, a.s8A, b.s8A, a.sCE, b.sCE);               \
    (pixels)[1] = (uint16) (a.s13, b.s13, a.s57, b.s57, a.s9B, b.s9B, a.sDF, b.sDF);               \
  }

INLINE uint16
mix_pairs (const Corners *corners, int shift, uint16 across, uint16 down)
{
#define CORNER(i) (corners->pixels[i] >> shift & LOW_BYTES)
  const uint16 upper = blend (CORNER (0), CORNER (1), across);
  const uint16 lower = blend (CORNER (2), CORNER (3), across);

  return blend (upper, lower, down);
}

/* @across and @down are the shares of the way to the last corner, with 15 fraction bits. Levels
 * are rounded twice, which is quick, but lifts the picture where the shares are halves. */
INLINE uint16
mix_opaque (const Corners *corners, uint16 across, uint16 down)
{
  across |= across << 16;
  down |= down << 16;
  return mix_pairs (corners, 0, across, down) | mix_pairs (corners, 8, across, down) << 8;
}

INLINE uint16
mix_translucent (const Corners *corners, uint16 across, uint16 down)
{
  float16 right = CONVERT (float16, as_int16 (across)) * 0x1p-15f;
  float16 lower = CONVERT (float16, as_int16 (down)) * 0x1p-15f;
  float16 red = 0.0f, green = 0.0f, blue = 0.0f, alpha = 0.0f;

  UNROLL (i, 4, {
    float16 weight = (i & 1 ? right : 1.0f - right) * (i & 2 ? lower : 1.0f - lower)
                     * get_channel (corners->pixels[i], 3);

    alpha += weight;
    weight *= 1.0f / 255.0f;
    red += weight * get_channel (corners->pixels[i], 0);
    green += weight * get_channel (corners->pixels[i], 1);
    blue += weight * get_channel (corners->pixels[i], 2);
  })
  return pack_premultiplied (red, green, blue, alpha);
}
