/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The arithmetic that the photo steps are written in, for sixteen pixels at a time. Polynomials
 * stand in for log2() and exp2(). A value that is decoded and encoded again comes back within a
 * quarter of a 16-bit level. */

typedef float16 Real;
typedef uint16 Bits;

#define FUNCTION INLINE
#define TO_BITS(x) as_uint16 (CONVERT (int16, x))
#define TO_REAL(bits) CONVERT (float16, as_int16 (bits))
#define POWER(x, y) raise_two ((y) * get_log2 (x))
#define FADE(x) raise_two (-1.44269504f * LESSER (x, (Real) 80))
#define EACH_CHANNEL(statement) UNROLL (i, 3, statement)

#if defined(NATIVE) && defined(__AVX512F__)
#define ROOT(x) __builtin_ia32_sqrtps512 (x, 4)
#elif defined(NATIVE) && defined(__AVX__)
#define ROOT(x) (float16) (__builtin_ia32_sqrtps256 ((x).lo), __builtin_ia32_sqrtps256 ((x).hi))
#else
#define ROOT(x) native_sqrt (x)
#endif

/* The exponent is split off so that what is left lies around 1. */
INLINE Real
get_log2 (Real x)
{
  const int16 exponent = (as_int16 (x) - 0x3f3504f3) >> 23;
  const Real t = as_float16 (as_int16 (x) - (exponent << 23)) - 1.0f;
  const Real high = (-0.206591945f * t + 0.32215388f) * t - 0.367489715f;

  return (((high * t + 0.47934811f) * t - 0.721131873f) * t + 1.44271348f) * t
         + CONVERT (float16, exponent);
}

/* For x within ±126. Adding 1.5 · 2²³ leaves the nearest whole number in the lowest bits. */
INLINE Real
raise_two (Real x)
{
  const Real shifted = x + 12582912.0f;
  const Real t = x - (shifted - 12582912.0f);
  const Real high = (0.00958281842f * t + 0.0559063703f) * t + 0.240240989f;

  return as_float16 (as_int16 ((high * t + 0.6931242f) * t + 1.0f) + (as_int16 (shifted) << 23));
}

/* For 8-bit pixels with sRGB's curve, at half the cost: together these two are within a fortieth of
 * a level, which a dither leaves room for. Both take only 0..1. */
INLINE Real
decode_srgb_byte (Real value)
{
  const Real high = (-0.0854018827f * value + 0.316764348f) * value - 0.533808811f;
  const Real middle = (high * value + 0.768071248f) * value + 0.499070512f;

  return value <= 0.04045f ? value * (1.0f / 12.92f)
                           : (middle * value + 0.0343999468f) * value + 0.000875143791f;
}

/* A polynomial in the root of the light. Its odd and even powers need not wait for that root. */
INLINE Real
encode_srgb_byte (Real light)
{
  const Real odd =
      ((1.84404217f * light + 12.8441751f) * light + 6.52849746f) * light + 1.62393195f;
  const Real even =
      ((-7.55788033f * light - 11.8130715f) * light - 2.42584011f) * light - 0.043783306f;

  return light <= 0.0031308f ? light * 12.92f : odd * ROOT (light) + even;
}

INLINE bool
is_any_positive (Real x)
{
  const int16 signs = as_int16 (x - 1e-20f);
  const int8 folded = signs.lo & signs.hi;
  const ulong2 pairs = as_ulong2 (folded.lo & folded.hi);

  return (~(pairs.x & pairs.y) & 0x8000000080000000) != 0;
}

/* From sixteen texels with their channels side by side to a vector for each channel. */
INLINE void
part_channels (Real *to, float16 a, float16 b, float16 c, float16 d)
{
  to[0] = (Real) (a.s048C, b.s048C, c.s048C, d.s048C);
  to[1] = (Real) (a.s159D, b.s159D, c.s159D, d.s159D);
  to[2] = (Real) (a.s26AE, b.s26AE, c.s26AE, d.s26AE);
  to[3] = (Real) (a.s37BF, b.s37BF, c.s37BF, d.s37BF);
}

/* And back. */
INLINE void
join_channels (float16 *to, Real r, Real g, Real b, Real a)
{
#define TEXEL(i) r.s##i, g.s##i, b.s##i, a.s##i
  to[0] = (float16) (TEXEL (0), TEXEL (1), TEXEL (2), TEXEL (3));
  to[1] = (float16) (TEXEL (4), TEXEL (5), TEXEL (6), TEXEL (7));
  to[2] = (float16) (TEXEL (8), TEXEL (9), TEXEL (A), TEXEL (B));
  to[3] = (float16) (TEXEL (C), TEXEL (D), TEXEL (E), TEXEL (F));
}

INLINE float16
get_four (global const float4 *table, uint4 index)
{
  return (float16) (table[index.x], table[index.y], table[index.z], table[index.w]);
}

INLINE void
add_entries (global const float4 *table, Real *sum, Bits index, Real weight)
{
  Real entries[4];

  part_channels (entries, get_four (table, index.s0123), get_four (table, index.s4567),
                 get_four (table, index.s89AB), get_four (table, index.sCDEF));
  UNROLL (c, 3, sum[c] += weight * entries[c])
}

#define add_entry(p, sum, index, weight) add_entries ((p)->table, sum, TO_BITS (index), weight)
