/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A run of photo steps in one kernel, so that a pixel is read, decoded, encoded and written once.
 * The steps are the textbook's own functions. Which of them run is a list from the host, the same
 * for every work-item, so one program serves every recipe. A work-item takes a column of pixels
 * through each step, and so fetches that step's values once for all of them.
 *
 * The host defines SHADERS, with a SHADER (number, function) for each step that there is, and the
 * WIDEST_GROUP. */

#define FUSED
#define FUNCTION INLINE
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
      if (is_encoded && !shader->is_encoded)
        EACH_PIXEL (decode_pixel (p))
      else if (!is_encoded && shader->is_encoded)
        EACH_PIXEL (encode_pixel (p))
      is_encoded = shader->is_encoded != 0;

      if (shader->glow == 0)
        EACH_PIXEL (read_glow (p, glow_0))
      else if (shader->glow == 1)
        EACH_PIXEL (read_glow (p, glow_1))
      else if (shader->glow == 2)
        EACH_PIXEL (read_glow (p, glow_2))
      else
        EACH_PIXEL (p->glow[0] = p->glow[1] = p->glow[2] = 0.0f)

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
INLINE void
add_bright (float3 *sum, Pixel *p, bool is_encoded, float weight)
{
  const float peak = get_peak (p->c);
  const float share = get_bright_share (p, is_encoded ? peak : encode (p->frame->curve, peak));

  if (weight * share <= 0.0f)
    return;
  if (is_encoded)
    decode_pixel (p);
  *sum += weight * share * fmax ((float3) (p->c[0], p->c[1], p->c[2]), 0.0f);
}

#define GRID int2 input_size, float2 start, float step, int span

/* The pixels under texel number @index, along one axis. */
INLINE float2
get_range (float start, float step, int index, int pixels)
{
  return clamp (start + index * step + (float2) (0.0f, step), 0.0f, (float) pixels);
}

/* The mean bright light under each texel, after the steps of the run; the shader that follows them
 * is its own. A group makes @span texels of a row. First each work-item sums a column of pixels, so
 * that neighbours read neighbours, and then the columns are summed across in local memory. */
INLINE void
gather (IMAGES, local float4 *columns, GRID, RUN)
{
  const int item = get_local_id (0), items = get_local_size (0);
  const int2 texel = (int2) (get_group_id (0) * span + item, get_group_id (1));
  const int first = get_range (start.x, step, texel.x - item, input_size.x).s0;
  const float end = get_range (start.x, step, texel.x - item + span - 1, input_size.x).s1;
  const float2 across = get_range (start.x, step, texel.x, input_size.x);
  const float2 down = get_range (start.y, step, texel.y, input_size.y);
  const bool has_texel = item < span && texel.x < size.x;
  float3 total = 0.0f;

  /* This goes round again only where one texel is wider than the group. */
  for (int left = first; left < end; left += items)
    {
      float3 sum = 0.0f;

      for (int top = down.s0; top < down.s1; top += COLUMN)
        {
          Pixel column[COLUMN];

          EACH_PIXEL (p->frame = frame; read_pixel (p, input, (int2) (left + item, top + n)))

          const bool is_encoded = shade (column, PASS_RUN);

          EACH_PIXEL (p->shader = shaders + count;
                      add_bright (&sum, p, is_encoded, get_overlap (down, top + n)))
        }
      columns[item] = (float4) (sum, 0.0f);
      barrier (CLK_LOCAL_MEM_FENCE);
      for (int x = max ((int) across.s0, left); has_texel && x < across.s1 && x < left + items; x++)
        total += get_overlap (across, x) * columns[x - left].xyz;
      barrier (CLK_LOCAL_MEM_FENCE);
    }
  if (has_texel)
    write_imagef (output, texel,
                  (float4) (total, (across.s1 - across.s0) * (down.s1 - down.s0)) / (step * step));
}

kernel void
glow_gather (IMAGES, GRID, KERNEL_RUN)
{
  local float4 columns[WIDEST_GROUP];

  gather (input, output, size, columns, input_size, start, step, span, PASS_RUN);
}

/* Without steps before it, it needs far fewer registers. */
kernel void
glow_gather_first (IMAGES, GRID, KERNEL_RUN)
{
  local float4 columns[WIDEST_GROUP];

  gather (input, output, size, columns, input_size, start, step, span, frame, shaders, 0, table,
          glow_0, glow_1, glow_2);
}
