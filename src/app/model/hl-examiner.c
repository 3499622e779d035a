/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-examiner.h"

#include "app/model/hl-code-notes.h"
#include "app/model/hl-pause.h"

struct _HlExaminer
{
  GObject parent_instance;

  HlPreview *preview;
  HlPause *pause;
  gconstpointer client;
  int step;
  gboolean is_busy;

  /* What was examined last, or is being examined */
  HlImage *source;
  HlRecipe *recipe;

  HlExamination *examination;
  GError *error;
  const HlFinding *finding;
};

G_DEFINE_FINAL_TYPE (HlExaminer, hl_examiner, G_TYPE_OBJECT)

static const HlStep *
find_step (const HlRecipe *recipe, int index)
{
  const HlStep *step = recipe != NULL && index >= 0 && (guint) index < hl_recipe_get_length (recipe)
                           ? hl_recipe_get (recipe, (guint) index)
                           : NULL;

  return step != NULL && step->enabled ? step : NULL;
}

const HlStep *
hl_examiner_get_step (HlExaminer *self)
{
  return find_step (hl_document_get_recipe (hl_preview_get_document (self->preview)), self->step);
}

static void
clear_result (HlExaminer *self)
{
  self->finding = NULL;
  g_clear_pointer (&self->examination, hl_examination_unref);
  g_clear_error (&self->error);
}

static void
forget (HlExaminer *self)
{
  clear_result (self);
  g_clear_pointer (&self->source, hl_image_unref);
  g_clear_pointer (&self->recipe, hl_recipe_free);
}

static void
on_finished (GObject *object, GAsyncResult *result, gpointer data)
{
  HlExaminer *self = data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  clear_result (self);
  self->examination = g_task_propagate_pointer (G_TASK (result), &self->error);
  self->is_busy = FALSE;
  g_signal_emit_by_name (self, "changed");
}

static void
finish_in_thread (GTask *task, gpointer object, gpointer examination, GCancellable *cancellable)
{
  GError *error = NULL;

  if (hl_examination_finish (examination, HL_OBSERVER_BUDGET, cancellable, &error))
    g_task_return_pointer (task, hl_examination_ref (examination),
                           (GDestroyNotify) hl_examination_unref);
  else
    g_task_return_error (task, error);
}

static void
on_prepared (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = NULL;

  if (g_task_had_error (G_TASK (result)))
    {
      on_finished (object, result, data);
      return;
    }
  task = g_task_new (NULL, g_task_get_cancellable (G_TASK (result)), on_finished, data);
  g_task_set_task_data (task, g_task_propagate_pointer (G_TASK (result), NULL),
                        (GDestroyNotify) hl_examination_unref);
  g_task_run_in_thread (task, finish_in_thread);
}

static gboolean
prepare_on_worker (GTask *task, const HlWorkspace *workspace, gpointer step)
{
  GError *error = NULL;
  HlExamination *examination =
      hl_examination_prepare (&workspace->target, workspace->source, workspace->recipe,
                              GPOINTER_TO_INT (step), g_task_get_cancellable (task), &error);

  if (examination != NULL)
    g_task_return_pointer (task, examination, (GDestroyNotify) hl_examination_unref);
  else
    g_task_return_error (task, error);
  return G_SOURCE_REMOVE;
}

static void
examine (gpointer data, GCancellable *cancellable)
{
  HlExaminer *self = data;
  HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (GTask) task = NULL;

  if (!self->is_busy)
    return;
  g_clear_pointer (&self->source, hl_image_unref);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  self->source = hl_image_ref (request.source);
  self->recipe = hl_recipe_copy (request.recipe);

  /* The reference path would come without a device. */
  request.wish.has_path = FALSE;
  task = g_task_new (NULL, cancellable, on_prepared, self);
  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, prepare_on_worker,
                      GINT_TO_POINTER (self->step), NULL);
}

static gboolean
has_same_code (const HlStep *step, const HlStep *other)
{
  const HlStepFile *code;

  if (step == NULL || other == NULL || step->type != other->type)
    return FALSE;
  code = hl_step_get_code (step);
  return code == NULL || g_str_equal (code->text, hl_step_get_code (other)->text);
}

static void
on_edit (gpointer data)
{
  HlExaminer *self = data;
  const HlRequest request = hl_preview_get_request (self->preview);
  const HlStep *step = hl_examiner_get_step (self);

  if (self->source != request.source || self->error != NULL
      || !has_same_code (step, find_step (self->recipe, self->step)))
    forget (self);
  else if (self->is_busy
           || (int) hl_recipe_count_common (self->recipe, request.recipe) > self->step)
    return;
  self->is_busy = step != NULL;
  g_signal_emit_by_name (self, "changed");
}

void
hl_examiner_set_step (HlExaminer *self, gconstpointer client, int step)
{
  if (step < 0 && client != self->client)
    return;
  self->client = client;
  if (step == self->step)
    return;

  forget (self);
  self->step = step;
  self->is_busy = hl_examiner_get_step (self) != NULL;
  if (step >= 0)
    hl_pause_await (self->pause);
  else
    hl_pause_stop (self->pause);
  g_signal_emit_by_name (self, "changed");
}

gboolean
hl_examiner_is_busy (HlExaminer *self)
{
  return self->is_busy;
}

HlExamination *
hl_examiner_get_examination (HlExaminer *self)
{
  return self->examination;
}

const GError *
hl_examiner_get_error (HlExaminer *self)
{
  return self->error;
}

const HlFinding *
hl_examiner_get_finding (HlExaminer *self)
{
  return self->finding;
}

void
hl_examiner_choose_finding (HlExaminer *self, const HlFinding *finding)
{
  if (finding == self->finding)
    return;
  self->finding = finding;
  g_signal_emit_by_name (self, "finding-chosen");
}

const HlFinding *
hl_examiner_find_on_line (HlExaminer *self, const char *file, int line)
{
  const HlFinding *found = NULL;

  for (guint i = 0; self->examination != NULL && i < self->examination->findings->len; i++)
    {
      const HlFinding *finding = self->examination->findings->pdata[i];

      if (finding->place.line == line && g_strcmp0 (finding->place.file, file) == 0
          && (found == NULL || finding->kind < found->kind))
        found = finding;
    }
  return found;
}

void
hl_examiner_add_notes (HlExaminer *self, GArray *notes)
{
  for (guint i = 0; self->examination != NULL && i < self->examination->findings->len; i++)
    {
      const HlFinding *finding = self->examination->findings->pdata[i];
      HlCodeNote note = { finding->place.file, finding->place.line, finding->place.column,
                          finding->kind == HL_FINDING_WARNING ? HL_SEVERITY_WARNING
                                                              : HL_SEVERITY_ERROR,
                          g_utf8_make_valid (finding->message, -1) };

      g_array_append_val (notes, note);
    }
}

static void
hl_examiner_finalize (GObject *object)
{
  HlExaminer *self = HL_EXAMINER (object);

  hl_pause_free (self->pause);
  forget (self);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_examiner_parent_class)->finalize (object);
}

static void
hl_examiner_class_init (HlExaminerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_examiner_finalize;

  g_signal_new ("changed", HL_TYPE_EXAMINER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("finding-chosen", HL_TYPE_EXAMINER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
hl_examiner_init (HlExaminer *self)
{
  self->step = -1;
}

HlExaminer *
hl_examiner_new (HlPreview *preview)
{
  static const HlPauseFuncs funcs = { on_edit, examine };
  HlExaminer *self = g_object_new (HL_TYPE_EXAMINER, NULL);

  self->preview = g_object_ref (preview);
  self->pause = hl_pause_new (preview, &funcs, self);
  return self;
}
