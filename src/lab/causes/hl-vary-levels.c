/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-vary-levels.h"

#include "lab/causes/hl-fit-gate.h"
#include "lab/causes/hl-fit-hidden-gate.h"
#include "lab/causes/hl-fit-levels.h"
#include "lab/causes/hl-mistake.h"

/* Each fit of a gate learns from the pixel that refuted the one before. */
#define MAX_GATE_FITS 24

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

static void
fit_hidden_threshold (HlRanking *ranking, const HlStart *start, const HlModel *model)
{
  double offered = NAN;

  for (int i = 0; i < MAX_GATE_FITS && hl_ranking_would_take (ranking, model->causes); i++)
    {
      HlModel trial = *model;

      if (!hl_fit_hidden_gate_threshold (ranking->probes, &trial)
          || trial.gate.threshold == offered)
        return;
      offered = trial.gate.threshold;
      offer_threshold (ranking, start, &trial, offered);
    }
}

void
hl_vary_hidden_threshold (HlRanking *ranking, const HlStart *start)
{
  gboolean may_truncate = hl_model_has_two_passes (&start->model) && ranking->probes->tolerance > 0;
  HlModel model = start->model;

  /* Weights that are merely rounded are as free as the threshold is. */
  for (int form = 0; form < 4; form++)
    {
      model.truncates = form % 2 == 1;
      model.gate.slack = form >= 2 ? ROUNDED_WEIGHTS_SLACK : start->model.gate.slack;
      if (may_truncate || !model.truncates)
        fit_hidden_threshold (ranking, start, &model);
    }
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
      model.gate.threshold = start->model.gate.threshold;
      model.causes |= hl_mistake_in_weights (model.gate.weights, right);
      /* With the right weights, what is left to be wrong is the threshold. */
      if (form == 0 && !ranking->threshold_is_free)
        model.causes |= HL_CAUSE_WRONG_THRESHOLD;
      fit_hidden_threshold (ranking, start, &model);
    }
}
