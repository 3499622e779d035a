/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OpenCL C's constants and built-in functions for the observer, in terms of the few that
 * hl-builtins.c knows. No compiler sees this file. */

typedef uint cl_mem_fence_flags;
typedef int event_t;

#define true 1
#define false 0
#define NULL 0

/* As in hl-images.c and hl-races.c. */
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 16
#define CLK_FILTER_LINEAR 32
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2

#define CHAR_BIT 8
#define CHAR_MAX 127
#define CHAR_MIN (-128)
#define SCHAR_MAX CHAR_MAX
#define SCHAR_MIN CHAR_MIN
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define LONG_MAX 0x7fffffffffffffffl
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 0xfffffffffffffffful
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
#define MAXFLOAT FLT_MAX
#define INFINITY 1e99f
#define HUGE_VALF INFINITY
#define NAN (INFINITY * 0)

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI (1 / M_PI)
#define M_2_PI (2 / M_PI)
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 (M_SQRT2 / 2)
#define M_E_F ((float) M_E)
#define M_LOG2E_F ((float) M_LOG2E)
#define M_LOG10E_F ((float) M_LOG10E)
#define M_LN2_F ((float) M_LN2)
#define M_LN10_F ((float) M_LN10)
#define M_PI_F ((float) M_PI)
#define M_PI_2_F ((float) M_PI_2)
#define M_PI_4_F ((float) M_PI_4)
#define M_1_PI_F ((float) M_1_PI)
#define M_2_PI_F ((float) M_2_PI)
#define M_SQRT2_F ((float) M_SQRT2)
#define M_SQRT1_2_F ((float) M_SQRT1_2)

/* For a formula that repeats an argument: under these names, each is evaluated once. */
#define HALATION_WITH_A(a, formula) ({ __auto_type halation_a = (a); formula; })
#define HALATION_WITH_AB(a, b, formula) HALATION_WITH_A (a, __auto_type halation_b = (b); formula)
#define HALATION_WITH_ABC(a, b, c, formula) \
  HALATION_WITH_AB (a, b, __auto_type halation_c = (c); formula)

/* Work-items */
#define get_work_dim() ((uint) halation_dimensions (0))
#define get_global_offset(d) ((size_t) 0)
#define get_num_groups(d) \
  HALATION_WITH_A (d, get_global_size (halation_a) / get_local_size (halation_a))
#define get_enqueued_local_size(d) get_local_size (d)
#define get_global_linear_id() \
  ((get_global_id (2) * get_global_size (1) + get_global_id (1)) * get_global_size (0) \
   + get_global_id (0))
#define get_local_linear_id() \
  ((get_local_id (2) * get_local_size (1) + get_local_id (1)) * get_local_size (0) \
   + get_local_id (0))
#define work_group_barrier(flags) barrier (flags)
#define mem_fence(flags) ((void) 0)
#define read_mem_fence(flags) ((void) 0)
#define write_mem_fence(flags) ((void) 0)
#define prefetch(p, n) ((void) 0)
#define wait_group_events(n, events) barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define async_work_group_copy(to, from, n, event) \
  HALATION_WITH_ABC (to, from, n, \
    for (size_t halation_i = get_local_linear_id (); halation_i < halation_c; \
         halation_i += get_local_size (0) * get_local_size (1) * get_local_size (2)) \
      halation_a[halation_i] = halation_b[halation_i]; \
    0)
#define get_image_width(image) get_image_dim (image).x
#define get_image_height(image) get_image_dim (image).y

/* Whole numbers */
#define mul24(a, b) ((a) * (b))
#define mad24(a, b, c) ((a) * (b) + (c))
#define hadd(a, b) \
  HALATION_WITH_AB (a, b, (halation_a >> 1) + (halation_b >> 1) + (halation_a & halation_b & 1))
#define rhadd(a, b) \
  HALATION_WITH_AB (a, b, (halation_a >> 1) + (halation_b >> 1) + ((halation_a | halation_b) & 1))
#define popcount(x) \
  HALATION_WITH_AB ((ulong) (x) << (64 - 8 * sizeof (x)), 0, \
    for (; halation_a != 0; halation_a &= halation_a - 1) halation_b++; halation_b)
#define clz(x) \
  HALATION_WITH_AB ((ulong) (x) << (64 - 8 * sizeof (x)), 0, \
    for (; halation_b < 8 * sizeof (x) && (long) halation_a >= 0; halation_a <<= 1) \
      halation_b++; \
    halation_b)
#define rotate(x, n) \
  HALATION_WITH_ABC (x, (ulong) halation_a << (64 - 8 * sizeof halation_a), \
    (n) & (8 * sizeof halation_a - 1), \
    halation_a = halation_b << halation_c >> (64 - 8 * sizeof halation_a) \
                 | halation_b >> 1 >> (63 - halation_c))
#define bitselect(a, b, c) HALATION_WITH_A (c, ((a) & ~halation_a) | ((b) & halation_a))

/* Reals */
#define fmin(a, b) min (a, b)
#define fmax(a, b) max (a, b)
#define clamp(x, low, high) min (max (x, low), high)
#define mad(a, b, c) ((a) * (b) + (c))
#define fma(a, b, c) mad (a, b, c)
#define mix(a, b, t) \
  HALATION_WITH_ABC (a, b, t, halation_a + (halation_b - halation_a) * halation_c)
#define step(edge, x) HALATION_WITH_AB (edge, x, halation_b < halation_a ? 0.0f : 1.0f)
#define smoothstep(low, high, x) \
  HALATION_WITH_A (HALATION_WITH_ABC (low, high, x, \
                     clamp ((halation_c - halation_a) / (halation_b - halation_a), 0, 1)), \
    halation_a * halation_a * (3 - 2 * halation_a))
#define sign(x) HALATION_WITH_A (x, halation_a > 0 ? 1.0f : halation_a < 0 ? -1.0f : 0.0f)
#define degrees(x) ((x) * (float) (180 / M_PI))
#define radians(x) ((x) * (float) (M_PI / 180))
#define sinpi(x) sin ((x) * M_PI_F)
#define cospi(x) cos ((x) * M_PI_F)
#define tanpi(x) tan ((x) * M_PI_F)
#define asinpi(x) (asin (x) / M_PI_F)
#define acospi(x) (acos (x) / M_PI_F)
#define atanpi(x) (atan (x) / M_PI_F)
#define atan2pi(y, x) (atan2 (y, x) / M_PI_F)
#define rsqrt(x) (1 / sqrt (x))
#define pown(x, n) pow (x, n)
#define powr(x, y) \
  HALATION_WITH_AB (x, y, pow (halation_a, halation_b) + (halation_a < 0 ? NAN : 0.0f))
#define ldexp(x, n) ((x) * exp2 (n))
#define native_divide(a, b) ((a) * 1.0f / (b))
#define native_recip(x) (1.0f / (x))
#define native_rsqrt(x) rsqrt (x)
#define native_powr(x, y) powr (x, y)
#define half_divide(a, b) native_divide (a, b)
#define half_recip(x) native_recip (x)
#define half_rsqrt(x) rsqrt (x)
#define half_powr(x, y) powr (x, y)
#define fract(x, whole) \
  HALATION_WITH_A (x, min (halation_a - (*(whole) = floor (halation_a)), 0x1.fffffep-1f))
#define frexp(x, exponent) \
  HALATION_WITH_A (x, \
    halation_a * exp2 (-(*(exponent) = halation_a != 0 ? logb (halation_a) + 1 : 0)))
#define modf(x, whole) HALATION_WITH_A (x, halation_a - (*(whole) = trunc (halation_a)))
#define sincos(x, cosine) HALATION_WITH_A (x, (*(cosine) = cos (halation_a), sin (halation_a)))

/* Geometry */
#define dot(a, b) halation_sum ((a) * (b))
#define length(v) HALATION_WITH_A (v, sqrt (dot (halation_a, halation_a)))
#define distance(a, b) length ((a) - (b))
#define normalize(v) HALATION_WITH_A (v, halation_a / max (length (halation_a), FLT_MIN))
#define fast_length(v) length (v)
#define fast_distance(a, b) distance (a, b)
#define fast_normalize(v) normalize (v)
#define cross(a, b) \
  HALATION_WITH_ABC (a, b, halation_a * 0, \
    (halation_c.xyz = halation_a.yzx * halation_b.zxy - halation_a.zxy * halation_b.yzx, \
     halation_c))

/* Relations */
#define select(no, yes, condition) ((condition) ? (yes) : (no))
#define any(v) (halation_sum ((v) < 0) != 0)
#define all(v) (halation_sum ((v) >= 0) == 0)
#define isequal(a, b) ((a) == (b))
#define isnotequal(a, b) ((a) != (b))
#define isgreater(a, b) ((a) > (b))
#define isgreaterequal(a, b) ((a) >= (b))
#define isless(a, b) ((a) < (b))
#define islessequal(a, b) ((a) <= (b))
#define isnan(x) HALATION_WITH_A (x, halation_a != halation_a)
#define isinf(x) (fabs (x) == INFINITY)
#define isfinite(x) (fabs (x) < INFINITY)
#define signbit(x) (copysign (1.0f, x) < 0)
