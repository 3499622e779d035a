/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-folder-job.h"

#include "app/model/hl-watch.h"
#include "lab/photo/hl-batch.h"
#include "lab/photo/hl-folder.h"
#include "lab/photo/hl-look.h"
#include "lab/photo/hl-starting-steps.h"

#include <glib/gi18n.h>

#define MAX_LINES 6 /* of failures, and again of remarks */

struct _HlFolderJob
{
  char *folder;
  HlImage *source; /* the open picture, its steps and its place among the jobs */
  HlRecipe *recipe;
  guint place;
  HlRecipe *look; /* NULL if each picture gets its own starting steps */

  HlBatch *batch;
  const HlBatchJob *jobs;
  guint n_jobs, n_saved;
  char *stamp; /* of the open picture's result, once that is saved */
  GPtrArray *failures, *remarks;
};

static HlRecipe *
get_recipe (const HlBatchJob *job, const HlPicture *picture, gpointer data)
{
  const HlFolderJob *self = data;
  g_autoptr (HlRecipe) starting = NULL;

  if (job == &self->jobs[self->place])
    return hl_recipe_copy (self->recipe);
  starting = hl_starting_steps_new (picture);
  return self->look != NULL ? hl_look_carry (self->look, starting) : g_steal_pointer (&starting);
}

static void
name_result (HlFolderJob *self, guint index)
{
  for (guint number = 1; self->jobs[index].output == NULL; number++)
    {
      g_autofree char *name = hl_folder_name_result (self->jobs[index].input, number);
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      hl_batch_set_output (self->batch, index, path, NULL);
    }
}

HlFolderJob *
hl_folder_job_new (HlDocument *document, const char *folder, const HlSaveOptions *options)
{
  HlFolderJob *self = g_new0 (HlFolderJob, 1);
  g_auto (GStrv) paths = hl_folder_list_pictures (hl_document_get_path (document), &self->place);

  self->folder = g_strdup (folder);
  self->source = hl_image_ref (hl_document_get_source (document));
  self->recipe = hl_recipe_copy (hl_document_get_recipe (document));
  self->look = hl_document_has_starting_look (document) ? NULL : hl_document_copy_look (document);
  self->batch = hl_batch_new ((const char *const *) paths, options, get_recipe, self);
  self->jobs = hl_batch_get_jobs (self->batch, &self->n_jobs);
  self->failures = g_ptr_array_new ();
  self->remarks = g_ptr_array_new ();
  for (guint i = 0; i < self->n_jobs; i++)
    name_result (self, i);
  return self;
}

void
hl_folder_job_free (HlFolderJob *self)
{
  g_ptr_array_unref (self->remarks);
  g_ptr_array_unref (self->failures);
  hl_batch_free (self->batch);
  g_clear_pointer (&self->look, hl_recipe_free);
  hl_recipe_free (self->recipe);
  hl_image_unref (self->source);
  g_free (self->stamp);
  g_free (self->folder);
  g_free (self);
}

guint
hl_folder_job_count (const HlFolderJob *self)
{
  guint count = 0;

  for (guint i = 0; i < self->n_jobs; i++)
    count += self->jobs[i].output != NULL;
  return count;
}

static gboolean
result_exists (const HlBatchJob *job)
{
  return job->output != NULL && g_file_test (job->output, G_FILE_TEST_EXISTS);
}

guint
hl_folder_job_count_existing (const HlFolderJob *self)
{
  guint count = 0;

  for (guint i = 0; i < self->n_jobs; i++)
    count += result_exists (&self->jobs[i]) ? 1 : 0;
  return count;
}

void
hl_folder_job_skip_existing (HlFolderJob *self)
{
  for (guint i = 0; i < self->n_jobs; i++)
    if (result_exists (&self->jobs[i]))
      hl_batch_leave_out (self->batch, i);
}

/* Most remarks, such as that on the GPS position, are the same for every file. */
static void
add_remarks (HlFolderJob *self, GStrv remarks)
{
  for (; *remarks != NULL; remarks++)
    if (!g_ptr_array_find_with_equal_func (self->remarks, *remarks, g_str_equal, NULL))
      g_ptr_array_add (self->remarks, *remarks);
}

static void
take_note (HlFolderJob *self, const HlBatchJob *job)
{
  if (job->error != NULL)
    {
      if (!g_error_matches (job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_ptr_array_add (self->failures, job->error->message);
      return;
    }
  self->n_saved++;
  add_remarks (self, job->input_remarks);
  add_remarks (self, job->output_remarks);
  if (job == &self->jobs[self->place])
    self->stamp = hl_watch_get_stamp (job->output);
}

gboolean
hl_folder_job_run (HlFolderJob *self,
                   const HlWish *wish,
                   const HlProgress *progress,
                   GError **error)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  const guint count = hl_folder_job_count (self);
  const HlBatchJob *job;
  HlTarget target;

  if (!hl_target_choose (&target, devices, wish, NULL, error)
      || !hl_file_make_folder (self->folder, error))
    return FALSE;
  hl_batch_start (self->batch, progress->cancellable);
  for (guint done = 1; (job = hl_batch_next (self->batch, &target)) != NULL; done++)
    {
      take_note (self, job);
      hl_progress_update (progress, (double) done / count, NULL);
    }
  return TRUE;
}

guint
hl_folder_job_count_saved (const HlFolderJob *self)
{
  return self->n_saved;
}

static void
append_lines (GString *text, const GPtrArray *lines)
{
  const guint more = lines->len - MIN (lines->len, MAX_LINES);

  for (guint i = 0; i < lines->len - more; i++)
    g_string_append_printf (text, "\n\n%s", (const char *) lines->pdata[i]);
  if (more == 0)
    return;
  g_string_append (text, "\n\n");
  /* Translators: ends a list of errors or remarks. */
  g_string_append_printf (text, ngettext ("And %u more.", "And %u more.", more), more);
}

char *
hl_folder_job_summarise (const HlFolderJob *self)
{
  g_autofree char *folder = g_filename_display_name (self->folder);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("In “%s”"), folder);
  append_lines (text, self->failures);
  append_lines (text, self->remarks);
  return g_string_free (text, FALSE);
}

void
hl_folder_job_mark_saved (const HlFolderJob *self, HlDocument *document)
{
  if (self->stamp != NULL && self->source == hl_document_get_source (document))
    hl_document_mark_saved (document, self->jobs[self->place].output, self->stamp, self->recipe);
}
