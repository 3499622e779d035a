/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-check.h"

#include "io/hl-load.h"
#include "lab/check/hl-judge.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>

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

char *
hl_check_summarise (const HlCheck *self)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u of %u image right",
                                       "%u of %u images right", self->verdicts->len),
                          hl_check_count_right (self), self->verdicts->len);
}

static gboolean
has_task (const GPtrArray *verdicts, const HlTask *task)
{
  for (guint i = 0; i < verdicts->len; i++)
    if (((const HlVerdict *) verdicts->pdata[i])->task == task)
      return TRUE;
  return FALSE;
}

static void
add_file (HlCheck *self, const char *path, gboolean named)
{
  const HlTask *task = hl_assignment_find_task (path);
  g_autofree char *name = g_filename_display_basename (path);

  if (task != NULL)
    g_ptr_array_add (self->verdicts, hl_verdict_new (path, task));
  else if (g_ascii_strcasecmp (name, HL_CHART_FILE) == 0)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf (_ ("%s is a chart, which is not checked."), name));
  else if (named || g_ascii_strncasecmp (name, "Task", 4) == 0)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf (_ ("“%s” is not named like one of the images."), name));
}

static gboolean
add_folder (HlCheck *self, const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      add_file (self, child, FALSE);
    }
  return folder != NULL;
}

static void
remark_on_missing (HlCheck *self)
{
  const char *names[HL_N_TASKS + 1] = { NULL };
  g_autofree char *list = NULL;
  guint count = 0;

  for (guint i = 0; i < HL_N_TASKS; i++)
    if (!has_task (self->verdicts, hl_assignment_get_task (i)))
      names[count++] = hl_assignment_get_task (i)->name;

  list = g_strjoinv (", ", (GStrv) names);
  if (count > 0)
    g_ptr_array_add (self->remarks, g_strdup_printf (_ ("Missing: %s."), list));
}

static gboolean
gather (HlCheck *self, const char *const *paths, GError **error)
{
  g_autofree char *first = g_filename_display_name (paths[0]);
  gboolean any_folder = FALSE;

  for (; *paths != NULL; paths++)
    {
      GStatBuf status;

      if (g_stat (*paths, &status) != 0)
        {
          g_autofree char *name = NULL;

          hl_fail_errno (error, errno, NULL);
          name = g_filename_display_name (*paths);
          g_prefix_error (error, _ ("Cannot check “%s”: "), name);
          return FALSE;
        }
      if (!S_ISDIR (status.st_mode))
        add_file (self, *paths, TRUE);
      else if (!add_folder (self, *paths, error))
        return FALSE;
      any_folder |= S_ISDIR (status.st_mode);
    }

  if (self->verdicts->len == 0)
    return hl_fail (error, HL_ERROR_FAILED,
                    _ ("There is nothing to check in “%s”: images are known by their names, "
                       "Task1a.bmp to Task4d.bmp"),
                    first);
  if (any_folder)
    remark_on_missing (self);
  return TRUE;
}

static HlCheck *
check_new (void)
{
  HlCheck *self = g_new (HlCheck, 1);

  self->verdicts = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_verdict_free);
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

static int
compare_verdicts (gconstpointer a, gconstpointer b)
{
  const HlVerdict *first = *(HlVerdict *const *) a;
  const HlVerdict *second = *(HlVerdict *const *) b;
  int order = strcmp (first->task->name, second->task->name);

  return order != 0 ? order : strcmp (first->path, second->path);
}

/* Everything to judge, in order: the verdicts, and the earlier stages of the bloom that lie beside
 * them, which belong to @neighbours. */
static GPtrArray *
make_agenda (HlCheck *self, HlCheck *neighbours)
{
  GPtrArray *agenda = g_ptr_array_new ();
  g_autofree char *folder = NULL;
  const HlVerdict *last;

  g_ptr_array_sort (self->verdicts, compare_verdicts);
  g_ptr_array_extend (agenda, self->verdicts, NULL, NULL);
  last = self->verdicts->pdata[self->verdicts->len - 1];

  folder = g_path_get_dirname (last->path);
  add_folder (neighbours, folder, NULL);
  for (guint i = 0; i < neighbours->verdicts->len; i++)
    {
      HlVerdict *verdict = neighbours->verdicts->pdata[i];

      if (verdict->task->kind >= HL_TASK_BRIGHT && verdict->task < last->task
          && !has_task (self->verdicts, verdict->task))
        g_ptr_array_add (agenda, verdict);
    }
  g_ptr_array_sort (agenda, compare_verdicts);
  return agenda;
}

static void
load (HlVerdict *verdict, const HlImage *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = hl_load_file (verdict->path, NULL, &error);

  if (picture == NULL)
    hl_verdict_say (verdict, "%s.", error->message);
  else if (!hl_size_equal (hl_image_get_size (picture->image), hl_image_get_size (source)))
    hl_verdict_say (verdict,
                    _ ("It has %d × %d pixels, but the input has %d × %d: make it from the same "
                       "input, and save it with that width and height."),
                    picture->image->width, picture->image->height, source->width, source->height);
  else
    verdict->image = hl_image_ref (picture->image);
}

static void
remark_on_threshold (HlCheck *self, const GPtrArray *agenda, double threshold)
{
  for (guint i = 0; i < agenda->len; i++)
    {
      const HlVerdict *verdict = agenda->pdata[i];

      if (verdict->image == NULL || verdict->task->kind < HL_TASK_BRIGHT)
        continue;
      g_ptr_array_add (
          self->remarks,
          verdict->task->kind == HL_TASK_BRIGHT
              ? g_strdup_printf (_ ("The threshold is %g, going by %s."), threshold, verdict->name)
              : g_strdup_printf (_ ("Without Task4a, the threshold is taken to be %g."),
                                 threshold));
      return;
    }
}

HlCheck *
hl_check_run (const HlImage *source,
              const char *const *paths,
              double threshold,
              const HlProgress *progress,
              GError **error)
{
  g_autoptr (HlCheck) self = check_new ();
  g_autoptr (HlCheck) neighbours = check_new ();
  g_autoptr (HlJudge) judge =
      hl_judge_new (source, threshold, progress != NULL ? progress->cancellable : NULL);
  g_autoptr (GPtrArray) agenda = NULL;

  if (!gather (self, paths, error))
    return NULL;

  agenda = make_agenda (self, neighbours);
  for (guint i = 0; i < agenda->len; i++)
    {
      HlVerdict *verdict = agenda->pdata[i];

      if (!hl_progress_update (progress, (double) i / agenda->len, error))
        return NULL;
      load (verdict, source);
      if (verdict->image != NULL && !hl_judge_rule (judge, verdict, error))
        return NULL;
    }
  if (isnan (threshold))
    remark_on_threshold (self, agenda, hl_judge_get_threshold (judge));
  return g_steal_pointer (&self);
}
