/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-half-size.h"

/* A mean may have been rounded to 8 bits before it met the threshold. */
#define MEAN_SLACK 1.0

gboolean
hl_size_is_half_of (HlSize half, HlSize whole)
{
  return abs (2 * half.width - whole.width) <= 1 && abs (2 * half.height - whole.height) <= 1;
}

static gboolean
add_branch (const HlHistory *history,
            guint index,
            const HlModel *model,
            GPtrArray *histories,
            GError **error)
{
  g_autoptr (HlImage) image = hl_model_render (model, NULL, error);
  g_autoptr (GError) fault = NULL;
  gboolean follows = model->input == hl_history_get (history, index - 1)->image;
  HlHistory *branch;

  if (image == NULL)
    return FALSE;
  branch = hl_history_branch (history, index, image, follows ? model : NULL, &fault);
  if (branch != NULL)
    g_ptr_array_add (histories, branch);
  if (fault != NULL)
    g_propagate_error (error, g_error_copy (fault));
  return fault == NULL;
}

/* @model makes the entry @index. It now takes one pixel of each four, or their mean. */
static gboolean
add_halvings (const HlHistory *history,
              guint index,
              HlModel model,
              HlSize half,
              GPtrArray *histories,
              GError **error)
{
  /* Rows that are counted from the bottom, as in a BMP, pair up otherwise if their number is odd.
   */
  int spare_row = model.size.height - 2 * half.height;
  HlModel mean;

  model.size = half;
  model.move.halves = TRUE;
  mean = model;
  for (model.move.dy = 0; model.move.dy < 2 + MAX (spare_row, 0); model.move.dy++)
    for (model.move.dx = 0; model.move.dx < 2; model.move.dx++)
      if (!add_branch (history, index, &model, histories, error))
        return FALSE;

  hl_filter_add_linear_sampler (&mean.filter);
  for (int way = 0; way < (spare_row != 0 ? 2 : 1); way++)
    {
      model = mean;
      model.move.dx = 1;
      model.move.dy = 1 + way * spare_row;
      model.gate.slack = MEAN_SLACK;
      if (!add_branch (history, index, &model, histories, error))
        return FALSE;
      model.gate.slack = mean.gate.slack;
      model.gate.place = HL_GATE_BEFORE_FILTER;
      if (mean.gate.place != HL_GATE_NONE && !add_branch (history, index, &model, histories, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_half_size_list_histories (const HlHistory *history,
                             HlSize half,
                             GPtrArray *histories,
                             GError **error)
{
  guint last = hl_history_get_length (history) - 1;
  const HlModel *first = last > 0 ? hl_history_get (history, 1)->from_previous : NULL;
  gboolean is_pointwise = first != NULL && !first->filters && !hl_move_turns (first->move);
  HlModel copy;

  if (last == 0 || (is_pointwise && !add_halvings (history, 1, *first, half, histories, error)))
    return last == 0;
  hl_model_init (&copy, hl_history_get_last (history)->image);
  return (is_pointwise && last == 1) || add_halvings (history, last, copy, half, histories, error);
}

/* The pixel (x, y) reads linearly at (x, y) / 2 + @offset; or, if that is NAN, the nearest. */
static HlImage *
enlarge (const HlImage *image, HlSize whole, double offset, GError **error)
{
  HlImage *result = hl_image_new (whole.width, whole.height, error);

  for (int y = 0; result != NULL && y < whole.height; y++)
    for (int x = 0; x < whole.width; x++)
      {
        double u = CLAMP (isnan (offset) ? floor (x / 2.0) : x / 2.0 + offset, 0, image->width - 1);
        double v =
            CLAMP (isnan (offset) ? floor (y / 2.0) : y / 2.0 + offset, 0, image->height - 1);
        guint8 *pixel = hl_image_pixel (result, x, y);
        HlLevels sum = { 0 };

        for (int j = (int) v; j <= (int) ceil (v); j++)
          for (int i = (int) u; i <= (int) ceil (u); i++)
            sum += (float) ((1 - fabs (u - i)) * (1 - fabs (v - j))) * hl_levels_at (image, i, j);
        for (int c = 0; c < 3; c++)
          pixel[c] = (guint8) lrintf (sum[c]);
        pixel[3] = 255;
      }
  return result;
}

gboolean
hl_half_size_list_enlargements (const HlImage *image,
                                HlSize whole,
                                GPtrArray *images,
                                GError **error)
{
  static const double offsets[] = { NAN, -0.25, 0, -0.5 };

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      HlImage *enlarged = enlarge (image, whole, offsets[i], error);

      if (enlarged == NULL)
        return FALSE;
      g_ptr_array_add (images, enlarged);
    }
  return TRUE;
}
