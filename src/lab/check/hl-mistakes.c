/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-mistakes.h"

/* How far off a stride is tried: by any number of bytes, and further by whole pixels. */
#define MAX_DRIFT_BYTES 12
#define MAX_DRIFT_PIXELS 16

/* A kind of mistake. `make` makes it in one of its forms, and returns the causes that this amounts
 * to, or 0 if that form is no mistake in this attempt. */
typedef struct
{
  guint causes;
  int n_forms;
  guint (*make) (HlAttempt *attempt, int form);
} Mistake;

static gboolean
uses_luminance (const HlAttempt *attempt)
{
  return attempt->kind == HL_TASK_GREY || attempt->kind == HL_TASK_BRIGHT;
}

static guint
change_weights (HlAttempt *attempt, int form)
{
  static const struct
  {
    HlLevels weights;
    guint causes;
  } forms[] = {
    { { 0.114F, 0.587F, 0.299F }, HL_CAUSE_RED_BLUE_SWAPPED },
    { { 1 / 3.0F, 1 / 3.0F, 1 / 3.0F }, HL_CAUSE_WRONG_WEIGHTS },
    { { 0.2126F, 0.7152F, 0.0722F }, HL_CAUSE_WRONG_WEIGHTS },
    { { 0.21F, 0.72F, 0.07F }, HL_CAUSE_WRONG_WEIGHTS },
    { { 0.21F, 0.71F, 0.07F }, HL_CAUSE_WRONG_WEIGHTS },
    { { 0.0722F, 0.7152F, 0.2126F }, HL_CAUSE_WRONG_WEIGHTS | HL_CAUSE_RED_BLUE_SWAPPED },
    { { 0.07F, 0.72F, 0.21F }, HL_CAUSE_WRONG_WEIGHTS | HL_CAUSE_RED_BLUE_SWAPPED },
    { { 0.07F, 0.71F, 0.21F }, HL_CAUSE_WRONG_WEIGHTS | HL_CAUSE_RED_BLUE_SWAPPED },
  };

  attempt->weights = forms[form].weights;
  return uses_luminance (attempt) ? forms[form].causes : 0;
}

static guint
make_glow_grey (HlAttempt *attempt, int form)
{
  attempt->grey_glow = TRUE;
  return attempt->kind == HL_TASK_BRIGHT ? HL_CAUSE_GREY_GLOW : 0;
}

static guint
scale_threshold (HlAttempt *attempt, int form)
{
  /* The last is a division in integers. */
  static const double factors[] = { 255, 1 / 255.0, 0 };

  attempt->threshold *= factors[form];
  return attempt->kind == HL_TASK_BRIGHT && !attempt->fits_threshold ? HL_CAUSE_THRESHOLD_SCALE : 0;
}

static guint
swap_channels (HlAttempt *attempt, int form)
{
  attempt->swaps_channels = TRUE;
  return attempt->kind == HL_TASK_GREY || attempt->grey_glow ? 0 : HL_CAUSE_RED_BLUE_SWAPPED;
}

static guint
turn_over (HlAttempt *attempt, int form)
{
  attempt->mirror_x ^= form != 0;
  attempt->mirror_y ^= form != 1;
  return form == 0 || attempt->kind == HL_TASK_FLIP ? HL_CAUSE_UPSIDE_DOWN : 0;
}

static guint
lose_pass (HlAttempt *attempt, int form)
{
  static const int passes[][2] = { { 1, 0 }, { 0, 1 }, { 2, 0 }, { 0, 2 }, { 0, 0 } };
  int across = passes[form][0];
  int down = passes[form][1];
  int wanted = attempt->across + attempt->down;

  /* No pass at all is one too few only where the input has had the first. */
  if ((across + down == 0 ? attempt->across > 0 || wanted == 0 : across + down > wanted)
      || (across == attempt->across && down == attempt->down))
    return 0;
  hl_attempt_set_passes (attempt, across, down);
  return HL_CAUSE_ONE_PASS;
}

/* The first four forms filter one pass, the others both. */
static guint
filter_linearly (HlAttempt *attempt, int form)
{
  int times = 1 + form / 4;

  if (times == 2 && attempt->across + attempt->down < 2)
    return 0;
  for (int i = 0; i < times; i++)
    attempt->taps =
        hl_stencil_add_linear_sampler (&attempt->taps, form & 1 ? 1 : -1, form & 2 ? 1 : -1);
  return HL_CAUSE_LINEAR_SAMPLER;
}

static guint
shift (HlAttempt *attempt, int form)
{
  int distance;

  attempt->dx = form % 7 - 3;
  attempt->dy = form / 7 - 3;
  distance = MAX (ABS (attempt->dx), ABS (attempt->dy));
  return distance == 1 || (distance > 1 && hl_attempt_blurs (attempt)) ? HL_CAUSE_SHIFTED : 0;
}

static guint
overflow (HlAttempt *attempt, int form)
{
  attempt->overflow = form == 0 ? HL_OVERFLOW_WRAPS : HL_OVERFLOW_WHITENS;
  return attempt->kind == HL_TASK_SUM || attempt->causes & HL_CAUSE_GAIN ? HL_CAUSE_OVERFLOW : 0;
}

/* One that changes the taps comes after one that replaces them. */
static const Mistake mistakes[] = {
  { HL_CAUSE_RED_BLUE_SWAPPED | HL_CAUSE_WRONG_WEIGHTS, 8, change_weights },
  { HL_CAUSE_GREY_GLOW, 1, make_glow_grey },
  { HL_CAUSE_THRESHOLD_SCALE, 3, scale_threshold },
  { HL_CAUSE_RED_BLUE_SWAPPED, 1, swap_channels },
  { HL_CAUSE_UPSIDE_DOWN, 3, turn_over },
  { HL_CAUSE_ONE_PASS, 5, lose_pass },
  { HL_CAUSE_LINEAR_SAMPLER, 8, filter_linearly },
  { HL_CAUSE_SHIFTED, 7 * 7, shift },
  { HL_CAUSE_OVERFLOW, 2, overflow },
};

static void
combine (const HlAttempt *start, guint first, guint causes, HlAttemptVisitor visit, gpointer data)
{
  if (!visit (start, data))
    return;
  for (guint i = first; i < G_N_ELEMENTS (mistakes); i++)
    for (int form = 0; form < mistakes[i].n_forms && mistakes[i].causes & causes; form++)
      {
        HlAttempt attempt = *start;
        guint made = mistakes[i].make (&attempt, form);

        attempt.causes |= made;
        if (made != 0)
          combine (&attempt, i + 1, causes, visit, data);
      }
}

void
hl_mistakes_combine (const HlAttempt *start, guint causes, HlAttemptVisitor visit, gpointer data)
{
  combine (start, 0, causes, visit, data);
}

/* A loader that takes rows of @right bytes for @wrong, a saver that does, and both. */
static void
confuse_strides (HlAttempt attempt, int right, int wrong, HlAttemptVisitor visit, gpointer data)
{
  int row = 3 * attempt.source->width;
  gboolean whole_pixels = right % 3 == 0 && wrong % 3 == 0;

  for (int form = 0; form < 8; form++)
    {
      HlShear loading = { right, wrong, form & 1, (form & 2) != 0, (form & 4) != 0 };
      HlShear saving = { wrong, right, loading.top_first, loading.red_first };

      if ((loading.red_first && whole_pixels) || (loading.rolls && right != row))
        continue;
      for (int where = 0; where < (wrong < row || loading.rolls ? 2 : 4); where++)
        {
          attempt.loading = where == 0 || where == 3 ? loading : (HlShear){ 0 };
          attempt.saving = where == 0 ? (HlShear){ 0 } : where == 1 ? loading : saving;
          visit (&attempt, data);
        }
    }
}

void
hl_mistakes_shear (const HlAttempt *start, HlAttemptVisitor visit, gpointer data)
{
  int row = 3 * start->source->width;
  int padded = (row + 3) / 4 * 4;
  HlAttempt attempt = *start;

  attempt.causes |= HL_CAUSE_SHEARED;
  for (int drift = -3 * MAX_DRIFT_PIXELS; drift <= 3 * MAX_DRIFT_PIXELS; drift++)
    {
      gboolean near = ABS (drift) <= MAX_DRIFT_BYTES;

      if (drift == 0 || row + drift <= 0)
        continue;
      if (near || drift % 3 == 0)
        confuse_strides (attempt, row, row + drift, visit, data);
      if (near && padded != row)
        confuse_strides (attempt, padded, padded + drift, visit, data);
    }
}
