/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-vary-levels.h"

#include "lab/causes/hl-fit-gate.h"
#include "lab/causes/hl-fit-levels.h"
#include "lab/causes/hl-mistake.h"

/* Each fit of a gate learns from the pixel that refuted the one before. */
#define MAX_GATE_FITS 24

/* Whether darker or fewer pixels have passed a gate is lost in the filter after it. */
#define LEAST_TELLING_LEVEL 16
#define LEAST_TELLING_PIXELS 10

#define N_HALF_LEVELS (2 * 255 + 1)

/* How far weights that are given to two places can move a luminance, in levels. */
#define ROUNDED_WEIGHTS_SLACK 1.0

static void
fit_gate (HlRanking *ranking,
          const HlStart *start,
          HlModel model,
          gboolean (*fit) (HlProbes *probes, HlModel *model))
{
  const HlGate guess = model.gate;
  const guint causes = model.causes;
  HlProbes *probes = ranking->probes;

  for (int i = 0; i < MAX_GATE_FITS && fit (probes, &model); i++)
    {
      guint n_tests = probes->tests->len;
      guint mistakes =
          hl_mistake_in_gate (&model.gate, &start->model.gate, ranking->threshold_is_free);

      model.causes = causes | mistakes;
      /* Weights that had to be fitted are other weights, however near. */
      if (model.gate.slack > guess.slack && mistakes == 0)
        model.causes |= HL_CAUSE_WRONG_WEIGHTS;
      if (hl_ranking_offer (ranking, start, &model) || probes->tests->len == n_tests)
        return;
      model.gate = guess;
    }
}

static void
fit_gates (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  HlModel trial = *model;

  trial.gate.place = HL_GATE_NONE;
  if (!hl_probes_allow (ranking->probes, &trial, ranking->probes->lit))
    return;

  for (int form = 0; form < 4; form++)
    {
      trial = *model;
      if (form % 2 == 1)
        trial.gate.weights = hl_levels_swap_red_and_blue (trial.gate.weights);
      trial.gate.inverted ^= form >= 2;
      if (hl_ranking_would_take (
              ranking, model->causes | hl_mistake_in_gate (&trial.gate, &model->gate, TRUE)))
        fit_gate (ranking, start, trial, hl_fit_gate_threshold);
    }

  /* Weights that are merely rounded are as free as the threshold is. */
  trial = *model;
  trial.gate.slack = ROUNDED_WEIGHTS_SLACK;
  if (ranking->threshold_is_free && hl_ranking_would_take (ranking, model->causes))
    fit_gate (ranking, start, trial, hl_fit_gate_threshold);

  if (hl_ranking_would_take (ranking, model->causes | HL_CAUSE_WRONG_WEIGHTS))
    fit_gate (ranking, start, *model, hl_fit_gate_weights);
}

void
hl_vary_gate (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  double sum = model->gain * hl_filter_sum (&model->filter);
  HlModel trial;

  if (!hl_ranking_would_take (ranking, model->causes) || hl_ranking_offer (ranking, start, model))
    return;
  if (model->gate.place == HL_GATE_AFTER_FILTER)
    fit_gates (ranking, start, model);

  trial = *model;
  if (sum > 1.01 && hl_model_has_two_passes (model))
    {
      trial.ceiling = (float) (255 / sqrt (sum));
      hl_ranking_offer (ranking, start, &trial);
      trial.ceiling = 0;
    }
  trial.causes |= HL_CAUSE_OVERFLOW;
  for (trial.overflow = HL_OVERFLOW_WRAPS; trial.overflow <= HL_OVERFLOW_WHITENS; trial.overflow++)
    hl_ranking_offer (ranking, start, &trial);
}

static void
vary_gain (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  HlModel trial;

  hl_vary_gate (ranking, start, model);
  if (!hl_ranking_would_take (ranking, model->causes | HL_CAUSE_GAIN))
    return;

  trial = *model;
  trial.causes |= HL_CAUSE_GAIN;
  hl_fit_gain (ranking->probes, &trial);
  if (hl_mistake_in_gain (trial.gain, model->gain) != 0)
    hl_vary_gate (ranking, start, &trial);

  /* Levels taken for fractions leave nothing to fit by, and hide any other mistake. */
  trial.gain = 255 * model->gain;
  if ((model->causes & ~HL_CAUSE_INHERITED) == 0)
    hl_vary_gate (ranking, start, &trial);
}

void
hl_vary_levels (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  gboolean is_grey = hl_mix_is_grey (&model->mix);
  HlModel trial = *model;
  guint mistakes;

  vary_gain (ranking, start, model);

  trial.causes |= HL_CAUSE_RED_BLUE_SWAPPED;
  if (!hl_ranking_would_take (ranking, trial.causes))
    return;
  for (int c = 0; c < 3; c++)
    trial.mix.rows[c] = hl_levels_swap_red_and_blue (model->mix.rows[c]);
  vary_gain (ranking, start, &trial);

  trial = *model;
  if ((!is_grey && model->gate.place == HL_GATE_NONE
       && !hl_ranking_would_take (ranking, model->causes | HL_CAUSE_WRONG_CHANNELS))
      || !hl_fit_mix (ranking->probes, &trial))
    return;
  mistakes = hl_mistake_in_mix (&trial, model);
  trial.causes |= mistakes;
  if (mistakes != 0)
    hl_vary_gate (ranking, start, &trial);
}

/* The half levels between which enough pixels pass, and enough do not, for that to show. */
static void
find_telling_thresholds (const HlProbes *probes, const HlModel *model, int *low, int *high)
{
  int counts[N_HALF_LEVELS] = { 0 };
  int dropped = 0, kept = 0;

  for (guint i = 0; i < probes->tests->len; i++)
    {
      HlPosition at = g_array_index (probes->tests, HlPosition, i);
      HlLevels colour = hl_levels_at (model->input, MIN (at.x, model->input->width - 1),
                                      MIN (at.y, model->input->height - 1));
      int halves = (int) (2 * hl_levels_sum (colour * model->gate.weights));

      if (hl_levels_peak (colour) > LEAST_TELLING_LEVEL)
        counts[CLAMP (halves, 0, N_HALF_LEVELS - 1)]++;
    }
  for (*low = 0; *low < N_HALF_LEVELS && dropped < LEAST_TELLING_PIXELS; ++*low)
    dropped += counts[*low];
  for (*high = N_HALF_LEVELS - 1; *high >= 0 && kept < LEAST_TELLING_PIXELS; --*high)
    kept += counts[*high];
}

static void
offer_threshold (HlRanking *ranking, const HlStart *start, HlModel *model, double threshold)
{
  guint causes = model->causes;

  model->gate.threshold = threshold;
  model->causes |=
      hl_mistake_in_gate (&model->gate, &start->model.gate, ranking->threshold_is_free);
  hl_ranking_offer (ranking, start, model);
  model->causes = causes;
}

void
hl_vary_hidden_threshold (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  HlModel trial = *model;
  int low, high;

  find_telling_thresholds (ranking->probes, model, &low, &high);
  for (int halves = low; halves <= high; halves++)
    offer_threshold (ranking, start, &trial, halves / 2.0);
}

void
hl_vary_hidden_gate (HlRanking *ranking, const HlStart *start)
{
  const HlLevels right = start->model.gate.weights;
  const HlLevels weights[] = {
    right,
    hl_levels_swap_red_and_blue (right),
    { 1 / 3.0F, 1 / 3.0F, 1 / 3.0F },
    { 0.2126F, 0.7152F, 0.0722F },
  };

  for (guint form = 0; form < 2 * G_N_ELEMENTS (weights); form++)
    {
      HlModel model = start->model;

      model.gate.weights = weights[form / 2];
      if (form % 2 == 1)
        {
          model.mix = hl_mix_of_grey (model.gate.weights);
          model.causes |= HL_CAUSE_GREY_GLOW;
        }
      offer_threshold (ranking, start, &model, start->model.gate.threshold);
      offer_threshold (ranking, start, &model, -1);
      hl_vary_hidden_threshold (ranking, start, &model);
    }
}
