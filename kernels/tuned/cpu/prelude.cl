/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the kernels on buffers share. They are written for a CPU: a few workers with long loops,
 * each on 16 pixels at a time, a pixel being a uint with red in its lowest byte.
 *
 * The host defines LANES, which is those 16. */

#define INLINE static inline __attribute__ ((always_inline))
#define LANE_NUMBERS ((int16) (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define OPAQUE 0xff000000u

/* The arguments that these kernels start with. */
#define BUFFERS                                                                                    \
  global const uint *restrict input, int2 input_size, global uint *restrict output, int2 output_size

/* Where Clang compiles straight for x86, as in PoCL, its own vector operations become single
 * instructions; OpenCL's built-in functions there often go lane by lane. */
#if defined(__clang__) && defined(__x86_64__)
#define NATIVE 1
typedef uint16 LooseUint16 __attribute__ ((aligned (4)));
typedef uint4 LooseUint4 __attribute__ ((aligned (4)));
typedef float8 LooseFloat8 __attribute__ ((aligned (4)));
typedef ulong LooseUlong __attribute__ ((aligned (4)));
typedef uchar16 LooseUchar16 __attribute__ ((aligned (4)));
#define CONVERT(type, vector) __builtin_convertvector(vector, type)
#define LOAD(from) (*(global const LooseUint16 *) (from))
#define STORE(to, vector) (*(global LooseUint16 *) (to) = (vector))
/* `volatile` keeps scattered loads apart. With AVX-512, LLVM would join them into a gather
 * instruction, which on many processors waits for every streaming store before it. */
#define LOAD_ONE(from) (*(global const volatile uint *) (from))
#define LOAD_TWO(from) (*(global const volatile LooseUlong *) (from))
#define LOAD_FOUR(from) (*(global const LooseUint4 *) (from))
#define LOAD_EIGHT(from) (*(global const LooseFloat8 *) (from))
#define LOAD_BYTES(from) (*(global const LooseUchar16 *) (from))
#define PREFETCH(from) __builtin_prefetch ((const void *) (size_t) (from), 0, 2)
#define STREAM(to, vector) __builtin_nontemporal_store (vector, (global uint16 *) (to))
#define STREAM_FOUR(to, vector) __builtin_nontemporal_store (vector, to)
#define USUALLY(condition) __builtin_expect (condition, 1)
#else
#define CONVERT(type, vector) convert_##type (vector)
#define LOAD(from) vload16 (0, from)
#define STORE(to, vector) vstore16 (vector, 0, to)
#define LOAD_ONE(from) (*(from))
#define LOAD_TWO(from) as_ulong (vload2 (0, from))
#define LOAD_FOUR(from) vload4 (0, (global const uint *) (from))
#define LOAD_EIGHT(from) vload8 (0, from)
#define LOAD_BYTES(from) vload16 (0, (global const uchar *) (from))
#define PREFETCH(from) prefetch (from, LANES)
#define STREAM STORE
#define STREAM_FOUR(to, vector) (*(to) = (vector))
#define USUALLY(condition) (condition)
/* Oclgrind cannot run what Clang makes of it in an inlined function. */
#define restrict
#endif

/* A loop of up to four turns, written out. PoCL 3 unrolls no loop, whatever a pragma says, and the
 * arrays that one walks would stay in memory. */
#define TURN(i, number, count, ...)                                                                \
  if (number < (count))                                                                            \
    {                                                                                              \
      const int i = number < (count) ? number : 0; /* no warning from a turn that never runs */    \
      __VA_ARGS__;                                                                                 \
    }
#define UNROLL(i, count, ...)                                                                      \
  {                                                                                                \
    TURN (i, 0, count, __VA_ARGS__)                                                                \
    TURN (i, 1, count, __VA_ARGS__)                                                                \
    TURN (i, 2, count, __VA_ARGS__)                                                                \
    TURN (i, 3, count, __VA_ARGS__)                                                                \
  }

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

typedef union
{
  uint16 all;
  uint lane[LANES];
} Lanes;

/* This worker's share of @count tasks starts here, and ends where the next one's starts. */
INLINE int
first_task (int count, int worker)
{
  return (long) count * (get_global_id (0) + worker) / get_global_size (0);
}

#define FOR_OWN_TASKS(task, count)                                                                 \
  for (int task = first_task (count, 0), task##_end = first_task (count, 1); task < task##_end;    \
       task++)

INLINE int
count_parts (int total, int part)
{
  return (total + part - 1) / part;
}

/* Pixels x … x + 15 of a row; beyond its ends, the border repeats. */
INLINE uint16
load_pixels (global const uint *row, int x, int width)
{
  Lanes pixels;

  if (USUALLY (x >= 0 && x + LANES <= width))
    return LOAD (row + x);
#pragma unroll 1
  for (int i = 0; i < LANES; i++)
    pixels.lane[i] = LOAD_ONE (row + LESSER (GREATER (x + i, 0), width - 1));
  return pixels.all;
}

/* The same, while those @ahead of them are fetched. A processor's own look-ahead is too short for a
 * loop that does little else than read. */
INLINE uint16
load_ahead (global const uint *row, int x, int width, int ahead)
{
  PREFETCH (row + x + ahead);
  return load_pixels (row, x, width);
}

INLINE void
store_pixels (global uint *row, int x, int width, uint16 pixels)
{
  if (USUALLY (x + LANES <= width))
    STORE (row + x, pixels);
  else
    {
      Lanes rest = { pixels };

#pragma unroll 1
      for (int i = 0; x + i < width; i++)
        row[x + i] = rest.lane[i];
    }
}

/* A picture too large for the caches goes straight to memory, which spares reading what it
 * replaces. That needs rows of whole cache lines. */
INLINE bool
is_streamed (int2 size)
{
  return size.x % LANES == 0 && size.x * size.y >= 4 << 20;
}

/* Sixteen pixels of the output, from a multiple of 16 on. */
INLINE void
put_pixels (global uint *output, int2 size, int x, int y, uint16 pixels)
{
  if (is_streamed (size) && x < size.x)
    STREAM (output + y * size.x + x, pixels);
  else
    store_pixels (output + y * size.x, x, size.x, pixels);
}

INLINE void
prefetch_output (global uint *output, int2 size, int x, int y)
{
  if (!is_streamed (size))
    PREFETCH (output + (long) y * size.x + x);
}

/* One channel of each pixel, in levels. */
INLINE float16
get_channel (uint16 pixels, int channel)
{
  return CONVERT (float16, as_int16 (pixels >> 8 * channel & 0xff));
}

INLINE uint16
round_level (float16 level)
{
  return as_uint16 (CONVERT (int16, LESSER (level, (float16) (255.0f)) + 0.5f));
}

INLINE uint16
pack_channels (float16 red, float16 green, float16 blue, uint16 alpha_bits)
{
  return round_level (red) | round_level (green) << 8 | round_level (blue) << 16 | alpha_bits;
}

/* From colour × alpha on any scale, and alpha in levels, whose scale the colour shares. */
INLINE uint16
pack_premultiplied (float16 red, float16 green, float16 blue, float16 alpha)
{
  float16 scale = alpha >= 0.5f ? 255.0f / alpha : (float16) (0.0f);

  return pack_channels (red * scale, green * scale, blue * scale, round_level (alpha) << 24);
}
