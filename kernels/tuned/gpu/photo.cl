/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A run of photo steps in one kernel, so that a pixel is read, decoded, encoded and written once.
 * The steps are the textbook's own functions. Which of them run is a list from the host, the same
 * for every work-item, so one program serves every recipe. A work-item takes a column of pixels
 * through each step, and so fetches that step's values once for all of them.
 *
 * The host defines SHADERS, with a SHADER (number, function) for each step that there is, the
 * WIDEST_GROUP, and STRIP_ROWS, the rows of a glow's texels that a group gathers. */

#define FUSED
#define FUNCTION INLINE
/* Two additions round a level, and leave the slow unit for special functions to the powers. */
#undef rint
#define rint(x) ((x) + 0x1.8p23f - 0x1.8p23f)
#include "../../textbook/photo/prelude.cl"
#undef KERNEL
#define KERNEL(step)
#include "../../textbook/photo/*.cl"

#define GLOWS read_only image2d_t glow_0, read_only image2d_t glow_1, read_only image2d_t glow_2
#define RUN_OF(pointer)                                                                            \
  global const Frame pointer frame, global const Shader pointer shaders, int count,                \
      global const float4 pointer table, GLOWS
/* Only the kernels say `restrict`: Oclgrind cannot run it in an inlined function. */
#define RUN RUN_OF (*)
#define KERNEL_RUN RUN_OF (*restrict)
#define PASS_RUN frame, shaders, count, table, glow_0, glow_1, glow_2

#define EACH_PIXEL(statement)                                                                      \
  UNROLLED for (int n = 0; n < COLUMN; n++)                                                        \
    {                                                                                              \
      Pixel *p = &column[n];                                                                       \
                                                                                                   \
      statement;                                                                                   \
    }

#define SHADER(number, function)                                                                   \
  case number:                                                                                     \
    EACH_PIXEL (function (p, (global const void *) shader->values))                                \
    break;

/* Takes the pixels as stored values, and returns whether they still are. */
INLINE bool
shade (Pixel *column, RUN)
{
  bool is_encoded = true;

  for (global const Shader *shader = shaders; shader < shaders + count; shader++)
    {
      EACH_PIXEL (p->shader = shader; p->table = table)
      if (shader->glow == 0)
        EACH_PIXEL (read_glow (p, glow_0))
      else if (shader->glow == 1)
        EACH_PIXEL (read_glow (p, glow_1))
      else if (shader->glow == 2)
        EACH_PIXEL (read_glow (p, glow_2))
      else
        EACH_PIXEL (p->glow[0] = p->glow[1] = p->glow[2] = 0.0f)

      if (is_encoded && !shader->is_encoded)
        EACH_PIXEL (decode_pixel (p))
      else if (!is_encoded && shader->is_encoded)
        EACH_PIXEL (encode_pixel (p))
      is_encoded = shader->is_encoded != 0;

      switch ((int) shader->which)
        {
          SHADERS
        }
    }
  return is_encoded;
}

kernel void
photo_steps (IMAGES, int rounds, KERNEL_RUN)
{
  Pixel column[COLUMN];

  if (get_global_id (0) >= size.x)
    return;
  EACH_PIXEL (p->frame = frame; read_pixel (p, input, get_column_pixel (n)))
  if (!shade (column, PASS_RUN))
    EACH_PIXEL (encode_pixel (p))
  EACH_PIXEL (if (get_column_pixel (n).y < size.y)
                write_pixel (p, get_column_pixel (n), output, rounds))
}

/* How much of the pixel that starts at @at lies between the two ends of @range. */
INLINE float
get_overlap (float2 range, int at)
{
  return fmax (fmin (range.s1, at + 1.0f) - fmax (range.s0, (float) at), 0.0f);
}

/* Most of a photo is not bright, and that is known before a pixel is decoded. */
INLINE float3
get_bright (Pixel *p, bool is_encoded)
{
  const float peak = get_peak (p->c);
  const float share = get_bright_share (p, is_encoded ? peak : encode (p->frame->curve, peak));

  if (share <= 0.0f)
    return 0.0f;
  if (is_encoded)
    decode_pixel (p);
  return share * fmax ((float3) (p->c[0], p->c[1], p->c[2]), 0.0f);
}

#define GRID int2 input_size, float2 start, float step, int span
#define PASS_GRID input_size, start, step, span

/* The pixels under texel number @index, along one axis. */
INLINE float2
get_range (float start, float step, int index, int pixels)
{
  return clamp (start + index * step + (float2) (0.0f, step), 0.0f, (float) pixels);
}

/* The spare column puts the rows in different banks. */
typedef float4 Row[WIDEST_GROUP + 1];

/* The bright light in column @x of the pixels, under each of the group's rows of texels. Every
 * pixel is read once, although it may lie under several, and while those above it are worked on. */
INLINE void
sum_column (local Row *sums, read_only image2d_t input, int x, GRID, RUN)
{
  const int first = get_group_id (1) * STRIP_ROWS;
  float2 down = get_range (start.y, step, first, input_size.y);
  float3 sum = 0.0f;
  float4 ahead[COLUMN];

  UNROLLED for (int n = 0; n < COLUMN; n++)
    ahead[n] = read_imagef (input, repeat_border, (int2) (x, (int) down.s0 + n));
  for (int row = 0, top = down.s0; row < STRIP_ROWS; top += COLUMN)
    {
      Pixel column[COLUMN];

      EACH_PIXEL (p->frame = frame; set_pixel (p, ahead[n], (int2) (x, top + n));
                  ahead[n] = read_imagef (input, repeat_border, (int2) (x, top + n + COLUMN)))

      const bool is_encoded = shade (column, PASS_RUN);

      UNROLLED for (int n = 0; n < COLUMN; n++)
        {
          column[n].shader = shaders + count;

          const float3 bright = get_bright (&column[n], is_encoded);

          sum += get_overlap (down, top + n) * bright;
          while (row < STRIP_ROWS && down.s1 <= top + n + 1)
            {
              sums[row++][get_local_id (0)] = (float4) (sum, 0.0f);
              down = get_range (start.y, step, first + row, input_size.y);
              sum = get_overlap (down, top + n) * bright;
            }
        }
    }
}

/* The mean bright light under each texel, after the steps of the run; the shader that follows them
 * is its own. A group makes @span × STRIP_ROWS texels. First each work-item sums a column of
 * pixels, so that neighbours read neighbours, and then the columns are summed across in local
 * memory. */
INLINE void
gather (IMAGES, local Row *sums, GRID, RUN)
{
  const int item = get_local_id (0), items = get_local_size (0);
  const int2 corner = (int2) (get_group_id (0) * span, get_group_id (1) * STRIP_ROWS);
  const float end = get_range (start.x, step, corner.x + span - 1, input_size.x).s1;
  const int first = get_range (start.x, step, corner.x, input_size.x).s0;
  int left = first;

  /* This goes round again only where one texel is wider than the group. Its total so far then waits
   * in the spare column. */
  do
    {
      sum_column (sums, input, left + item, PASS_GRID, PASS_RUN);
      barrier (CLK_LOCAL_MEM_FENCE);
      for (int i = item; i < span * STRIP_ROWS; i += items)
        {
          const int2 at = corner + (int2) (i / STRIP_ROWS, i % STRIP_ROWS);
          const float2 across = get_range (start.x, step, at.x, input_size.x);
          const float2 down = get_range (start.y, step, at.y, input_size.y);
          const float covered = (across.s1 - across.s0) * (down.s1 - down.s0);
          local float4 *row = sums[i % STRIP_ROWS];
          float3 total = left > first ? row[WIDEST_GROUP].xyz : (float3) 0.0f;

          for (int x = max ((int) across.s0, left); x < across.s1 && x < left + items; x++)
            total += get_overlap (across, x) * row[x - left].xyz;
          if (left + items < end)
            row[WIDEST_GROUP] = (float4) (total, 0.0f);
          else if (at.x < size.x && at.y < size.y)
            write_imagef (output, at, (float4) (total, covered) * (1.0f / (step * step)));
        }
      barrier (CLK_LOCAL_MEM_FENCE);
      left += items;
    }
  while (left < end);
}

kernel void
glow_gather (IMAGES, GRID, KERNEL_RUN)
{
  local Row sums[STRIP_ROWS];

  gather (input, output, size, sums, PASS_GRID, PASS_RUN);
}

/* Without steps before it, it needs far fewer registers. */
kernel void
glow_gather_first (IMAGES, GRID, KERNEL_RUN)
{
  local Row sums[STRIP_ROWS];

  gather (input, output, size, sums, PASS_GRID, frame, shaders, 0, table, glow_0, glow_1, glow_2);
}
