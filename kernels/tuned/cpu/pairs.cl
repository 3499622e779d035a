/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fixed-point arithmetic on two channels to a word: red with blue, and green with alpha. Masks and
 * shifts take a pixel apart that way without a shuffle, and a neighbour is simply the next word.
 * Values stay below 2¹⁵, so whole words can be added. */

#define LOW_BYTES 0x00ff00ffu
#define TWICE(value) ((uint) (value) * 0x10001u)

typedef struct
{
  uint16 rb, ga;
} Pairs;

#define BY_HALVES(function, type, a, b)                                                            \
  (uint16) (as_uint8 (function (as_##type ((a).lo), as_##type ((b).lo))),                          \
            as_uint8 (function (as_##type ((a).hi), as_##type ((b).hi))))

#if defined(NATIVE) && defined(__AVX512BW__)
typedef short Short32 __attribute__ ((vector_size (64)));
#define AS_SHORTS(words) __builtin_astype (words, Short32)
#endif

INLINE ushort16
multiply_rounding (ushort16 a, ushort16 b)
{
  return (mul_hi (a + a, b + b) + (ushort) 1) >> (ushort) 1;
}

/* Each value times a weight of 15 fraction bits, rounded to nearest. */
INLINE uint16
scale (uint16 values, uint16 weights)
{
#if defined(AS_SHORTS)
  return __builtin_astype (__builtin_ia32_pmulhrsw512 (AS_SHORTS (values), AS_SHORTS (weights)),
                           uint16);
#elif defined(NATIVE) && defined(__AVX2__)
  return BY_HALVES (__builtin_ia32_pmulhrsw256, short16, values, weights);
#else
  return BY_HALVES (multiply_rounding, ushort16, values, weights);
#endif
}

INLINE short16
limit_shorts (short16 a, short16 b)
{
  return LESSER (a, b);
}

/* Pixels from pairs of levels, which may be above 255. */
INLINE uint16
pack_pairs (uint16 rb, uint16 ga)
{
  const uint16 white = LOW_BYTES;

#if defined(AS_SHORTS) && __clang_major__ >= 14
  rb = __builtin_astype (__builtin_elementwise_min (AS_SHORTS (rb), AS_SHORTS (white)), uint16);
  ga = __builtin_astype (__builtin_elementwise_min (AS_SHORTS (ga), AS_SHORTS (white)), uint16);
#else
  rb = BY_HALVES (limit_shorts, short16, rb, white);
  ga = BY_HALVES (limit_shorts, short16, ga, white);
#endif
  return rb | ga << 8;
}

/* Levels with 6 fraction bits. */
INLINE Pairs
unpack_pairs (uint16 pixels)
{
  return (Pairs){ (pixels & LOW_BYTES) << 6, pixels >> 2 & LOW_BYTES << 6 };
}

INLINE uint16
round_pairs (Pairs pairs)
{
  return pack_pairs (scale (pairs.rb, TWICE (512)), scale (pairs.ga, TWICE (512)));
}
