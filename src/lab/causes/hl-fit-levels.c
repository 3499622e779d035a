/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-fit-levels.h"

#include "core/hl-stats.h"
#include "lab/causes/hl-regression.h"

#define N_GAIN_PROBES 48
#define N_MIX_PROBES 240
#define PROBES_PER_WEIGHT 14
#define LEAST_SAMPLES_PER_WEIGHT 6

/* The largest fits take most of a search's time, and most of them are hopeless. So they are first
 * tried on a few samples, which a filter that makes the picture meets to within rounding. */
#define TRIAL_SAMPLES (8 * HL_MAX_FITTED_WEIGHTS)
#define MAX_TRIAL_ERROR 1.5

/* Fewer probes are taken for a wide filter, so that a fit reads about this many pixels. */
#define READS_PER_FIT 16000

#define MAX_ERROR 24.0F

/* In levels squared: enough to hold a weight only where the picture is too smooth to tell. */
#define STIFFNESS 20

/* What the model's term has to come to at a lit probe. */
typedef struct
{
  HlPosition at;
  HlLevels target;
  HlLevels term; /* what it comes to now, without the gain */
  gboolean usable[3];
} Observation;

/* The lit probes have passed any gate that follows the filter. */
static HlModel
open_gate (const HlModel *model)
{
  HlModel open = *model;

  if (open.gate.place == HL_GATE_AFTER_FILTER)
    open.gate.place = HL_GATE_NONE;
  return open;
}

static guint
count_probes (const HlProbes *probes, const HlModel *model, guint wanted)
{
  guint affordable = READS_PER_FIT / (guint) hl_filter_count (&model->filter);

  return MIN (probes->lit->len, CLAMP (affordable, N_GAIN_PROBES / 2, wanted));
}

/* A level that may have been clamped is of no use. */
static Observation
observe (HlProbes *probes, const HlModel *model, guint index)
{
  HlPosition at = g_array_index (probes->lit, HlPosition, index);
  HlPrediction term = hl_model_get_term (model, at);
  HlLevels seen = hl_probes_get_levels (probes, at);
  Observation result = { at, seen - hl_model_get_addend (model, at), term.colour };

  hl_probes_charge (probes, model, 1);
  for (int c = 0; c < 3; c++)
    result.usable[c] = term.outside == 0 && seen[c] < seen[3] - 0.5F && term.doubt[c] < 0.25F;
  return result;
}

double
hl_fit_gain (HlProbes *probes, HlModel *model)
{
  HlModel open = open_gate (model);
  guint n_probes = count_probes (probes, model, N_GAIN_PROBES);
  float targets[3 * N_GAIN_PROBES], terms[3 * N_GAIN_PROBES];
  double ratios[3 * N_GAIN_PROBES];
  double product = 0, square = 0, error = 0;
  gsize count = 0, n_ratios = 0;

  for (guint i = 0; i < n_probes; i++)
    {
      Observation seen = observe (probes, &open, i);

      for (int c = 0; c < 3; c++)
        if (seen.usable[c])
          {
            targets[count] = seen.target[c];
            terms[count++] = seen.term[c];
            if (seen.term[c] >= 8)
              ratios[n_ratios++] = seen.target[c] / seen.term[c];
          }
    }
  if (n_ratios == 0 || 2 * count < n_probes)
    return MAX_ERROR;

  /* The median is not misled by sums that overflowed; least squares then refine it. */
  model->gain = (float) MAX (hl_stats_of (ratios, n_ratios).median, 0.01);
  for (gsize i = 0; i < count; i++)
    {
      float miss = fabsf (targets[i] - model->gain * terms[i]);

      error += MIN (miss, MAX_ERROR);
      if (miss <= 2)
        {
          product += targets[i] * terms[i];
          square += terms[i] * terms[i];
        }
    }
  if (product > 0)
    model->gain = (float) (product / square);
  return error / (double) count;
}

gboolean
hl_fit_mix (HlProbes *probes, HlModel *model)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_regression_free);
  HlModel reader = open_gate (model);

  for (int c = 0; c < 3; c++)
    g_ptr_array_add (rows, hl_regression_new (3));
  for (guint i = 0; i < count_probes (probes, model, N_MIX_PROBES); i++)
    {
      Observation channels[3];

      /* A shear may take each channel of a pixel from another, so each is asked for by itself. */
      for (int k = 0; k < 3; k++)
        {
          reader.mix = hl_mix_of_grey (HL_MIX_NONE.rows[k] * model->gain);
          channels[k] = observe (probes, &reader, i);
        }
      for (int c = 0; c < 3; c++)
        if (channels[0].usable[c])
          hl_regression_add (
              rows->pdata[c],
              (float[]){ channels[0].term[c], channels[1].term[c], channels[2].term[c] },
              channels[0].target[c]);
    }

  for (int c = 0; c < 3; c++)
    {
      HlLevels *row = &model->mix.rows[c];
      double weights[3] = { (*row)[0], (*row)[1], (*row)[2] };

      if (hl_regression_count (rows->pdata[c]) < 3 * LEAST_SAMPLES_PER_WEIGHT)
        return FALSE;
      hl_regression_solve_robustly (rows->pdata[c], STIFFNESS, weights);
      *row = (HlLevels){ (float) weights[0], (float) weights[1], (float) weights[2] };
    }
  return TRUE;
}

static double
try_sigma (HlProbes *probes, HlModel *model, double sigma, gboolean across, gboolean down)
{
  HlModel trial;

  hl_filter_init_gaussian (&model->filter, across ? sigma : 0, down ? sigma : 0);
  trial = *model;
  return hl_fit_gain (probes, &trial);
}

void
hl_fit_gaussian (HlProbes *probes, HlModel *model, gboolean across, gboolean down)
{
  /* In hundredths, so that a sigma that someone typed is met exactly. */
  static const int steps[] = { 100, 20, 10, 5, 1 };
  const int widest = 100 * HL_FILTER_MAX_RADIUS / 3;
  double least = try_sigma (probes, model, 1, across, down);
  int best = 100;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    for (int step = -steps[i]; step <= steps[i]; step += 2 * steps[i])
      while (best + step >= 30 && best + step <= widest)
        {
          double error = try_sigma (probes, model, (best + step) / 100.0, across, down);

          /* A gain that noise could bring is no reason to leave a rounder number. */
          if (error > least - 0.02)
            break;
          least = error;
          best += step;
        }
  hl_filter_init_gaussian (&model->filter, across ? best / 100.0 : 0, down ? best / 100.0 : 0);
}

/* Which of the weights to be found belongs to the tap @index of @window. */
static int
get_unknown (HlRect window, gboolean symmetric, int index)
{
  int dx = window.x + index % window.width;
  int dy = window.y + index / window.width;

  return symmetric ? abs (dy) * (window.width / 2 + 1) + abs (dx) : index;
}

static void
add_neighbourhood (HlProbes *probes,
                   HlRegression *regression,
                   HlModel *reader,
                   const Observation *seen,
                   HlRect window,
                   gboolean symmetric)
{
  float values[3][HL_MAX_FITTED_WEIGHTS] = { { 0 } };
  HlLevels doubt = { 0 };

  hl_probes_charge (probes, reader, hl_size_area (hl_rect_size (window)));
  for (int i = 0; i < window.width * window.height; i++)
    {
      HlPrediction neighbour;

      reader->filter.window.x = window.x + i % window.width;
      reader->filter.window.y = window.y + i / window.width;
      neighbour = hl_model_get_term (reader, seen->at);
      if (neighbour.outside > 0)
        return;
      doubt += neighbour.doubt;
      for (int c = 0; c < 3; c++)
        values[c][get_unknown (window, symmetric, i)] += neighbour.colour[c];
    }
  for (int c = 0; c < 3; c++)
    if (seen->usable[c] && seen->target[c] > 0 && doubt[c] == 0)
      hl_regression_add (regression, values[c], seen->target[c]);
}

static guint
count_unknowns (HlRect window, gboolean symmetric)
{
  return (guint) get_unknown (window, symmetric, symmetric ? 0 : window.width * window.height - 1)
         + 1;
}

/* Sets @weights from up to @n_samples. Returns their median error, or NAN if they are too few. */
static double
fit_weights (HlProbes *probes,
             const HlModel *model,
             HlRect window,
             gboolean symmetric,
             guint n_samples,
             double *weights)
{
  guint n_unknowns = count_unknowns (window, symmetric);
  g_autoptr (HlRegression) regression = hl_regression_new (n_unknowns);
  HlModel reader = open_gate (model);
  double error;

  hl_filter_init (&reader.filter);
  for (guint i = 0; i < probes->lit->len && hl_regression_count (regression) < n_samples; i++)
    {
      Observation seen = observe (probes, &reader, i);

      add_neighbourhood (probes, regression, &reader, &seen, window, symmetric);
      hl_filter_init (&reader.filter);
    }
  if (hl_regression_count (regression) < LEAST_SAMPLES_PER_WEIGHT * n_unknowns)
    return NAN;

  for (int i = 0; i < window.width * window.height; i++)
    weights[get_unknown (window, symmetric, i)] =
        hl_filter_get (&model->filter, window.x + i % window.width, window.y + i / window.width);
  error = hl_regression_solve_robustly (regression, STIFFNESS, weights);
  hl_probes_charge (probes, &reader,
                    hl_regression_count (regression) * n_unknowns * n_unknowns / 32);
  return error;
}

gboolean
hl_fit_filter (HlProbes *probes, HlModel *model, HlRect window, gboolean symmetric)
{
  guint n_unknowns = count_unknowns (window, symmetric);
  double weights[HL_MAX_FITTED_WEIGHTS];

  if (n_unknowns > HL_MAX_FITTED_WEIGHTS)
    return FALSE;
  if (n_unknowns == HL_MAX_FITTED_WEIGHTS
      && !(fit_weights (probes, model, window, symmetric, TRIAL_SAMPLES, weights)
           <= MAX_TRIAL_ERROR))
    return FALSE;
  if (isnan (fit_weights (probes, model, window, symmetric,
                          3 * PROBES_PER_WEIGHT * (n_unknowns + 20), weights)))
    return FALSE;

  model->gain = 1;
  model->filter.window = window;
  for (int i = 0; i < window.width * window.height; i++)
    model->filter.weights[i] = (float) weights[get_unknown (window, symmetric, i)];
  return TRUE;
}
