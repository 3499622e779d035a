/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fixed-point arithmetic on two channels to a word, such as red with blue. Masks and shifts take a
 * pixel apart that way without a shuffle, and a neighbour is simply the next word. While values
 * stay positive and below 2¹⁵, whole words can be added. */

#define LOW_BYTES 0x00ff00ffu
#define TWICE(value) ((uint) (value) *0x10001u)

/* OpenCL's vectors end at 16 lanes, so elsewhere the 32 values go as two halves. */
#if defined(NATIVE)
typedef short Short32 __attribute__ ((ext_vector_type (32)));
#define SHORTS(words) __builtin_astype (words, Short32)
#define ON_PAIRS(OPERATION, a, b) __builtin_astype (OPERATION (SHORTS (a), SHORTS (b)), uint16)
#else
#define ON_PAIRS(OPERATION, a, b) BY_HALVES (OPERATION, short16, a, b)
#endif

#define BY_HALVES(OPERATION, type, a, b)                                                           \
  (uint16) (as_uint8 (OPERATION (as_##type ((a).lo), as_##type ((b).lo))),                         \
            as_uint8 (OPERATION (as_##type ((a).hi), as_##type ((b).hi))))

#define PLUS(a, b) ((a) + (b))
#define MINUS(a, b) ((a) - (b))

/* One bit more than is wanted, to round by. */
#define MULTIPLY_ROUNDING(a, b) ((mul_hi ((a) << (short) 2, b) + (short) 1) >> (short) 1)
#define MULTIPLY_ROUNDING_LARGE(a, b) ((mul_hi ((a) + (a), (b) + (b)) + (ushort) 1) >> (ushort) 1)

/* DOT is the sum of a word's two products. */
#if defined(NATIVE) && defined(__AVX512BW__)
#define MULTIPLY(a, b) ON_PAIRS (__builtin_ia32_pmulhrsw512, a, b)
#define DOT(a, b) ON_PAIRS (__builtin_ia32_pmaddwd512, a, b)
#elif defined(NATIVE) && defined(__AVX2__)
#define MULTIPLY(a, b) BY_HALVES (__builtin_ia32_pmulhrsw256, short16, a, b)
#define DOT(a, b) BY_HALVES (__builtin_ia32_pmaddwd256, short16, a, b)
#endif

/* Each value, which is not negative, times a weight of 15 fraction bits, rounded to nearest. */
INLINE uint16
scale (uint16 values, uint16 weights)
{
#if defined(MULTIPLY)
  return MULTIPLY (values, weights);
#else
  return BY_HALVES (MULTIPLY_ROUNDING_LARGE, ushort16, values, weights);
#endif
}

/* The value, below 2¹³, that lies such a weight of the way from @a to @b. */
INLINE uint16
blend (uint16 a, uint16 b, uint16 weights)
{
  uint16 way = ON_PAIRS (MINUS, b, a);

#if defined(MULTIPLY)
  way = MULTIPLY (way, weights);
#else
  way = BY_HALVES (MULTIPLY_ROUNDING, short16, way, weights);
#endif
  return ON_PAIRS (PLUS, a, way);
}

INLINE uint16
limit_levels (uint16 levels)
{
  const uint16 white = LOW_BYTES;

  return ON_PAIRS (LESSER, levels, white);
}
