/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-history.h"

#include "engine/hl-stage-list.h"
#include "lab/causes/hl-recognise.h"

#include <glib/gi18n-lib.h>

/* Of the stages between the source and the expected picture, the last are kept: so many, within so
 * many bytes. */
#define MAX_STAGES 4
#define MAX_STAGE_BYTES ((gsize) 256 << 20)

struct _HlHistory
{
  HlHistoryEntry entries[MAX_STAGES + 2];
  guint length;
  HlImage *unrounded; /* the last picture as its step made it; NULL in a branch */
};

static void
clear (gpointer data)
{
  HlHistory *self = data;

  g_clear_pointer (&self->unrounded, hl_image_unref);
  for (guint i = 0; i < self->length; i++)
    {
      hl_image_unref (self->entries[i].image);
      g_free (self->entries[i].title);
      g_free (self->entries[i].from_previous);
      g_free (self->entries[i].to_last);
    }
}

HlHistory *
hl_history_ref (HlHistory *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hl_history_unref (HlHistory *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static HlHistoryEntry *
append (HlHistory *self, HlImage *image, const char *title, HlStageId id)
{
  self->entries[self->length] = (HlHistoryEntry){ hl_image_ref (image), g_strdup (title), id };
  return &self->entries[self->length++];
}

static void
chain_models (HlHistory *self, GCancellable *cancellable)
{
  const HlHistoryEntry *last = hl_history_get_last (self);
  g_autoptr (HlProbes) probes = hl_probes_new (last->image, NULL, NULL, 2, cancellable);
  HlModel model;

  for (guint i = self->length - 1; i > 0 && self->entries[i].from_previous != NULL; i--)
    {
      if (i == self->length - 1)
        model = *last->from_previous;
      else if (!hl_model_prepend (&model, self->entries[i].from_previous)
               || !hl_probes_allow (probes, &model, probes->tests)
               || !hl_probes_allow (probes, &model, probes->lit))
        return;
      self->entries[i - 1].to_last = g_memdup2 (&model, sizeof model);
    }
}

/* The threshold that a step has been given, or NAN. */
static double
get_threshold (const HlStep *step)
{
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  for (guint i = 0; i < count; i++)
    if (params[i].flags & HL_PARAM_LUMINANCE)
      return hl_step_get_number (step, i);
  return NAN;
}

/* A stage within a step may add to the step's input, which is the last picture of another. */
static const HlImage *
find_step_input (const HlHistory *self, guint index)
{
  guint i = index - 1;

  while (i > 0 && self->entries[i].id.step == self->entries[index].id.step)
    i--;
  return i < index - 1 ? self->entries[i].image : NULL;
}

HlHistory *
hl_history_new (HlPipeline *pipeline,
                const HlRecipe *recipe,
                HlStageId stage,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (HlHistory) self = g_atomic_rc_box_new0 (HlHistory);
  g_autoptr (GArray) stages = hl_stage_list_new (recipe);
  guint last = hl_stage_list_find (stages, recipe, stage);
  guint n_between = MAX_STAGES;

  for (guint i = 0; i <= last; i++)
    {
      HlStageId id = g_array_index (stages, HlStageId, i);
      g_autofree char *title = NULL;
      g_autoptr (HlImage) image = NULL;
      HlHistoryEntry *entry;

      if (i > 0 && last - i > n_between)
        continue;
      g_clear_pointer (&self->unrounded, hl_image_unref);
      self->unrounded =
          hl_pipeline_query (pipeline, recipe, &(HlQuery){ id, .once = TRUE, .as_bytes = i < last },
                             cancellable, error);
      if (self->unrounded == NULL
          || (image = hl_image_convert (self->unrounded, HL_PIXELS_BYTES, error)) == NULL)
        return NULL;
      title = hl_stage_list_get_title (recipe, id);
      entry = append (self, image, title, id);
      if (i == 0)
        n_between = (guint) MIN (n_between, MAX_STAGE_BYTES / hl_image_get_byte_count (image));
      else
        entry->from_previous =
            hl_recognise (image, entry[-1].image, find_step_input (self, self->length - 1),
                          get_threshold (hl_recipe_get (recipe, (guint) id.step)), cancellable);
    }
  chain_models (self, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}

/* The copy reads the pictures of @branch in place of those of @self. */
static HlModel *
copy_model (const HlHistory *self, const HlHistory *branch, const HlModel *model)
{
  HlModel *copy = model != NULL ? g_memdup2 (model, sizeof *model) : NULL;

  for (guint i = 0; copy != NULL && i < branch->length; i++)
    {
      if (model->input == self->entries[i].image)
        copy->input = branch->entries[i].image;
      if (model->addend == self->entries[i].image)
        copy->addend = branch->entries[i].image;
    }
  return copy;
}

HlHistory *
hl_history_branch (const HlHistory *self,
                   guint index,
                   HlImage *image,
                   const HlModel *model,
                   GError **error)
{
  g_autoptr (HlHistory) branch = g_atomic_rc_box_new0 (HlHistory);

  for (guint i = 0; i < self->length; i++)
    {
      const HlHistoryEntry *entry = &self->entries[i];
      g_autofree HlModel *step =
          copy_model (self, branch, i == index ? model : entry->from_previous);
      g_autoptr (HlImage) made = NULL;

      /* The pictures may have another size from here on. */
      if (i > index && step != NULL && !hl_move_turns (step->move) && step->addend == NULL)
        step->size = hl_image_get_size (step->input);
      if (i <= index)
        made = hl_image_ref (i == index ? image : entry->image);
      else if (step == NULL || (made = hl_model_render (step, NULL, error)) == NULL)
        return NULL;
      append (branch, made, entry->title, entry->id)->from_previous = g_steal_pointer (&step);
    }
  chain_models (branch, NULL);
  return g_steal_pointer (&branch);
}

guint
hl_history_get_length (const HlHistory *self)
{
  return self->length;
}

const HlHistoryEntry *
hl_history_get (const HlHistory *self, guint index)
{
  g_return_val_if_fail (index < self->length, NULL);

  return &self->entries[index];
}

const HlHistoryEntry *
hl_history_get_last (const HlHistory *self)
{
  return &self->entries[self->length - 1];
}

HlImage *
hl_history_get_unrounded (const HlHistory *self)
{
  return self->unrounded != NULL ? self->unrounded : hl_history_get_last (self)->image;
}
