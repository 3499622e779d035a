/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-threshold.h"

#define N_HALF_LEVELS (2 * 255 + 1)

/* Whether a darker pixel has been kept cannot be told. */
#define LEAST_VISIBLE 4

guint
hl_threshold_find_stage (const HlHistory *history)
{
  for (guint i = 1; i < hl_history_get_length (history); i++)
    {
      const HlModel *model = hl_history_get (history, i)->from_previous;

      if (model != NULL && model->gate.place != HL_GATE_NONE)
        return i;
    }
  return 0;
}

double
hl_threshold_get (const HlHistory *history)
{
  guint index = hl_threshold_find_stage (history);

  return index > 0 ? hl_history_get (history, index)->from_previous->gate.threshold : NAN;
}

HlHistory *
hl_threshold_set (const HlHistory *history,
                  double threshold,
                  const HlImage *choices,
                  GError **error)
{
  guint index = hl_threshold_find_stage (history);
  g_autoptr (HlImage) image = NULL;
  HlModel model;

  if (index == 0)
    return NULL;
  model = *hl_history_get (history, index)->from_previous;
  model.gate.threshold = threshold;
  if (choices != NULL && !hl_size_equal (hl_image_get_size (choices), model.size))
    choices = NULL;
  image = hl_model_render (&model, choices, error);
  return image != NULL ? hl_history_branch (history, index, image, &model, error) : NULL;
}

/* Of thresholds that agree equally well, the one that someone is likeliest to have chosen wins. */
static int
rate (int halves, double usual)
{
  if (halves == 2 * usual)
    return 4;
  return halves == 255 ? 3 : halves % 20 == 0 ? 2 : halves % 2 == 0;
}

double
hl_threshold_estimate (const HlModel *model, const HlImage *image)
{
  /* By how many pixels the agreement grows as the threshold reaches each half level. */
  gint64 gains[N_HALF_LEVELS] = { 0 };
  gint64 agreement = 0, most = G_MININT64;
  int lowest = N_HALF_LEVELS, highest = 0, best = 0;
  HlModel open = *model;

  open.gate.place = HL_GATE_NONE;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        HlLevels colour = hl_model_get_term (&open, (HlPosition){ x, y }).colour;
        float peak = hl_levels_peak (colour);
        int halves;

        if (peak < LEAST_VISIBLE)
          continue;
        halves = (int) ceilf (2 * hl_levels_sum (colour * model->gate.weights) * 255 / colour[3]
                              - 0.001F);
        halves = CLAMP (halves, 0, N_HALF_LEVELS - 1);
        gains[halves] += hl_levels_peak (hl_levels_at (image, x, y)) > peak / 2 ? -1 : 1;
        lowest = MIN (lowest, halves);
        highest = MAX (highest, halves);
      }

  for (int halves = 0; halves < N_HALF_LEVELS; halves++)
    {
      agreement += gains[halves];
      if (agreement > most
          || (agreement == most
              && rate (halves, model->gate.threshold) > rate (best, model->gate.threshold)))
        {
          most = agreement;
          best = halves;
        }
    }
  return lowest <= best && best < highest ? best / 2.0 : model->gate.threshold;
}
