/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-fit-gate.h"

#include "lab/causes/hl-regression.h"

#define N_ROUNDS 20
#define CERTAIN_SCORE 15

/* Weights that were fitted are only so exact. */
#define FITTED_SLACK 0.25

typedef struct
{
  HlLevels colour; /* that met the gate */
  gboolean kept;
  gboolean blank; /* it may never have been written */
} Decision;

/* A pixel that would be nearly black anyway does not tell. */
static GArray *
list_decisions (HlProbes *probes, const HlModel *model)
{
  GArray *decisions = g_array_new (FALSE, FALSE, sizeof (Decision));
  HlModel open = *model;

  open.gate.place = HL_GATE_NONE;
  hl_probes_charge (probes, model, 4 * (gsize) probes->tests->len);
  for (guint i = 0; i < probes->tests->len; i++)
    {
      HlPosition at = g_array_index (probes->tests, HlPosition, i);
      HlLevels seen = hl_probes_get_levels (probes, at);
      HlPrediction passed;
      Decision decision = { 0 };
      int c = 0;

      open.mix = model->mix;
      passed = hl_model_predict (&open, at, seen);
      while (passed.colour[c] < hl_levels_peak (passed.colour))
        c++;
      decision.kept = seen[c] > passed.colour[c] / 2;
      decision.blank = hl_probes_is_blank (probes, at);
      if (passed.outside > 0 || passed.colour[c] <= (float) probes->tolerance + 2)
        continue;
      for (int k = 0; k < 3; k++)
        {
          HlLevels channel;

          open.mix = hl_mix_of_grey (HL_MIX_NONE.rows[k]);
          channel = hl_model_get_term (&open, at).colour;
          decision.colour[k] = channel[c] * 255 / channel[3];
        }
      g_array_append_val (decisions, decision);
    }
  return decisions;
}

static double
find_roundest (double low, double high)
{
  static const double steps[] = { 127.5, 10, 1, 0.5, 0.1, 0.01 };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      double value = round ((low + high) / 2 / steps[i]) * steps[i];

      if (low <= value && value <= high)
        return fabs (value);
    }
  return high;
}

static gboolean
place_threshold (const GArray *decisions, gboolean with_blank, HlGate *gate)
{
  double low = -INFINITY;
  double high = INFINITY;

  for (guint i = 0; i < decisions->len; i++)
    {
      const Decision *decision = &g_array_index (decisions, Decision, i);
      double luminance = hl_levels_sum (decision->colour * gate->weights);

      if (decision->blank && !with_blank)
        continue;
      if (decision->kept != gate->inverted)
        high = MIN (high, luminance + gate->slack);
      else
        low = MAX (low, luminance - gate->slack);
    }
  if (low > high)
    return FALSE;
  if (gate->threshold < low || gate->threshold > high)
    gate->threshold = isinf (low) ? -1 : isinf (high) ? 256 : find_roundest (low, high);
  return TRUE;
}

gboolean
hl_fit_gate_threshold (HlProbes *probes, HlModel *model)
{
  g_autoptr (GArray) decisions = list_decisions (probes, model);

  return place_threshold (decisions, TRUE, &model->gate)
         || place_threshold (decisions, FALSE, &model->gate);
}

/* One Newton step of a logistic regression. Where @plane parts the pixels, each makes it steeper,
 * and so leaves it to those that are nearest. */
static void
refine_plane (const GArray *decisions, double plane[4])
{
  g_autoptr (HlRegression) regression = hl_regression_new (4);
  double step[4] = { 0 };

  for (guint i = 0; i < decisions->len; i++)
    {
      const Decision *decision = &g_array_index (decisions, Decision, i);
      float values[4] = { decision->colour[0], decision->colour[1], decision->colour[2], 255 };
      double score = 0;
      double chance, weight;

      for (int k = 0; k < 4; k++)
        score += plane[k] * values[k];
      if ((decision->kept ? score : -score) > CERTAIN_SCORE)
        continue;
      chance = 1 / (1 + exp (-CLAMP (score, -CERTAIN_SCORE, CERTAIN_SCORE)));
      weight = sqrt (chance * (1 - chance));
      for (int k = 0; k < 4; k++)
        values[k] *= (float) weight;
      hl_regression_add (regression, values, (float) ((decision->kept - chance) / weight));
    }
  hl_regression_solve (regression, 0.01, step);
  for (int k = 0; k < 4; k++)
    plane[k] += step[k];
}

gboolean
hl_fit_gate_weights (HlProbes *probes, HlModel *model)
{
  g_autoptr (GArray) decisions = list_decisions (probes, model);
  double plane[4] = { 0 };
  double sum;

  for (int round = 0; round < N_ROUNDS; round++)
    refine_plane (decisions, plane);
  sum = plane[0] + plane[1] + plane[2];
  if (!isnormal (sum))
    return FALSE;
  for (int k = 0; k < 3; k++)
    model->gate.weights[k] = (float) (plane[k] / sum);
  model->gate.inverted = sum < 0;
  model->gate.threshold = round (-2 * 255 * plane[3] / sum) / 2;
  model->gate.slack = MAX (model->gate.slack, FITTED_SLACK);
  return place_threshold (decisions, TRUE, &model->gate);
}
