/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-recognise.h"

#include "lab/causes/hl-fit-gate.h"
#include "lab/causes/hl-fit-levels.h"
#include "lab/causes/hl-fit-place.h"

#define MAX_GATE_FITS 12

/* The mean error of a model that is right but for rounding. One that merely stays within the
 * tolerance, as a copy does for a blur of a smooth picture, is further off. */
#define MAX_MEAN_ERROR 0.6

typedef struct
{
  HlProbes *probes;
  const HlImage *addend;
  double threshold;
} Subject;

/* Each is handed a model that copies the input, and leaves one that fits if it returns TRUE. */
typedef gboolean (*Family) (const Subject *subject, HlModel *model);

static gboolean
fits (const Subject *subject, const HlModel *model)
{
  HlModel trial = *model;

  if (!hl_probes_allow (subject->probes, model, subject->probes->tests)
      || !hl_probes_confirm (subject->probes, &trial) || trial.causes & HL_CAUSE_UNWRITTEN)
    return FALSE;
  return model->move.angle != 0 || model->gate.place != HL_GATE_NONE || model->addend != NULL
         || hl_fit_gain (subject->probes, &trial) < MAX_MEAN_ERROR;
}

static gboolean
try_copy (const Subject *subject, HlModel *model)
{
  return fits (subject, model);
}

static gboolean
try_grey (const Subject *subject, HlModel *model)
{
  model->mix = hl_mix_of_grey (HL_LUMINANCE_WEIGHTS);
  return fits (subject, model);
}

static gboolean
try_gate (const Subject *subject, HlModel *model)
{
  model->gate =
      (HlGate){ HL_GATE_AFTER_FILTER, HL_LUMINANCE_WEIGHTS,
                isnan (subject->threshold) ? 127.5 : subject->threshold, HL_THRESHOLD_SLACK };
  if (!isnan (subject->threshold))
    return fits (subject, model);
  for (int i = 0; i < MAX_GATE_FITS && hl_fit_gate_threshold (subject->probes, model)
                  && hl_probes_allow (subject->probes, model, subject->probes->lit);
       i++)
    if (fits (subject, model))
      return model->gate.threshold >= 0;
  return FALSE;
}

static gboolean
try_sum (const Subject *subject, HlModel *model)
{
  model->addend = subject->addend;
  if (model->addend == NULL || !hl_size_equal (hl_image_get_size (model->addend), model->size))
    return FALSE;
  if (fits (subject, model))
    return TRUE;
  hl_fit_gain (subject->probes, model);
  model->gain = roundf (model->gain * 20) / 20;
  return fits (subject, model);
}

static gboolean
try_gaussian (const Subject *subject, HlModel *model)
{
  model->filters = TRUE;
  for (int axes = 1; axes <= 3; axes++)
    {
      hl_fit_gaussian (subject->probes, model, axes & 1, axes & 2);
      if (fits (subject, model))
        return TRUE;
    }
  return FALSE;
}

static gboolean
try_mix (const Subject *subject, HlModel *model)
{
  return hl_fit_mix (subject->probes, model) && fits (subject, model);
}

static gboolean
try_filter (const Subject *subject, HlModel *model)
{
  static const HlSize radii[] = { { 1, 1 }, { 3, 0 }, { 0, 3 }, { 2, 2 }, { 3, 3 }, { 8, 8 } };

  model->filters = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (radii); i++)
    {
      HlSize radius = radii[i];
      HlRect window = { -radius.width, -radius.height, 2 * radius.width + 1,
                        2 * radius.height + 1 };

      if (hl_fit_filter (subject->probes, model, window,
                         window.width * window.height > HL_MAX_FITTED_WEIGHTS)
          && fits (subject, model))
        return TRUE;
    }
  return FALSE;
}

static gboolean
try_move (const Subject *subject, HlModel *model)
{
  model->move = hl_fit_move (subject->probes, model->input, 0);
  return hl_move_turns (model->move) && fits (subject, model);
}

static gboolean
try_turn (const Subject *subject, HlModel *model)
{
  hl_fit_angle (subject->probes, model);
  return fabs (model->move.angle) >= 0.5 && fits (subject, model);
}

HlModel *
hl_recognise (const HlImage *image,
              const HlImage *input,
              const HlImage *addend,
              double threshold,
              GCancellable *cancellable)
{
  static const struct
  {
    Family try;
    gboolean keeps_size;
  } families[] = {
    { try_gate, TRUE }, { try_copy, TRUE },   { try_grey, TRUE },
    { try_sum, TRUE },  { try_move, FALSE },  { try_gaussian, TRUE },
    { try_mix, TRUE },  { try_filter, TRUE }, { try_turn, FALSE },
  };
  g_autoptr (HlProbes) probes =
      hl_probes_new (image, NULL, NULL, image->opaque && input->opaque ? 1 : 2, cancellable);
  const Subject subject = { probes, addend, threshold };
  gboolean same_size = hl_size_equal (hl_image_get_size (image), hl_image_get_size (input));
  HlModel model;

  for (guint i = 0; i < G_N_ELEMENTS (families) && !hl_probes_are_spent (probes); i++)
    {
      hl_model_init (&model, input);
      model.size = hl_image_get_size (image);
      if ((same_size || !families[i].keeps_size) && families[i].try (&subject, &model))
        return g_memdup2 (&model, sizeof model);
    }
  return NULL;
}
