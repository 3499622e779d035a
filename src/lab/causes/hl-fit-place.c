/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-fit-place.h"

#define N_PROBES 48

/* What one pixel can add to the error, in levels summed over its channels. */
#define MAX_ERROR 150.0F

/* How far off a stride is tried: by any number of bytes, and further by whole pixels. */
#define MAX_DRIFT_BYTES 12
#define MAX_DRIFT_PIXELS 16
#define N_SHEARS 6

typedef struct
{
  HlShear loading, saving;
  double error;
} Shears;

typedef struct
{
  HlProbes *probes;
  HlModel model;
  Shears best[N_SHEARS]; /* by rising error */
} ShearSearch;

/* It goes by brightness, which swapped channels leave alone. Past @limit it stops counting. */
static double
measure_move (const HlProbes *probes, const HlImage *reference, HlMove move, double limit)
{
  double error = 0;

  for (guint i = 0; i < MIN (probes->lit->len, N_PROBES) && error < limit; i++)
    {
      HlPosition at = g_array_index (probes->lit, HlPosition, i);
      HlPosition from = hl_move_apply (move, at, hl_image_get_size (reference));
      HlLevels there = hl_levels_at (reference, CLAMP (from.x, 0, reference->width - 1),
                                     CLAMP (from.y, 0, reference->height - 1));

      error += MIN (fabsf (hl_levels_sum (hl_probes_get_levels (probes, at) - there)), MAX_ERROR);
    }
  return error;
}

HlMove
hl_fit_move (HlProbes *probes, const HlImage *reference, int max_shift)
{
  const HlImage *image = probes->image;
  HlMove best = { 0 };
  double least = INFINITY;

  /* The unshifted ones go first, since a low error cuts the others short. */
  for (int reach = 0; reach <= max_shift; reach += MAX (max_shift, 1))
    for (int way = 0; way < 8; way++)
      {
        HlMove move = { .transposed = way >= 4, .mirror_x = way % 2, .mirror_y = way / 2 % 2 };
        HlSize size =
            move.transposed ? (HlSize){ image->height, image->width } : hl_image_get_size (image);

        if (!hl_size_equal (size, hl_image_get_size (reference)))
          continue;
        for (move.dy = -reach; move.dy <= reach; move.dy++)
          for (move.dx = -reach; move.dx <= reach; move.dx++)
            {
              double error = measure_move (probes, reference, move, least);

              if (error < least)
                {
                  least = error;
                  best = move;
                }
            }
      }
  return best;
}

static double
measure_model (HlProbes *probes, const HlModel *model, double limit)
{
  double error = 0;
  guint i;

  for (i = 0; i < MIN (probes->lit->len, N_PROBES) && error < limit; i++)
    {
      HlPosition at = g_array_index (probes->lit, HlPosition, i);
      HlLevels seen = hl_probes_get_levels (probes, at);
      HlLevels made = hl_model_predict (model, at, seen).colour;

      error += MIN (hl_levels_sum (hl_levels_abs (seen - made)), MAX_ERROR);
    }
  hl_probes_charge (probes, model, i);
  return error;
}

void
hl_fit_angle (HlProbes *probes, HlModel *model)
{
  /* In hundredths of a degree. Each round looks around the best of the one before. */
  static const struct
  {
    int reach, step;
  } rounds[] = { { 18000, 50 }, { 50, 10 }, { 10, 1 } };
  double least = INFINITY;
  int best = 0;

  model->move = (HlMove){ 0 };
  for (guint i = 0; i < G_N_ELEMENTS (rounds); i++)
    for (int centre = best, offset = rounds[i].reach; offset > -rounds[i].reach;
         offset -= rounds[i].step)
      {
        double error;

        model->move.angle = (centre + offset) / 100.0;
        error = measure_model (probes, model, least);
        /* A gain that noise could bring is no reason to leave a rounder number. */
        if (error < (i == 0 ? least : 0.9 * least))
          {
            least = error;
            best = centre + offset;
          }
      }
  model->move.angle = best / 100.0;
}

static void
consider (ShearSearch *search, HlShear loading, HlShear saving)
{
  int i = N_SHEARS - 1;
  double error;

  search->model.loading = loading;
  search->model.saving = saving;
  error = measure_model (search->probes, &search->model, search->best[i].error);
  if (error >= search->best[i].error)
    return;
  for (; i > 0 && error < search->best[i - 1].error; i--)
    search->best[i] = search->best[i - 1];
  search->best[i] = (Shears){ loading, saving, error };
}

/* A loader that takes rows of @right bytes for @wrong, a saver that does, and both. */
static void
confuse_strides (ShearSearch *search, int right, int wrong)
{
  const HlShear none = { 0 };
  int row = 3 * search->model.size.width;
  gboolean whole_pixels = right % 3 == 0 && wrong % 3 == 0;

  for (int form = 0; form < 8; form++)
    {
      HlShear there = { right, wrong, form & 1, (form & 2) != 0, (form & 4) != 0 };
      HlShear back = { wrong, right, there.top_first, there.red_first };

      if ((there.red_first && whole_pixels) || (there.rolls && right != row))
        continue;
      consider (search, there, none);
      consider (search, none, there);
      if (wrong >= row && !there.rolls)
        {
          consider (search, none, back);
          consider (search, there, back);
        }
    }
}

void
hl_fit_shears (HlProbes *probes, const HlModel *model, GArray *models)
{
  ShearSearch search = { probes, *model };
  int row = 3 * model->size.width;
  int padded = (row + 3) / 4 * 4;
  double unsheared;

  /* Lit pixels have passed the gate. */
  if (model->gate.place == HL_GATE_AFTER_FILTER)
    search.model.gate.place = HL_GATE_NONE;
  unsheared = measure_model (probes, &search.model, INFINITY);
  for (int i = 0; i < N_SHEARS; i++)
    search.best[i].error = unsheared;

  for (int drift = -3 * MAX_DRIFT_PIXELS;
       drift <= 3 * MAX_DRIFT_PIXELS && !hl_probes_are_spent (probes); drift++)
    {
      gboolean near = abs (drift) <= MAX_DRIFT_BYTES;

      if (drift == 0 || row + drift <= 0)
        continue;
      if (near || drift % 3 == 0)
        confuse_strides (&search, row, row + drift);
      if (near && padded != row)
        confuse_strides (&search, padded, padded + drift);
    }

  for (int i = 0; i < N_SHEARS && search.best[i].error < 0.75 * unsheared; i++)
    {
      HlModel sheared = *model;

      sheared.loading = search.best[i].loading;
      sheared.saving = search.best[i].saving;
      g_array_append_val (models, sheared);
    }
}
