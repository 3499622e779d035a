/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/examine/hl-examination.h"

#include "lab/examine/hl-cut.h"

#include <glib/gi18n-lib.h>

#define ODD_CUT_BUDGET (HL_OBSERVER_BUDGET / 30)

/* One run of the steps. */
typedef struct
{
  const HlTarget *target;
  const HlRecipe *recipe;
  int step; /* or HL_EVERY_STEP, and then each launch is observed at once */
  const HlPixelPosition *at;
  GCancellable *cancellable;
  GPtrArray *launches;
  gboolean has_declined; /* to let the last of them happen */
} Pass;

static HlExamination *
make_examination (void)
{
  HlExamination *self = g_atomic_rc_box_new (HlExamination);

  *self = (HlExamination){
    .launches = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_examined_launch_free),
    .findings = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_finding_unref),
    .gaps = g_ptr_array_new_with_free_func (g_free),
    .cut_launches = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_examined_launch_free),
    .odd_findings = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_finding_unref),
  };
  return self;
}

HlExamination *
hl_examination_ref (HlExamination *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_examination (gpointer data)
{
  HlExamination *self = data;

  g_ptr_array_unref (self->launches);
  g_ptr_array_unref (self->findings);
  g_ptr_array_unref (self->gaps);
  g_ptr_array_unref (self->cut_launches);
  g_ptr_array_unref (self->odd_findings);
  g_strfreev (self->remarks);
}

void
hl_examination_unref (HlExamination *self)
{
  g_atomic_rc_box_release_full (self, clear_examination);
}

static guint
count_faults (const GPtrArray *findings)
{
  guint count = 0;

  for (guint i = 0; i < findings->len; i++)
    count += ((const HlFinding *) findings->pdata[i])->kind != HL_FINDING_WARNING;
  return count;
}

guint
hl_examination_count_faults (const HlExamination *self)
{
  return count_faults (self->findings);
}

static gboolean
may_hang (const HlExaminedLaunch *launch)
{
  for (guint i = 0; i < launch->findings->len; i++)
    if (((const HlFinding *) launch->findings->pdata[i])->kind == HL_FINDING_DIVERGENT_BARRIER)
      return TRUE;
  return FALSE;
}

/* A user's step has one launch, so the step that is prepared need not run. */
static gboolean
watch (const HlWatchedLaunch *watched, gpointer data, GError **error)
{
  Pass *self = data;
  HlExaminedLaunch *launch =
      hl_examined_launch_new (watched, hl_recipe_get (self->recipe, (guint) watched->step));

  g_ptr_array_add (self->launches, launch);
  if (self->step == HL_EVERY_STEP)
    {
      if (!hl_examined_launch_observe (launch, HL_OBSERVER_BUDGET, self->cancellable, error))
        return FALSE;
      if (self->at != NULL && launch->observer != NULL)
        launch->trace =
            hl_observer_trace (launch->observer, launch->observation, self->at->x, self->at->y);
      hl_examined_launch_let_go (launch);
    }
  self->has_declined = self->step == HL_EVERY_STEP ? may_hang (launch) : watched->program == NULL;
  return !self->has_declined || hl_fail (error, HL_ERROR_KERNEL, "%s", launch->kernel);
}

/* A step that fails on the device is no error if its findings say why. */
static gboolean
run_pass (HlExamination *self, Pass *pass, HlImage *source, GError **error)
{
  const HlWatcher watcher = { pass->step, watch, pass };
  const HlQuery query = { pass->step == HL_EVERY_STEP ? HL_STAGE_FINAL
                                                      : (HlStageId){ pass->step, G_MAXUINT },
                          .once = TRUE, .watcher = &watcher };
  const HlTarget fastest = { pass->target->device, HL_PATH_TUNED };
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&fastest, source);
  g_autoptr (GError) failure = NULL;
  g_autoptr (HlImage) result =
      hl_pipeline_query (pipeline, pass->recipe, &query, pass->cancellable, &failure);
  const HlExaminedLaunch *last =
      pass->launches->len > 0 ? pass->launches->pdata[pass->launches->len - 1] : NULL;

  if (result != NULL && pass->launches == self->launches)
    self->remarks = hl_report_list_remarks (hl_pipeline_get_report (pipeline));
  if (result != NULL)
    return TRUE;
  if (!pass->has_declined
      && !(last != NULL && last->step == hl_pipeline_get_failed_step (pipeline)
           && failure->code == HL_ERROR_KERNEL && count_faults (last->findings) > 0))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (pass->launches == self->launches
      && last->step < hl_recipe_resolve (pass->recipe, query.stage).step)
    g_ptr_array_add (
        self->gaps, g_strdup_printf (
                        _ ("Step %d cannot run as it is, so the steps after it were not examined."),
                        last->step + 1));
  return TRUE;
}

/* Takes @text. */
static void
add_cut_gap (HlExamination *self, char *text)
{
  g_ptr_array_add (self->gaps,
                   g_strdup_printf (_ ("A picture of another shape was not tried: %s"), text));
  g_free (text);
}

/* A wrong check of the bounds shows on many lines, and the first is enough. */
static void
add_odd_finding (HlExamination *self, const HlExaminedLaunch *launch, HlSize size)
{
  for (guint i = 0; i < launch->findings->len; i++)
    {
      HlFinding *finding = launch->findings->pdata[i];
      g_autofree char *message = NULL;

      if (finding->kind != HL_FINDING_OUT_OF_BOUNDS
          && finding->kind != HL_FINDING_DIVERGENT_BARRIER)
        continue;
      message = g_steal_pointer (&finding->message);
      /* Translators: the size of a picture, then a finding. */
      finding->message =
          g_strdup_printf (_ ("On a size that the groups do not divide, such as %d × %d: %s"),
                           size.width, size.height, message);
      finding->kind = HL_FINDING_WARNING;
      finding->is_hint = TRUE;
      g_ptr_array_add (self->odd_findings, hl_finding_ref (finding));
      return;
    }
}

/* The kernel may be meant for whole groups only, so this yields warnings, and nothing where the
 * steps do not run on that size. */
static void
try_odd_cut (HlExamination *self, Pass pass, int step, const HlImage *source)
{
  g_autoptr (GPtrArray) launches =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_examined_launch_free);
  g_autoptr (HlImage) cut = hl_cut_make_odd (source, NULL);

  pass = (Pass){ pass.target, pass.recipe, step, NULL, pass.cancellable, launches };
  if (cut == NULL || !run_pass (self, &pass, cut, NULL) || launches->len == 0
      || !hl_examined_launch_observe (launches->pdata[0], ODD_CUT_BUDGET, pass.cancellable, NULL))
    return;
  hl_examined_launch_let_go (launches->pdata[0]);
  add_odd_finding (self, launches->pdata[0], hl_image_get_size (cut));
}

static gboolean
run_passes (HlExamination *self, Pass pass, HlImage *source, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (HlImage) cut = NULL;
  g_autofree char *obstacle = NULL;

  if (pass.target->device == NULL)
    return hl_fail (error, HL_ERROR_NO_DEVICE,
                    _ ("Examining needs an OpenCL device. Install your graphics card’s OpenCL "
                       "driver, or pocl-opencl-icd"));
  pass.launches = self->launches;
  if (!run_pass (self, &pass, source, error))
    return FALSE;
  obstacle = hl_cut_find_obstacle (hl_image_get_size (source), pass.recipe);
  for (guint i = 0; i < self->launches->len && obstacle == NULL; i++)
    {
      const HlExaminedLaunch *launch = self->launches->pdata[i];

      if (hl_cut_needs_odd_sides (launch, hl_recipe_get (pass.recipe, (guint) launch->step)))
        try_odd_cut (self, pass, launch->step, source);
    }
  if (!hl_cut_is_needed (hl_image_get_size (source), self->launches))
    return !g_cancellable_set_error_if_cancelled (pass.cancellable, error);
  if (obstacle != NULL)
    {
      add_cut_gap (self, g_steal_pointer (&obstacle));
      return TRUE;
    }
  if ((cut = hl_cut_make (source, error)) == NULL)
    return FALSE;
  self->cut_size = hl_image_get_size (cut);
  pass.launches = self->cut_launches;
  pass.at = NULL;
  pass.has_declined = FALSE;
  if (!run_pass (self, &pass, cut, &failure))
    add_cut_gap (self, g_strdup (failure->message));
  return !g_cancellable_set_error_if_cancelled (pass.cancellable, error);
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  const HlFinding *first = *(HlFinding *const *) a, *second = *(HlFinding *const *) b;

  return first->step != second->step ? first->step - second->step
                                     : first->place.line - second->place.line;
}

/* The same kernel may be launched many times, and the compiler often warns of what is then seen to
 * happen. */
static gboolean
is_known (const HlExamination *self, const HlFinding *finding)
{
  for (guint i = 0; i < self->findings->len; i++)
    {
      const HlFinding *known = self->findings->pdata[i];

      if (known->step == finding->step && known->place.file == finding->place.file
          && known->place.line == finding->place.line
          && (known->kind == finding->kind || finding->is_hint))
        return TRUE;
    }
  return FALSE;
}

static void
add_findings (HlExamination *self, const HlExaminedLaunch *launch, gboolean is_cut)
{
  /* A launch lists its slips first, and here they come last. */
  for (guint i = launch->findings->len; i-- > 0;)
    {
      HlFinding *finding = launch->findings->pdata[i];
      g_autofree char *message = NULL;

      if (is_known (self, finding))
        continue;
      g_ptr_array_add (self->findings, hl_finding_ref (finding));
      if (!is_cut)
        continue;
      message = g_steal_pointer (&finding->message);
      /* Translators: the size of a picture, then a finding. */
      finding->message = g_strdup_printf (_ ("On a cut of %d × %d: %s"), self->cut_size.width,
                                          self->cut_size.height, message);
    }
}

static void
sum_up (HlExamination *self)
{
  for (guint i = 0; i < self->launches->len; i++)
    {
      const HlExaminedLaunch *launch = self->launches->pdata[i];

      add_findings (self, launch, FALSE);
      if (launch->gap != NULL)
        /* Translators: a step's number, its kernel, and what was not observed of it. */
        g_ptr_array_add (self->gaps, g_strdup_printf (_ ("Step %d, %s: %s"), launch->step + 1,
                                                      launch->kernel, launch->gap));
    }
  for (guint i = 0; i < self->cut_launches->len; i++)
    if (hl_cut_is_fair (self->cut_launches->pdata[i], self->launches))
      add_findings (self, self->cut_launches->pdata[i], TRUE);
    else
      add_cut_gap (self,
                   g_strdup_printf (_ ("the local size of step %d does not divide it."),
                                    ((HlExaminedLaunch *) self->cut_launches->pdata[i])->step + 1));
  g_ptr_array_set_size (self->cut_launches, 0);
  for (guint i = 0; i < self->odd_findings->len; i++)
    if (!is_known (self, self->odd_findings->pdata[i]))
      g_ptr_array_add (self->findings, hl_finding_ref (self->odd_findings->pdata[i]));
  g_ptr_array_sort (self->findings, compare_findings);
}

HlExamination *
hl_examine (const HlTarget *target,
            HlImage *source,
            const HlRecipe *recipe,
            const HlPixelPosition *at,
            GError **error)
{
  g_autoptr (HlExamination) self = make_examination ();

  if (!run_passes (self, (Pass){ target, recipe, HL_EVERY_STEP, at }, source, error))
    return NULL;
  sum_up (self);
  return g_steal_pointer (&self);
}

HlExamination *
hl_examination_prepare (const HlTarget *target,
                        HlImage *source,
                        const HlRecipe *recipe,
                        int step,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (HlExamination) self = make_examination ();

  return run_passes (self, (Pass){ target, recipe, step, NULL, cancellable }, source, error)
             ? g_steal_pointer (&self)
             : NULL;
}

gboolean
hl_examination_finish (HlExamination *self,
                       gint64 budget,
                       GCancellable *cancellable,
                       GError **error)
{
  for (guint i = 0; i < self->launches->len; i++)
    if (!hl_examined_launch_observe (self->launches->pdata[i], budget, cancellable, error))
      return FALSE;
  for (guint i = 0; i < self->cut_launches->len; i++)
    {
      if (!hl_examined_launch_observe (self->cut_launches->pdata[i], budget, cancellable, error))
        return FALSE;
      hl_examined_launch_let_go (self->cut_launches->pdata[i]);
    }
  sum_up (self);
  return TRUE;
}
