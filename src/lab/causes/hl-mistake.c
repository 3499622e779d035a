/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-mistake.h"

/* A fitted weight, or a sum of them, that is off by less than this is noise. */
#define LEAST_WEIGHT 0.004F

/* The luminance's weights, given to two places, are off by less than this. */
#define ROUNDED_WEIGHT 0.007F

/* A filter's smaller weights say nothing about its shape. */
#define SIGNIFICANT_WEIGHT 0.01F

guint
hl_mistake_in_move (HlMove move, HlMove right)
{
  gboolean mirrors_only = move.transposed == right.transposed && move.angle == right.angle;
  gboolean is_flip = hl_move_turns (right) && !right.transposed && right.angle == 0;

  if (hl_move_same_way_up (move, right))
    return 0;
  return mirrors_only && (is_flip || move.mirror_x == right.mirror_x) ? HL_CAUSE_UPSIDE_DOWN
                                                                      : HL_CAUSE_TURNED;
}

guint
hl_mistake_in_weights (HlLevels weights, HlLevels right)
{
  float lean = (weights[0] - weights[2]) * (right[0] > right[2] ? 1 : -1);

  if (hl_levels_distance (weights, right) < ROUNDED_WEIGHT)
    return 0;
  if (hl_levels_distance (weights, hl_levels_swap_red_and_blue (right)) < 2 * ROUNDED_WEIGHT)
    return HL_CAUSE_RED_BLUE_SWAPPED;

  /* Every standard's luminance has most green and least blue. */
  return lean < -0.05F && weights[1] > 0.5F ? HL_CAUSE_WRONG_WEIGHTS | HL_CAUSE_RED_BLUE_SWAPPED
                                            : HL_CAUSE_WRONG_WEIGHTS;
}

guint
hl_mistake_in_mix (const HlModel *model, const HlModel *right)
{
  float distance = 0;

  if (hl_mix_is_grey (&model->mix) && hl_mix_is_grey (&right->mix))
    return hl_mistake_in_weights (model->mix.rows[1], right->mix.rows[1]);
  if (hl_mix_is_grey (&model->mix) && right->gate.place != HL_GATE_NONE)
    return HL_CAUSE_GREY_GLOW;
  for (int c = 0; c < 3; c++)
    distance = MAX (distance, hl_levels_distance (model->mix.rows[c], right->mix.rows[c]));
  return distance < 10 * LEAST_WEIGHT ? 0 : HL_CAUSE_WRONG_CHANNELS;
}

guint
hl_mistake_in_filter (const HlFilter *filter, const HlFilter *right)
{
  HlRect window = filter->window;
  int n_significant = 0, n_mistyped = 0, n_changed = 0;
  gboolean spills = FALSE;

  for (int i = 0; i < hl_filter_count (filter); i++)
    {
      int dx = window.x + i % window.width;
      int dy = window.y + i / window.width;
      float weight = hl_filter_get (right, dx, dy);
      gboolean changed = fabsf (filter->weights[i] - weight) > LEAST_WEIGHT;

      n_changed += changed;
      n_significant += fabsf (weight) > SIGNIFICANT_WEIGHT;
      n_mistyped += changed && fabsf (weight) > SIGNIFICANT_WEIGHT;
      spills |= changed && !hl_rect_contains (right->window, (HlRect){ dx, dy, 1, 1 });
    }

  /* In a wide filter, every weight is as small as noise. */
  if (n_changed == 0 && hl_filter_get (right, 0, 0) > 10 * LEAST_WEIGHT)
    return 0;

  /* A few typos in the table show as a sum that is off. */
  return !spills && 2 * n_mistyped < n_significant
                 && hl_mistake_in_gain (hl_filter_sum (filter), hl_filter_sum (right)) != 0
             ? HL_CAUSE_GAIN
             : HL_CAUSE_WRONG_FILTER;
}

guint
hl_mistake_in_gain (double gain, double right)
{
  return fabs (gain - right) > LEAST_WEIGHT ? HL_CAUSE_GAIN : 0;
}

guint
hl_mistake_in_gate (const HlGate *gate, const HlGate *right, gboolean is_free)
{
  guint causes = 0;

  if (gate->threshold < 0 || gate->threshold > 255)
    return HL_CAUSE_THRESHOLD_SCALE;
  if (gate->inverted != right->inverted)
    causes |= HL_CAUSE_THRESHOLD_INVERTED;
  if (!is_free && fabs (gate->threshold - right->threshold) > 3 * (gate->slack - right->slack))
    causes |= HL_CAUSE_WRONG_THRESHOLD;
  return causes | hl_mistake_in_weights (gate->weights, right->weights);
}
