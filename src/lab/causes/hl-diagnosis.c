/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-diagnosis.h"

#include "lab/causes/hl-advice.h"
#include "lab/causes/hl-explain.h"
#include "lab/causes/hl-patterns.h"

#include <glib/gi18n-lib.h>

/* A frame as narrow as this is a choice of border, where the step has no model to tell by. */
#define ALLOWED_FRAME 3

static gboolean
same_size (const HlImage *a, const HlImage *b)
{
  return hl_size_equal (hl_image_get_size (a), hl_image_get_size (b));
}

/* @model (nullable), reading @input instead of its own. */
static void
add_start (GArray *starts, const HlModel *model, HlNamedImage input, guint causes, gboolean is_open)
{
  HlStart start = { .name = input.name, .is_open = is_open };

  if (model == NULL || !same_size (input.image, model->input))
    return;
  start.model = *model;
  start.model.input = input.image;
  start.model.causes = causes;
  g_array_append_val (starts, start);
}

static void
add_copy (GArray *starts, HlNamedImage picture, guint causes)
{
  HlModel copy;

  hl_model_init (&copy, picture.image);
  add_start (starts, &copy, picture, causes, causes == 0);
}

/* Right programs come first, and of those the ones that say most about the step. */
static GArray *
list_starts (const HlSymptoms *symptoms)
{
  const HlHistory *history = symptoms->history;
  const HlHistoryEntry *last = hl_history_get_last (history);
  const HlModel *step = last->from_previous;
  guint n_earlier = hl_history_get_length (history) - 1;
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (HlStart));

  for (guint i = symptoms->own_stages != NULL ? symptoms->own_stages->len : 0; i-- > 0;)
    {
      const HlOwnStage *own = &g_array_index (symptoms->own_stages, HlOwnStage, i);

      add_start (starts, hl_history_get (history, own->index)->to_last, own->picture,
                 own->is_right ? 0 : HL_CAUSE_INHERITED, !own->is_right);
    }
  for (guint i = n_earlier; i-- > 0;)
    {
      const HlHistoryEntry *entry = hl_history_get (history, i);

      add_start (starts, entry->to_last, (HlNamedImage){ entry->image }, 0, TRUE);
    }
  if (step == NULL || step->addend != NULL || step->move.angle != 0)
    add_copy (starts, (HlNamedImage){ last->image }, 0);

  for (guint i = 0; i < n_earlier; i++)
    {
      const HlHistoryEntry *entry = hl_history_get (history, i);
      HlNamedImage picture = { entry->image, entry->title };

      add_copy (starts, picture, i == 0 ? HL_CAUSE_UNCHANGED : HL_CAUSE_WRONG_STAGE);
      if (step != NULL && i + 1 < n_earlier && (step->filters || step->addend != NULL))
        add_start (starts, step, picture, step->filters ? HL_CAUSE_ONE_PASS : HL_CAUSE_WRONG_STAGE,
                   FALSE);
    }
  for (guint i = 0; symptoms->lookalikes != NULL && i < symptoms->lookalikes->len; i++)
    add_copy (starts, g_array_index (symptoms->lookalikes, HlNamedImage, i), HL_CAUSE_WRONG_STAGE);
  return starts;
}

/* Nothing in a black picture tells these apart. */
static guint
advise_on_black (GString *advice, const HlModel *step)
{
  if (step != NULL && step->gate.place != HL_GATE_NONE)
    {
      hl_advice_add (advice,
                     _ ("It is all black, which several things give: a threshold of 0..255 that "
                        "meets a luminance of 0..1, a luminance kept in an int, a sampler that "
                        "does not suit the coordinates, or a kernel that never ran. Look at each, "
                        "and at the error code of every OpenCL call."));
      return HL_CAUSE_THRESHOLD_SCALE;
    }
  hl_advice_add (advice,
                 _ ("It is all black, which several things give: a value of 0..1 kept in an "
                    "int or a byte, a division of integers, a normalised or linear sampler "
                    "with integer coordinates, a kernel that never ran, or a result that "
                    "was not read back. Look at each, and at the error code of every "
                    "OpenCL call."));
  return HL_CAUSE_UNWRITTEN;
}

static guint
advise_on_seams (GString *advice, HlSize tile)
{
  if (tile.width > 0 && tile.height > 0)
    hl_advice_add (advice, _ ("It differs only along the edges of tiles of %d × %d pixels."),
                   tile.width, tile.height);
  else
    hl_advice_add (advice,
                   tile.width > 0 ? _ ("It differs only along a seam every %d columns.")
                                  : _ ("It differs only along a seam every %d rows."),
                   MAX (tile.width, tile.height));
  hl_advice_add (advice, _ ("A work-group needs the pixels around its tile too: load that halo, "
                            "and pass a barrier before anything reads it."));
  return HL_CAUSE_TILE_SEAMS;
}

/* The patterns that are looked for first, since they are quick and leave no doubt. */
static guint
find_plain_pattern (const HlSymptoms *symptoms, GString *advice)
{
  const HlImage *expected = hl_history_get_last (symptoms->history)->image;
  const HlImage *found = symptoms->found;
  HlSize tile;

  if (hl_pattern_is_alpha (found, expected, symptoms->difference, symptoms->tolerance))
    {
      hl_advice_add (advice, _ ("The colours are right, but alpha is not: look at what you write "
                                "into the fourth channel."));
      return HL_CAUSE_ALPHA;
    }
  if (hl_pattern_is_seams (found, expected, symptoms->difference, symptoms->tolerance, &tile))
    return advise_on_seams (advice, tile);
  return 0;
}

static gboolean
has_free_frame (const HlSymptoms *symptoms)
{
  int frame = hl_pattern_measure_frame (hl_image_get_size (symptoms->found), symptoms->difference);

  return frame > 0 && frame <= ALLOWED_FRAME
         && hl_history_get_last (symptoms->history)->from_previous == NULL;
}

static void
find_last_pattern (HlDiagnosis *self, const HlSymptoms *symptoms, GString *advice)
{
  int frame = hl_pattern_measure_frame (hl_image_get_size (symptoms->found), symptoms->difference);

  if (hl_pattern_is_one_colour (symptoms->found))
    {
      self->causes = HL_CAUSE_ONE_COLOUR;
      hl_advice_add (advice, _ ("Every pixel has the same colour, as when all work-items read one "
                                "place: a normalised sampler takes coordinates of 0..1, and any "
                                "other takes pixels."));
    }
  else if (frame > 0)
    {
      self->causes = HL_CAUSE_BORDER;
      self->is_faultless = has_free_frame (symptoms);
      hl_advice_add (advice,
                     g_dngettext (GETTEXT_PACKAGE,
                                  "Only a frame of %d pixel differs: look at what happens at the "
                                  "edge of the image.",
                                  "Only a frame of %d pixels differs: look at what happens at the "
                                  "edge of the image.",
                                  (gulong) frame),
                     frame);
    }
}

static void
take_model (HlDiagnosis *self, const HlRanking *ranking, GString *advice)
{
  const HlModel *model = &ranking->best;
  guint faults = model->causes & ~(HL_CAUSE_BORDER | HL_CAUSE_INHERITED);

  self->causes = faults != 0 ? model->causes & ~HL_CAUSE_INHERITED : model->causes;
  self->is_faultless = (model->causes & ~HL_CAUSE_BORDER) == 0;
  if (model->gate.place != HL_GATE_NONE)
    self->threshold = model->gate.threshold;
  hl_advise (advice, model, ranking->start);
}

static void
search (HlDiagnosis *self, const HlSymptoms *symptoms, GString *advice)
{
  const HlHistoryEntry *last = hl_history_get_last (symptoms->history);
  g_autoptr (GArray) starts = list_starts (symptoms);
  g_autoptr (HlProbes) probes =
      hl_probes_new (symptoms->found, symptoms->difference != NULL ? last->image : NULL,
                     symptoms->difference, symptoms->tolerance.levels, symptoms->cancellable);
  HlRanking ranking = { probes, symptoms->threshold_is_free };
  gboolean inherited;

  hl_explain (&ranking, starts);
  inherited = ranking.start != NULL && ranking.best.causes == HL_CAUSE_INHERITED;
  if (hl_probes_are_all_black (probes) && !inherited && symptoms->difference != NULL)
    self->causes = advise_on_black (advice, last->from_previous);
  else if (ranking.start != NULL)
    take_model (self, &ranking, advice);
  else if (symptoms->difference != NULL)
    find_last_pattern (self, symptoms, advice);
}

void
hl_diagnosis_init (HlDiagnosis *self, const HlSymptoms *symptoms)
{
  GString *advice = g_string_new (NULL);

  *self = (HlDiagnosis){ .threshold = NAN };
  if (symptoms->difference != NULL)
    self->causes = find_plain_pattern (symptoms, advice);
  if (self->causes == 0 && symptoms->difference != NULL && has_free_frame (symptoms))
    find_last_pattern (self, symptoms, advice);
  else if (self->causes == 0)
    search (self, symptoms, advice);
  self->advice = g_string_free (advice, advice->len == 0);
}

void
hl_diagnosis_clear (HlDiagnosis *self)
{
  g_clear_pointer (&self->advice, g_free);
}
