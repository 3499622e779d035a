/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-fit-hidden-gate.h"

/* Whether a darker pixel has passed is lost in the filter. */
#define LEAST_TELLING_LEVEL 24

#define ALL_PASS (-1)
#define NONE_PASSES 256

/* Well below the slack of a threshold. */
#define PRECISION 0.002

void
hl_fit_hidden_gate_add_tests (HlProbes *probes, const HlModel *model)
{
  HlSize size = hl_image_get_size (probes->image);
  HlRect window = model->filter.window;
  HlPosition most_lit = { 0, 0 }, darkest = { 0, 0 };
  float most_light = 0, least_luminance = INFINITY;

  if (!hl_size_equal (size, hl_image_get_size (model->input)))
    return;

  /* Near the edge, another border could account for either. */
  for (int y = window.height / 2; y < size.height - window.height / 2; y++)
    for (int x = window.width / 2; x < size.width - window.width / 2; x++)
      {
        HlLevels colour = hl_levels_at (model->input, x, y);
        HlLevels unlit =
            model->addend != NULL ? hl_levels_at (model->addend, x, y) : (HlLevels){ 0 };
        float light = hl_levels_peak (hl_levels_at (probes->image, x, y) - unlit);
        float luminance = hl_levels_sum (colour * model->gate.weights);

        if (light > most_light)
          {
            most_light = light;
            most_lit = (HlPosition){ x, y };
          }
        if (luminance < least_luminance && hl_levels_peak (colour) >= LEAST_TELLING_LEVEL)
          {
            least_luminance = luminance;
            darkest = (HlPosition){ x, y };
          }
      }
  hl_probes_add_test (probes, most_lit);
  hl_probes_add_test (probes, darkest);
}

static gboolean
is_too_bright (const HlModel *model, HlPosition at, HlLevels seen)
{
  HlPrediction made = hl_model_predict (model, at, seen);
  /* Two passes that round down lose a level on average. */
  HlLevels mean = made.colour - (model->truncates ? 1.0F : 0.0F);
  HlLevels low = mean - made.doubt;

  for (int c = 0; c < 3; c++)
    low[c] = MIN (low[c], 255);
  return hl_levels_peak (low - seen) > hl_levels_peak (seen - mean - made.doubt);
}

/* Sets @threshold, and returns which way the tests want it: 1 for up, -1 for down, or 0. */
static int
try_threshold (HlProbes *probes, HlModel *model, HlExcuses excuses, double threshold)
{
  HlPosition at;

  model->gate.threshold = threshold;
  if (!hl_probes_find_misfit (probes, model, excuses, &at))
    return 0;
  return is_too_bright (model, at, hl_probes_get_levels (probes, at)) ? 1 : -1;
}

static gboolean
move_threshold (HlProbes *probes, HlModel *model, HlExcuses excuses, double start)
{
  static const double steps[] = { 1, 0.5, 0.1, 0.01 };
  int way = try_threshold (probes, model, excuses, start);
  double refuted = start;
  double limit = way > 0 ? NONE_PASSES : ALL_PASS;

  if (way == 0)
    return TRUE;
  while (fabs (limit - refuted) > PRECISION)
    {
      double middle = (refuted + limit) / 2;

      if (try_threshold (probes, model, excuses, middle) == way)
        refuted = middle;
      else
        limit = middle;
    }
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      double count = way > 0 ? floor (refuted / steps[i]) + 1 : ceil (refuted / steps[i]) - 1;

      if (try_threshold (probes, model, excuses, count * steps[i]) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
gate_shows (HlProbes *probes, HlModel model, HlExcuses excuses)
{
  excuses = MAX (excuses, HL_EXCUSES_BORDER);
  return try_threshold (probes, &model, excuses, ALL_PASS) != 0
         && try_threshold (probes, &model, excuses, NONE_PASSES) != 0;
}

gboolean
hl_fit_hidden_gate_threshold (HlProbes *probes, HlModel *model)
{
  double start = model->gate.threshold;

  model->gate.is_guessed = TRUE;
  for (HlExcuses excuses = HL_EXCUSES_NONE; excuses <= HL_EXCUSES_BORDER_AND_STRIPS; excuses++)
    if (move_threshold (probes, model, excuses, start))
      return gate_shows (probes, *model, excuses);
  return FALSE;
}
