/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-answer-key.h"

#include "lab/check/hl-threshold.h"

/* The share of the pixels that has to pass a threshold for the stages after it to be modelled. */
#define LEAST_PASSING 0.02

typedef struct
{
  HlHistory *history, *template;
} Answer;

struct _HlAnswerKey
{
  HlAssignment *assignment;
  HlImage *source;
  GArray *answers; /* of Answer */
};

static void
clear_answer (gpointer data)
{
  Answer *answer = data;

  g_clear_pointer (&answer->history, hl_history_unref);
  g_clear_pointer (&answer->template, hl_history_unref);
}

static void
clear (gpointer data)
{
  HlAnswerKey *self = data;

  g_array_unref (self->answers);
  hl_assignment_unref (self->assignment);
  hl_image_unref (self->source);
}

HlAnswerKey *
hl_answer_key_ref (HlAnswerKey *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hl_answer_key_unref (HlAnswerKey *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static double
measure_lit_share (const HlImage *image)
{
  gsize count = 0;

  for (gsize i = 0; i < hl_image_get_byte_count (image); i += 4)
    count += hl_pixel_get_peak (image->pixels + i) > 0;
  return (double) count / (double) hl_size_area (hl_image_get_size (image));
}

static double
measure_mean_luminance (const HlImage *image)
{
  double sum = 0;

  for (gsize i = 0; i < hl_image_get_byte_count (image); i += 4)
    sum += hl_pixel_get_luminance (image->pixels + i);
  return sum / 1000 / (double) hl_size_area (hl_image_get_size (image));
}

static HlHistory *
make_template (HlPipeline *pipeline,
               const HlAssignedTask *task,
               HlHistory *history,
               GCancellable *cancellable,
               GError **error)
{
  guint index = hl_threshold_find_stage (history);
  const HlHistoryEntry *gated = hl_history_get (history, index);
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (task->recipe);
  const HlParam *params;
  HlStep *step;
  guint count;

  if (index == 0 || measure_lit_share (gated->image) >= LEAST_PASSING)
    return hl_history_ref (history);

  step = hl_recipe_edit (recipe, (guint) gated->id.step);
  params = hl_step_get_params (step, &count);
  for (guint i = 0; i < count; i++)
    if (params[i].flags & HL_PARAM_LUMINANCE)
      hl_step_set_number (step, i, floor (measure_mean_luminance (gated[-1].image)));
  return hl_history_new (pipeline, recipe, task->stage, cancellable, error);
}

HlAnswerKey *
hl_answer_key_new (HlAssignment *assignment,
                   HlImage *source,
                   HlDevice *device,
                   GCancellable *cancellable,
                   GError **error)
{
  /* Students' programs work on 8 bits. */
  HlImage *rounded = hl_image_convert (source, HL_PIXELS_BYTES, error);
  g_autoptr (HlAnswerKey) self = NULL;
  g_autoptr (HlPipeline) pipeline = NULL;

  if (rounded == NULL)
    return NULL;
  pipeline = hl_pipeline_new (&(HlTarget){ device, HL_PATH_REFERENCE }, rounded);
  self = g_atomic_rc_box_new (HlAnswerKey);
  *self = (HlAnswerKey){ hl_assignment_ref (assignment), rounded,
                         g_array_new (FALSE, FALSE, sizeof (Answer)) };
  g_array_set_clear_func (self->answers, clear_answer);
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      const HlAssignedTask *task = hl_assignment_get_task (assignment, i);
      Answer answer = { hl_history_new (pipeline, task->recipe, task->stage, cancellable, error) };

      if (answer.history != NULL)
        answer.template = make_template (pipeline, task, answer.history, cancellable, error);
      g_array_append_val (self->answers, answer);
      if (answer.template == NULL)
        {
          g_prefix_error (error, "[%s]: ", task->name);
          return NULL;
        }
    }
  return g_steal_pointer (&self);
}

HlAssignment *
hl_answer_key_get_assignment (const HlAnswerKey *self)
{
  return self->assignment;
}

HlImage *
hl_answer_key_get_source (const HlAnswerKey *self)
{
  return self->source;
}

HlHistory *
hl_answer_key_get_history (const HlAnswerKey *self, guint task)
{
  return g_array_index (self->answers, Answer, task).history;
}

HlHistory *
hl_answer_key_get_template (const HlAnswerKey *self, guint task)
{
  return g_array_index (self->answers, Answer, task).template;
}

guint
hl_answer_key_find_stage (const HlAnswerKey *self, guint task, guint earlier)
{
  const HlHistory *history = hl_answer_key_get_history (self, task);
  HlStageId id = hl_history_get_last (hl_answer_key_get_history (self, earlier))->id;
  guint n_common =
      hl_recipe_count_common (hl_assignment_get_task (self->assignment, task)->recipe,
                              hl_assignment_get_task (self->assignment, earlier)->recipe);

  for (guint i = 1; i + 1 < hl_history_get_length (history); i++)
    if (hl_stage_id_equal (hl_history_get (history, i)->id, id) && id.step < (int) n_common)
      return i;
  return 0;
}
