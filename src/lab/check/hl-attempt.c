/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-attempt.h"

#include <math.h>

/* How far a right program's sum may lie from the exact one before it is rounded. */
#define SUM_SLACK 1.5F

static const HlStencil single_tap = { 0, 0, 1, 1, { 1 } };

typedef struct
{
  int x, y, channel;
} Byte;

HlAttempt
hl_attempt_new (const HlTask *task, const HlImage *source, double threshold)
{
  gboolean flips = task->kind == HL_TASK_FLIP;
  HlAttempt self = {
    .kind = task->kind,
    .source = source,
    .input = source,
    .mirror_x = flips && task->across,
    .mirror_y = flips && task->down,
    .gain = 1,
    .weights = { 0.299F, 0.587F, 0.114F },
    .threshold = threshold,
  };

  hl_attempt_set_passes (&self, !flips && task->across, !flips && task->down);
  return self;
}

void
hl_attempt_set_passes (HlAttempt *self, int across, int down)
{
  self->across = across;
  self->down = down;
  self->taps = hl_stencil_of_passes (across, down);
}

/* Changes @byte to the one that is fetched in its place. FALSE if that is padding, or lies past
 * the end. */
static gboolean
trace_shear (const HlShear *shear, const HlImage *image, Byte *byte)
{
  gint64 row = shear->top_first ? byte->y : image->height - 1 - byte->y;
  gint64 offset =
      row * shear->fetched + 3 * byte->x + (shear->red_first ? byte->channel : 2 - byte->channel);
  int column = (int) (offset % shear->stored);

  if (!shear->rolls)
    row = offset / shear->stored;
  byte->x = column / 3;
  byte->y = (int) (shear->top_first ? row : image->height - 1 - row);
  byte->channel = shear->red_first ? column % 3 : 2 - column % 3;
  return byte->x < image->width && row < image->height;
}

static gboolean
load_sheared (const HlShear *shear, const HlImage *image, int x, int y, HlLevels *levels)
{
  gboolean known = TRUE;

  *levels = (HlLevels){ 0, 0, 0, 255 };
  for (int c = 0; c < 3; c++)
    {
      Byte byte = { x, y, c };

      if (trace_shear (shear, image, &byte))
        (*levels)[c] = hl_levels_at (image, byte.x, byte.y)[byte.channel];
      else
        known = FALSE;
    }
  return known;
}

/* Adds one row of taps, whose first lies on (@x, @y), to @sum. */
static void
apply_row (HlPrediction *sum,
           const float *weights,
           int count,
           const HlImage *image,
           const HlShear *shear,
           int x,
           int y)
{
  int row = CLAMP (y, 0, image->height - 1);

  if (shear->stored == 0 && row == y && x >= 0 && x + count <= image->width)
    {
      HlLevels colour = { 0 };

      for (int i = 0; i < count; i++)
        colour += weights[i] * hl_levels_at (image, x + i, y);
      sum->colour += colour;
      return;
    }

  for (int i = 0; i < count; i++)
    {
      int column = CLAMP (x + i, 0, image->width - 1);
      HlLevels levels = hl_levels_at (image, column, row);
      gboolean known = shear->stored == 0 || load_sheared (shear, image, column, row, &levels);

      sum->colour += weights[i] * levels;
      if (!known || column != x + i || row != y)
        {
          sum->outer += weights[i] * levels;
          sum->outside += fabsf (weights[i]);
        }
    }
}

/* A row of taps is a first pass, times its weight in the second; @ceiling is where that is clamped,
 * or 0. */
static HlPrediction
apply_taps (const HlStencil *taps,
            float ceiling,
            const HlImage *image,
            const HlShear *shear,
            int x,
            int y)
{
  HlPrediction result = { 0 };

  for (int v = 0; v < taps->height; v++)
    {
      const float *weights = taps->weights + (gsize) v * (gsize) taps->width;
      HlLevels limit = result.colour;

      apply_row (&result, weights, taps->width, image, shear, x + taps->left, y + taps->top + v);
      if (ceiling > 0)
        {
          for (int u = 0; u < taps->width; u++)
            limit += ceiling * weights[u];
          for (int c = 0; c < 3; c++)
            result.colour[c] = MIN (result.colour[c], limit[c]);
        }
    }
  return result;
}

/* The kernel's pixel, before it is saved. */
static HlPrediction
run_kernel (const HlAttempt *self, const HlImage *image, const HlStencil *taps, int x, int y)
{
  HlPrediction result;

  x = self->mirror_x ? image->width - 1 - x : x;
  y = self->mirror_y ? image->height - 1 - y : y;
  if (taps != &single_tap)
    {
      x += self->dx;
      y += self->dy;
    }
  result = apply_taps (taps, taps == &single_tap ? 0 : self->ceiling, image, &self->loading, x, y);

  if (self->kind == HL_TASK_GREY || self->kind == HL_TASK_BRIGHT)
    {
      HlLevels parts = result.colour * self->weights;
      float grey = parts[0] + parts[1] + parts[2];
      float alpha = result.colour[3];

      result.luminance += alpha > 0 ? grey * 255 / alpha : 0;
      if (self->kind == HL_TASK_GREY || self->grey_glow)
        result.colour = (HlLevels){ grey, grey, grey, alpha };
    }
  if (self->swaps_channels)
    {
      HlLevels c = result.colour;
      HlLevels o = result.outer;

      result.colour = (HlLevels){ c[2], c[1], c[0], c[3] };
      result.outer = (HlLevels){ o[2], o[1], o[0], o[3] };
    }
  return result;
}

static HlPrediction
run_and_save (const HlAttempt *self, const HlImage *image, const HlStencil *taps, int x, int y)
{
  HlPrediction result = { .colour = { 0, 0, 0, 255 } };

  if (self->saving.stored == 0)
    return run_kernel (self, image, taps, x, y);

  for (int c = 0; c < 3; c++)
    {
      Byte byte = { x, y, c };
      HlPrediction origin = { .outside = 1 };

      if (trace_shear (&self->saving, image, &byte))
        origin = run_kernel (self, image, taps, byte.x, byte.y);
      result.colour[c] = origin.colour[byte.channel];
      result.luminance[c] = origin.luminance[byte.channel];
      result.outside = MAX (result.outside, origin.outside);
    }
  return result;
}

HlPrediction
hl_attempt_mix (const HlAttempt *self, int x, int y)
{
  if (self->input_in_place)
    return apply_taps (&self->taps, 0, self->input, &(HlShear){ 0 }, x + self->dx, y + self->dy);
  return run_and_save (self, self->input, &self->taps, x, y);
}

static HlPrediction
read_base (const HlAttempt *self, int x, int y)
{
  /* A kernel that only adds reads both of its images with one sampler, at one position. */
  return run_and_save (self, self->source, hl_attempt_blurs (self) ? &single_tap : &self->taps, x,
                       y);
}

HlLevels
hl_attempt_get_base (const HlAttempt *self, int x, int y)
{
  return self->kind == HL_TASK_SUM ? read_base (self, x, y).colour : (HlLevels){ 0 };
}

static void
apply_threshold (const HlAttempt *self, HlPrediction *prediction, HlLevels seen)
{
  for (int c = 0; c < 3; c++)
    {
      double excess = prediction->luminance[c] - self->threshold;

      /* The luminance is a float, and may lie a hair beyond the slack where the exact one is on
       * it. */
      if (fabs (excess) <= HL_THRESHOLD_SLACK + 1e-4 ? hl_levels_peak (seen) == 0 : excess < 0)
        prediction->colour[c] = 0;
    }
}

static HlLevels
store (HlOverflow overflow, HlLevels sum, HlLevels seen)
{
  float peak = hl_levels_peak (sum);
  gboolean seen_white = seen[0] + seen[1] + seen[2] == 3 * 255;

  if (overflow == HL_OVERFLOW_WHITENS && peak > 255 + (seen_white ? -SUM_SLACK : SUM_SLACK))
    return (HlLevels){ 255, 255, 255, 255 };
  for (int c = 0; c < 3; c++)
    {
      if (overflow == HL_OVERFLOW_WRAPS)
        sum[c] -= 256 * floorf ((sum[c] + 0.5F + (seen[c] < 128 ? SUM_SLACK : -SUM_SLACK)) / 256);
      sum[c] = CLAMP (sum[c], 0, 255);
    }
  return sum;
}

HlPrediction
hl_attempt_predict (const HlAttempt *self, int x, int y, HlLevels seen)
{
  HlPrediction result = hl_attempt_mix (self, x, y);
  float opacity = 1;

  result.colour *= self->gain;
  result.outer *= self->gain;
  result.outside *= self->gain;
  if (self->kind == HL_TASK_BRIGHT)
    apply_threshold (self, &result, seen);
  else if (self->kind == HL_TASK_SUM)
    {
      HlPrediction base = read_base (self, x, y);

      opacity = base.colour[3] / 255;
      if (opacity > 0)
        result.colour += base.colour / opacity;
      result.outside += base.outside;
    }
  result.colour = store (self->overflow, result.colour, seen) * opacity;
  return result;
}
