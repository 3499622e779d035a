/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A run of photo steps in one kernel. A piece of a row is decoded once, goes through each step
 * while it lies in the first cache, and is encoded once. The steps are the textbook's own
 * functions, on sixteen pixels at a time. Which of them run is a list from the host, so one program
 * serves every recipe.
 *
 * The glow's 1024-texel grid is never made: the host folds it into tables that go from the picture
 * to octave 1, and back.
 *
 * The host defines SHADERS, with a SHADER (number, function) for each step that there is; the
 * length of a piece, STRIP; and the rows of a task, BAND of the picture or GATHER_BAND of the
 * grid. */

#include "reals.cl"
#include "resample.cl"

#define FUSED
#define KERNEL(step)
#include "../../textbook/photo/prelude.cl"
#include "../../textbook/photo/*.cl"

#define RUNS (STRIP / LANES)
#define RING_ROWS 4
#define MAX_GLOWS 3

/* The arguments that say what to do with the input, and then the same as one value. */
#define RUN_ARGUMENTS                                                                              \
  global const Frame *frame, global const Shader *shaders, int count, global const float4 *table,  \
      global const float16 *glow_0, global const float16 *glow_1, global const float16 *glow_2,    \
      int glow_width, global const float *glow_across, int glow_across_width,                      \
      global const float *glow_down, int glow_down_width
#define RUN                                                                                        \
  {                                                                                                \
    frame, shaders, count, table, { glow_0, glow_1, glow_2 }, glow_width, glow_across,             \
        glow_across_width, glow_down, glow_down_width                                              \
  }

typedef struct
{
  global const Frame *frame;
  global const Shader *shaders;
  int count;
  global const float4 *table;
  global const float16 *glows[MAX_GLOWS];
  int glow_width;
  global const float *across;
  int across_width;
  global const float *down;
  int down_width;
} Run;

/* A piece of a row. For each glow, a ring keeps the last rows of its octave, widened to pixels. */
typedef struct
{
  Real c[RUNS][4], glow[RUNS][3];
  Real rings[MAX_GLOWS][RING_ROWS][RUNS][4];
  int widened[MAX_GLOWS];
  int left, runs, y, width;
  bool is_encoded;
} Strip;

#define EACH_RUN(strip) for (int run = 0; run < (strip)->runs; run++)

INLINE void
start_strip (Strip *strip, int left, int right, int width)
{
  strip->left = left;
  strip->runs = count_parts (right - left, LANES);
  strip->width = width;
  UNROLL (i, MAX_GLOWS, strip->widened[i] = 0)
}

/* The limit keeps every step's light finite. */
INLINE void
load_floats (Real *to, global const float4 *row, int x, int width)
{
  float16 quads[4];

  if (USUALLY (x + LANES <= width))
    UNROLL (i, 4, quads[i] = as_float16 (LOAD ((global const uint *) (row + x + 4 * i))))
  else
    UNROLL (i, 4,
            quads[i] = get_four (row, as_uint4 (LESSER (x + 4 * i + LANE_NUMBERS.s0123,
                                                        (int4) (width - 1)))))
  part_channels (to, quads[0], quads[1], quads[2], quads[3]);
  UNROLL (c, 3, to[c] = LESSER (to[c], (Real) 1e4f); to[c] = GREATER (to[c], (Real) -1e4f))
}

INLINE bool
is_srgb (Curve curve)
{
  return curve.gamma == 2.4f && curve.knee == 0.04045f;
}

INLINE void
load_bytes (Strip *strip, global const uint *row, bool as_srgb_light)
{
  EACH_RUN (strip)
    {
      const uint16 pixels = load_pixels (row, strip->left + run * LANES, strip->width);

      PREFETCH (row + 2 * strip->width + strip->left + run * LANES);
      UNROLL (c, 4, {
        const Real value = get_channel (pixels, c) * (1.0f / 255.0f);

        strip->c[run][c] = as_srgb_light && c < 3 ? decode_srgb_byte (value) : value;
      })
    }
  strip->is_encoded = !as_srgb_light;
}

static void
load_strip (Strip *strip, const Run *self, global const uint *input, int has_floats, int y)
{
  const long row = (long) y * strip->width;

  strip->y = y;
  strip->is_encoded = true;
  if (has_floats)
    EACH_RUN (strip)
      load_floats (strip->c[run], (global const float4 *) input + row, strip->left + run * LANES,
                   strip->width);
  else if (self->count > 0 && !self->shaders->is_encoded && is_srgb (self->frame->curve))
    load_bytes (strip, input + row, true);
  else
    load_bytes (strip, input + row, false);
}

static void
set_encoded (Strip *strip, Curve curve, bool is_encoded)
{
  if (is_encoded && !strip->is_encoded)
    EACH_RUN (strip)
      UNROLL (c, 3, strip->c[run][c] = encode (curve, strip->c[run][c]))
  else if (!is_encoded && strip->is_encoded)
    EACH_RUN (strip)
      UNROLL (c, 3, strip->c[run][c] = decode (curve, strip->c[run][c]))
  strip->is_encoded = is_encoded;
}

static void
widen (Strip *strip, const Run *self, int glow, int row)
{
  global const float16 *texels = self->glows[glow] + row * self->glow_width / 4;

  EACH_RUN (strip)
    {
      float16 quads[4];

      UNROLL (k, 4,
              quads[k] = gather_quad (texels, self->across, self->across_width,
                                      strip->left + run * LANES + 4 * k, strip->width))
      part_channels (strip->rings[glow][row % RING_ROWS][run], quads[0], quads[1], quads[2],
                     quads[3]);
    }
}

/* The fourth channel is coverage, as in the textbook's read_glow(). */
static void
load_glow (Strip *strip, const Run *self, int glow)
{
  global const float *entry = get_entry (self->down, self->down_width, strip->y);
  const int first = entry[0];
  Real (*rows[RING_ROWS])[4];
  float weights[RING_ROWS];

  for (int row = GREATER (strip->widened[glow], first); row < first + self->down_width; row++)
    widen (strip, self, glow, row);
  strip->widened[glow] = first + self->down_width;

  UNROLL (k, RING_ROWS,
          rows[k] = strip->rings[glow][(first + LESSER (k, self->down_width - 1)) % RING_ROWS];
          weights[k] = k < self->down_width ? entry[1 + k] : 0.0f)
  EACH_RUN (strip)
    {
      Real sums[4] = { 0.0f, 0.0f, 0.0f, 0.0f };

      UNROLL (k, RING_ROWS, UNROLL (c, 4, sums[c] += weights[k] * rows[k][run][c]))
      sums[3] = 1.0f / sums[3];
      UNROLL (c, 3, strip->glow[run][c] = sums[c] * sums[3])
    }
}

INLINE Pixel
get_pixel (const Strip *strip, const Run *self, global const Shader *shader, int run)
{
  const float x = self->frame->left + 0.5f + (strip->left + run * LANES);

  return (Pixel){
    { strip->c[run][0], strip->c[run][1], strip->c[run][2] },
    strip->c[run][3],
    x + CONVERT (float16, LANE_NUMBERS),
    self->frame->top + 0.5f + strip->y,
    { strip->glow[run][0], strip->glow[run][1], strip->glow[run][2] },
    self->frame,
    shader,
    self->table,
  };
}

#define SHADER(number, function)                                                                   \
  case number:                                                                                     \
    EACH_RUN (strip)                                                                               \
      {                                                                                            \
        Pixel p = get_pixel (strip, self, shader, run);                                            \
                                                                                                   \
        function (&p, (global const void *) shader->values);                                       \
        UNROLL (c, 3, strip->c[run][c] = p.c[c])                                                   \
        strip->c[run][3] = p.alpha;                                                                \
      }                                                                                            \
    break;

static void
shade (Strip *restrict strip, const Run *restrict self)
{
  for (global const Shader *shader = self->shaders; shader < self->shaders + self->count; shader++)
    {
      set_encoded (strip, self->frame->curve, shader->is_encoded != 0);
      if (shader->glow >= 0)
        load_glow (strip, self, shader->glow);
      switch ((int) shader->which)
        {
          SHADERS
        }
    }
}

INLINE void
store_floats (const Strip *strip, global float4 *row)
{
  EACH_RUN (strip)
    {
      const int x = strip->left + run * LANES;
      float16 quads[4];

      join_channels (quads, strip->c[run][0], strip->c[run][1], strip->c[run][2], strip->c[run][3]);
      UNROLL (i, 4,
              store_pixels ((global uint *) row, 4 * x + LANES * i, 4 * strip->width,
                            as_uint16 (quads[i])))
    }
}

INLINE void
store_bytes (const Strip *strip,
             global const Frame *frame,
             global uint *output,
             int2 size,
             bool is_srgb_light)
{
  global const float *d = frame->dither + strip->y % 4 * 4;
  const Real rounding = ((float4) (d[0], d[1], d[2], d[3])).s0123012301230123 + 0.5f;

  EACH_RUN (strip)
    {
      uint16 pixels = TO_BITS (255.0f * strip->c[run][3] + 0.5f) << 24;

      UNROLL (c, 3, {
        const Real clipped = saturate (strip->c[run][c]);
        const Real value = is_srgb_light ? encode_srgb_byte (clipped) : clipped;

        pixels |= TO_BITS (255.0f * value + rounding) << 8 * c;
      })
      prefetch_output (output, size, strip->left + run * LANES, strip->y + 1);
      put_pixels (output, size, strip->left + run * LANES, strip->y, pixels);
    }
}

kernel void
photo_steps (BUFFERS, int has_floats, int rounds, RUN_ARGUMENTS)
{
  const int2 size = input_size;
  const int strips = count_parts (size.x, STRIP);
  const Run self = RUN;
  Strip strip;

  FOR_OWN_TASKS (task, strips * count_parts (size.y, BAND))
    {
      const int left = task % strips * STRIP, top = task / strips * BAND;

      start_strip (&strip, left, LESSER (left + STRIP, size.x), size.x);
      for (int y = top; y < LESSER (top + BAND, size.y); y++)
        {
          load_strip (&strip, &self, input, has_floats, y);
          shade (&strip, &self);
          if (rounds && !strip.is_encoded && is_srgb (frame->curve))
            {
              store_bytes (&strip, frame, output, size, true);
              continue;
            }
          set_encoded (&strip, frame->curve, true);
          if (rounds)
            store_bytes (&strip, frame, output, size, false);
          else
            store_floats (&strip, (global float4 *) output + (long) y * size.x);
        }
    }
}

/* Leaves each run's bright light in `glow`, and returns a bit for each run that has any. Most of a
 * photo has none, and that is known before a pixel is decoded. */
INLINE uint
keep_bright (Strip *strip, const Run *self, int has_floats)
{
  global const Shader *shader = self->shaders + self->count;
  const Curve curve = self->frame->curve;
  const Real start = -shader->ramp[0] / shader->ramp[1];
  const Real least = strip->is_encoded ? start : decode (curve, start);
  const bool is_quick = !has_floats && self->count == 0 && is_srgb (curve);
  uint lit = 0;

  EACH_RUN (strip)
    {
      const Pixel p = get_pixel (strip, self, shader, run);
      const Real peak = get_peak (p.c);

      if (!is_any_positive (peak - least))
        continue;

      const Real share = get_bright_share (&p, strip->is_encoded ? peak : encode (curve, peak));

      EACH_CHANNEL (const Real light = is_quick            ? decode_srgb_byte (p.c[i])
                                       : strip->is_encoded ? decode (curve, p.c[i])
                                                           : p.c[i];
                    strip->glow[run][i] = share * GREATER (light, (Real) 0))
      lit |= 1 << run;
    }
  return lit;
}

INLINE float
sum_weights (global const float *entry, int taps)
{
  float sum = 0.0f;

  for (int k = 1; k <= taps; k++)
    sum += entry[k];
  return sum;
}

/* The sums down the columns of a strip for one row of texels. Only the runs in `lit` are set. */
typedef struct
{
  Real c[RUNS][3];
  uint lit;
} Sums;

INLINE void
add_bright (Sums *sums, const Strip *strip, uint lit, float weight)
{
  EACH_RUN (strip)
    if (lit >> run & 1)
      UNROLL (c, 3,
              sums->c[run][c] = weight * strip->glow[run][c]
                                + (sums->lit >> run & 1 ? sums->c[run][c] : (Real) 0))
  sums->lit |= lit;
}

/* Adds those sums up across, into @count texels. Coverage is that across times that down. */
INLINE void
store_texels (const Sums *sums,
              const Strip *strip,
              global const float *across,
              int taps,
              const float *coverages,
              float coverage,
              global float4 *texels,
              int count)
{
  float16 columns[4 * RUNS];

  EACH_RUN (strip)
    if (sums->lit >> run & 1)
      join_channels (columns + 4 * run, sums->c[run][0], sums->c[run][1], sums->c[run][2], 0.0f);
    else if (sums->lit != 0)
      UNROLL (i, 4, columns[4 * run + i] = 0.0f)

  for (int x = 0; x < count; x++)
    {
      global const float *entry = get_entry (across, taps, x);
      const int start = (int) entry[0] - strip->left;
      const uint touched = (2u << (start + taps - 1) / LANES) - (1u << start / LANES);
      float4 sum = 0.0f;

      if (sums->lit & touched)
        for (int k = 0; k < taps; k++)
          sum += entry[1 + k] * ((const float4 *) columns)[start + k];
      texels[x] = (float4) (sum.xyz, coverage * coverages[x]);
    }
}

/* The bright light on the grid, with the steps before it fused in; the shader after them is its
 * own. A task is GATHER_BAND rows of as many @columns of texels as one strip covers. */
kernel void
glow_gather (global const uint *restrict input,
             int2 input_size,
             global float4 *restrict output,
             int2 output_size,
             int has_floats,
             TAPS,
             int columns,
             RUN_ARGUMENTS)
{
  const int strips = count_parts (output_size.x, columns);
  const Run self = RUN;
  Sums sums[GATHER_BAND];
  float coverages[STRIP];
  Strip strip;

  FOR_OWN_TASKS (task, strips * count_parts (output_size.y, GATHER_BAND))
    {
      const int first = task % strips * columns, end = LESSER (first + columns, output_size.x);
      const int top = task / strips * GATHER_BAND;
      const int rows = LESSER (GATHER_BAND, output_size.y - top);
      global const float *entries = get_entry (down, down_width, top);

      start_strip (&strip, *get_entry (across, across_width, first),
                   *get_entry (across, across_width, end - 1) + across_width, input_size.x);
      for (int row = 0; row < rows; row++)
        sums[row].lit = 0;

      for (int y = *entries; y < *get_entry (entries, down_width, rows - 1) + down_width; y++)
        {
          load_strip (&strip, &self, input, has_floats, y);
          shade (&strip, &self);

          const uint lit = keep_bright (&strip, &self, has_floats);

          for (int row = 0; lit != 0 && row < rows; row++)
            {
              global const float *entry = get_entry (entries, down_width, row);
              const int k = y - (int) *entry;

              if (k >= 0 && k < down_width && entry[1 + k] > 0.0f)
                add_bright (&sums[row], &strip, lit, entry[1 + k]);
            }
        }

      for (int x = first; x < end; x++)
        coverages[x - first] = sum_weights (get_entry (across, across_width, x), across_width);
      for (int row = 0; row < rows; row++)
        store_texels (&sums[row], &strip, across + first * (across_width + 1), across_width,
                      coverages, sum_weights (get_entry (entries, down_width, row), down_width),
                      output + (top + row) * output_size.x + first, end - first);
    }
}
