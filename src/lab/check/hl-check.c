/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-check.h"

#include "lab/check/hl-judge.h"

#include <glib/gi18n-lib.h>

static HlCheck *
check_new (void)
{
  HlCheck *self = g_new0 (HlCheck, 1);

  self->verdicts = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_verdict_unref);
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
hl_check_free (HlCheck *self)
{
  g_ptr_array_unref (self->verdicts);
  g_ptr_array_unref (self->remarks);
  g_free (self);
}

guint
hl_check_count_right (const HlCheck *self)
{
  guint count = 0;

  for (guint i = 0; i < self->verdicts->len; i++)
    count += ((const HlVerdict *) self->verdicts->pdata[i])->ok;
  return count;
}

HlVerdict *
hl_check_find_verdict (const HlCheck *self, guint task)
{
  HlVerdict *found = NULL;

  for (guint i = 0; i < self->verdicts->len; i++)
    {
      HlVerdict *verdict = self->verdicts->pdata[i];

      if (verdict->task == task && (found == NULL || (found->ok && !verdict->ok)))
        found = verdict;
    }
  return found;
}

char *
hl_check_summarise (const HlCheck *self)
{
  guint total = self->verdicts->len + self->n_missing;
  g_autofree char *right = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u of %u image right", "%u of %u images right", total),
      hl_check_count_right (self), total);

  if (self->n_missing == 0)
    return g_steal_pointer (&right);
  /* Translators: the first part is “3 of 11 images right”. */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s, %u missing", "%s, %u missing", self->n_missing), right,
      self->n_missing);
}

static char *
join (GPtrArray *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  return g_string_free (list, FALSE);
}

static void
remark_on_twins (HlCheck *self, const HlAssignment *assignment, guint task)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (guint i = 0; i < self->verdicts->len; i++)
    {
      const HlVerdict *verdict = self->verdicts->pdata[i];

      if (verdict->task == task)
        g_ptr_array_add (names, verdict->name);
    }
  list = join (names);
  if (names->len > 1)
    g_ptr_array_add (
        self->remarks,
        g_strdup_printf (_ ("There are several files for %s, and each has to be right: %s."),
                         hl_assignment_get_task (assignment, task)->name, list));
}

static void
remark_on_files (HlCheck *self,
                 const HlAssignment *assignment,
                 const HlSubmission *submission,
                 const HlSubmission *neighbours)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();
  g_autofree char *strays = join (submission->strays);
  g_autofree char *list = NULL;

  for (guint i = 0; i < submission->faults->len; i++)
    g_ptr_array_add (self->remarks, g_strdup (submission->faults->pdata[i]));
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      remark_on_twins (self, assignment, i);
      if (!hl_submission_has_task (submission, i) && !hl_submission_has_task (neighbours, i))
        g_ptr_array_add (missing, hl_assignment_get_task (assignment, i)->name);
    }
  self->n_missing = missing->len;
  list = join (missing);
  if (missing->len > 0)
    g_ptr_array_add (self->remarks, g_strdup_printf (_ ("Missing: %s."), list));

  /* Other files matter only if one of them may have been meant for a missing task. */
  if (missing->len > 0 && submission->strays->len > 0)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf (_ ("Not an image of a task, and not checked: %s."), strays));
}

static void
remark_on_threshold (HlCheck *self, const HlAssignment *assignment, const GPtrArray *verdicts)
{
  for (guint i = 0; i < verdicts->len; i++)
    {
      const HlVerdict *verdict = verdicts->pdata[i];

      if (isnan (verdict->threshold)
          || !hl_assignment_get_task (assignment, verdict->task)->any_threshold)
        continue;
      g_ptr_array_add (self->remarks,
                       verdict->ok
                           ? g_strdup_printf (_ ("The threshold is %g, going by %s."),
                                              verdict->threshold, verdict->name)
                           : g_strdup_printf (_ ("The expected images have a threshold of %g."),
                                              verdict->threshold));
      return;
    }
}

static gboolean
is_stage_of_any (const HlAnswerKey *key, guint task, const HlSubmission *submission)
{
  for (guint i = 0; i < submission->files->len; i++)
    if (hl_answer_key_find_stage (
            key, ((const HlSubmittedFile *) submission->files->pdata[i])->task, task)
        > 0)
      return TRUE;
  return FALSE;
}

/* Of @neighbours, only the stages that @submission builds on are judged, and none is reported. */
static HlCheck *
judge_all (const HlAnswerKey *key,
           const HlSubmission *submission,
           const HlSubmission *neighbours,
           double threshold,
           GCancellable *cancellable,
           GError **error)
{
  const HlAssignment *assignment = hl_answer_key_get_assignment (key);
  g_autoptr (HlCheck) self = check_new ();
  g_autoptr (HlCheck) unreported = check_new ();
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (guint task = 0; task < hl_assignment_count_tasks (assignment); task++)
    {
      gboolean named = hl_submission_has_task (submission, task);
      const GPtrArray *files = named ? submission->files : neighbours->files;

      for (guint i = 0; i < files->len; i++)
        {
          const HlSubmittedFile *file = files->pdata[i];
          HlVerdict *verdict;

          if (file->task != task || (!named && !is_stage_of_any (key, task, submission)))
            continue;
          verdict = hl_judge (key, file, all, threshold, cancellable, error);
          if (verdict == NULL)
            return NULL;
          g_ptr_array_add (named ? self->verdicts : unreported->verdicts, verdict);
          g_ptr_array_add (all, verdict);
        }
    }
  remark_on_files (self, assignment, submission, neighbours);
  if (isnan (threshold))
    remark_on_threshold (self, assignment, all);
  return g_steal_pointer (&self);
}

HlCheck *
hl_check_paths (const HlAnswerKey *key,
                const char *const *paths,
                double threshold,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (HlSubmission) submission = hl_submission_new (key, cancellable);
  g_autoptr (HlSubmission) neighbours = hl_submission_new (key, cancellable);
  const HlAssignment *assignment = hl_answer_key_get_assignment (key);
  g_autofree char *first = g_filename_display_name (paths[0]);
  g_autofree char *folder = g_path_get_dirname (paths[0]);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = g_filename_display_name (paths[i]);

      if (!hl_submission_add (submission, paths[i], FALSE, error))
        {
          g_prefix_error (error, _ ("Cannot check “%s”: "), name);
          return NULL;
        }
    }
  if (submission->files->len == 0)
    {
      hl_fail (error, HL_ERROR_FAILED,
               _ ("There is nothing to check in “%s”: images are known by their names, such as "
                  "%s.bmp"),
               first, hl_assignment_get_task (assignment, 0)->name);
      return NULL;
    }

  /* They only help, so it does not matter if they cannot be read. */
  if (hl_assignment_find_task (assignment, paths[0]) >= 0)
    hl_submission_add (neighbours, folder, FALSE, NULL);
  return judge_all (key, submission, neighbours, threshold, cancellable, error);
}

HlCheck *
hl_check_submission (const HlAnswerKey *key,
                     const char *path,
                     double threshold,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (HlSubmission) submission = hl_submission_new (key, cancellable);

  if (!hl_submission_add (submission, path, TRUE, error))
    return NULL;
  return judge_all (key, submission, submission, threshold, cancellable, error);
}

HlVerdict *
hl_check_task (const HlAnswerKey *key,
               const char *path,
               guint task,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (HlSubmission) others = hl_submission_new (key, cancellable);
  g_autoptr (HlSubmission) wanted = hl_submission_new (key, cancellable);
  g_autoptr (HlCheck) check = NULL;

  if (!hl_submission_add (others, path, TRUE, error))
    return NULL;
  for (guint i = others->files->len; i-- > 0;)
    if (((const HlSubmittedFile *) others->files->pdata[i])->task == task)
      g_ptr_array_insert (wanted->files, 0, g_ptr_array_steal_index (others->files, i));
  if (wanted->files->len == 0)
    {
      hl_fail (error, HL_ERROR_FAILED, _ ("The file is no longer there"));
      return NULL;
    }
  check = judge_all (key, wanted, others, NAN, cancellable, error);
  return check != NULL ? hl_verdict_ref (hl_check_find_verdict (check, task)) : NULL;
}
