/* SPDX-License-Identifier: GPL-3.0-or-later */

/* As much of OpenCL C as fits into one kernel. Each work-item writes ROW numbers, which the observer
 * must compute just as the device does. */

#define ROW 160
#define PUT(value) (row[n++] = (float) (value))
#define PUT4(value) { float4 v_ = convert_float4 (value); vstore4 (v_, 0, row + n); n += 4; }

typedef struct { uchar tag; float3 colour; short pair[2]; } Mixed;
typedef union { uint word; uchar4 bytes; } Word;
enum { FIRST = 3, SECOND, THIRD = FIRST * 4 };

constant int table[][3] = { { 1, 2, 3 }, 4, 5, 6, { 7 } };
constant Mixed fixed = { 9, (float3) (1, 2, 3), { .5, -4 } };
constant sampler_t mirrored = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t repeated = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t bordered = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

int collatz (int v);

Mixed
make (int id)
{
  Mixed m = { .colour = id, .tag = id };

  m.pair[id & 1] = id;
  return m;
}

void
swap (int *a, int *b)
{
  int t = *a;

  *a = *b;
  *b = t;
}

int
classify (int v)
{
  switch (v % 7)
    {
    case 0:
      v += 100;
    case FIRST:
      v = SECOND;
      break;
    default:
      return -v;
    case SECOND:
      v *= 2;
    }
  return v;
}

kernel void
language (global float *out, read_only image2d_t picture, sampler_t given, local int *shared, int2 pair)
{
  const int id = get_global_id (1) * get_global_size (0) + get_global_id (0), signed_id = id - 30;
  const int own = get_local_id (1) * get_local_size (0) + get_local_id (0), side = 2;
  const float real = signed_id * 0.37f;
  global float *row = out + id * ROW;
  local int total;
  int n = 0, a = id, b = 3, counts[side * 2] = { 1 }, (*cell)[4] = &counts, sum = 0;
  float4 v = (float4) (real, (float2) (1, id), -2);
  float whole;
  uchar small = 250;
  Word word;

  PUT (get_group_id (0) + 10 * get_num_groups (1) + 100 * get_work_dim () + get_local_size (2));
  PUT (signed_id / 7); PUT (signed_id % 7); PUT (signed_id >> 2); PUT ((uint) signed_id >> 20);
  PUT (1 << (id + 20) >> 20); PUT (signed_id < 5u); PUT (~id ^ 0x55 | 010 & id); PUT (!id); PUT (-'a');
  PUT (small += id); PUT (small++); PUT (--small); PUT ((char) (id * 9)); PUT ((bool) real);
  PUT ((ulong) signed_id % 1000); PUT (sizeof (Mixed) + sizeof table); PUT (pair.x - pair.y + THIRD);
  PUT (id > 3 && id < 9 || (a += 2) > 60); PUT (a); PUT ((b++, b * 2)); PUT (id & 1 ? real : id);
  swap (&a, &b); PUT (a - b);
  PUT (classify (id)); PUT (collatz (id + 1)); PUT (table[id % 3][id / 3 % 3]); PUT (fixed.pair[1] + fixed.colour.z);
  PUT (make (id).pair[1] + make (id + 1).colour.y); PUT (((Mixed){ 1, 2, { 3, id } }).pair[1]);
  (*cell)[id % 4] += 5; PUT (counts[0] + 2 * counts[1]); PUT (&counts[3] - counts);
  word.word = id * 0x01020304u; PUT4 (word.bytes); PUT (as_uint (real) >> 23);

  v.yz = v.xy; v.w += v.s0; PUT4 (v.wzyx); PUT4 ((float4) (v.hi, v.even));
  PUT4 (v > 0.5f); PUT4 (v < 1 ? v : 2 * v); PUT4 (select (v, -v, isless (v, (float4) (0))));
  PUT (any (v > 3) + 2 * all (v < 3)); PUT4 (!convert_int4 (v) || (int4) (0, 1, 0, 0));
  PUT4 (convert_uchar4_sat_rte (v * 40)); PUT4 (convert_int4_rtn (v)); PUT4 (convert_char4 ((int4) (id * 5)));
  PUT (abs (signed_id) - 1 > 100); PUT (abs_diff (id, 9)); PUT (add_sat ((char) id, (char) 100)); PUT (sub_sat ((uchar) 9, (uchar) id));
  PUT (hadd (id, 7) + rhadd (id, 8)); PUT (mad24 (id, 3, clamp (signed_id, -2, 5))); PUT (bitselect (id, ~id, 12));
  PUT (rotate ((uchar) (id * 5), (uchar) id)); PUT (rotate (signed_id, 2 * id) % 1000); PUT (frexp (real, &b) + b);
  PUT (popcount (signed_id) + 100 * clz (id) + 10000 * clz ((uchar) id));
  PUT (dot (v, v)); PUT (distance (v.xy, v.zw)); PUT4 (normalize (v + 1)); PUT4 (cross (v, v.yzwx));
  PUT4 (mix (v, 1 - v, 0.25f)); PUT4 (smoothstep (-1.0f, 2.0f, v)); PUT4 (step (0.5f, v) + sign (v));
  PUT (fract (real, &whole) + whole); PUT (sincos (real, &whole) + whole); PUT (fmod (real, 2.0f) + round (real));
  PUT (atan2 (real, 2.0f) + exp (real / 9) + rsqrt (id + 1.0f)); PUT (pown (real, 2) + degrees (M_PI_F)); PUT (1.0 / 3 * id);

  PUT4 (read_imagef (picture, given, (int2) (signed_id, id % 5)));
  PUT4 (read_imagef (picture, mirrored, (float2) (signed_id, id) / 16));
  PUT4 (read_imagef (picture, repeated, (float2) (signed_id, id) / 16));
  PUT4 (read_imagef (picture, bordered, (float2) (signed_id, id) / 4));
  PUT (get_image_width (picture) - get_image_height (picture));

  for (int i = 0; i < id; i++)
    {
      if (i % 3 == 0)
        continue;
      for (int k = i;; k--)
        if (k < 2 || (sum += k) % 5 == 0)
          break;
      if (sum > 900)
        goto enough;
    }
  sum = -sum;
enough:
  PUT (sum);

  shared[own] = id;
  if (own == 0)
    total = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  atomic_add (&total, shared[(own + 1) % 16]);
  barrier (CLK_LOCAL_MEM_FENCE);
  PUT (total);
  while (n < ROW)
    PUT (0);
}

int
collatz (int v)
{
  int steps = 0;

  do
    v = v % 2 ? 3 * v + 1 : v / 2;
  while (++steps < 40 && v != 1);
  return steps;
}
