/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/photo/hl-batch.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <sys/stat.h>

/* One for each of decoding, kernels and encoding. This bounds the memory. */
#define MAX_UNDER_WAY 3

struct _HlBatch
{
  HlSaveOptions options;
  HlBatchRecipeFunc get_recipe;
  gpointer data;

  HlBatchJob *jobs;
  guint n_jobs, n_begun, n_under_way;
  GHashTable *inputs, *outputs; /* the job for each identify() */
  HlProgress progress;
  GThreadPool *pool;
  GAsyncQueue *returned; /* of jobs that the pool is done with */
};

/* A key that is equal for all the paths to one file, or to one name if there is no file yet. */
static char *
identify (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return g_canonicalize_filename (path, NULL);
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

HlBatch *
hl_batch_new (const char *const *inputs,
              const HlSaveOptions *options,
              HlBatchRecipeFunc get_recipe,
              gpointer data)
{
  HlBatch *self = g_new0 (HlBatch, 1);

  self->options = *options;
  self->get_recipe = get_recipe;
  self->data = data;
  self->n_jobs = g_strv_length ((GStrv) inputs);
  self->jobs = g_new0 (HlBatchJob, self->n_jobs);
  self->inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->returned = g_async_queue_new ();
  for (guint i = 0; i < self->n_jobs; i++)
    {
      self->jobs[i].input = g_strdup (inputs[i]);
      g_hash_table_insert (self->inputs, identify (inputs[i]), &self->jobs[i]);
    }
  return self;
}

void
hl_batch_free (HlBatch *self)
{
  if (self->pool != NULL)
    g_thread_pool_free (self->pool, TRUE, TRUE);
  for (guint i = 0; i < self->n_jobs; i++)
    {
      HlBatchJob *job = &self->jobs[i];

      g_clear_pointer (&job->picture, hl_picture_free);
      g_clear_error (&job->error);
      g_strfreev (job->input_remarks);
      g_strfreev (job->output_remarks);
      g_free (job->input);
      g_free (job->output);
    }
  g_clear_object (&self->progress.cancellable);
  g_async_queue_unref (self->returned);
  g_hash_table_unref (self->outputs);
  g_hash_table_unref (self->inputs);
  g_free (self->jobs);
  g_free (self);
}

const HlBatchJob *
hl_batch_get_jobs (const HlBatch *self, guint *count)
{
  *count = self->n_jobs;
  return self->jobs;
}

gboolean
hl_batch_set_output (HlBatch *self, guint index, const char *path, GError **error)
{
  HlBatchJob *job = &self->jobs[index];
  g_autofree char *key = identify (path);
  const HlBatchJob *victim = g_hash_table_lookup (self->inputs, key);
  const HlBatchJob *other = victim != NULL ? victim : g_hash_table_lookup (self->outputs, key);
  g_autofree char *other_input = g_filename_display_name (other != NULL ? other->input : "");
  g_autofree char *input = g_filename_display_name (job->input);
  g_autofree char *output = g_filename_display_name (path);

  if (victim != NULL)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Saving “%s” would replace the input “%s”; choose another --out-dir"),
                    output, other_input);
  if (other != NULL)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("“%s” and “%s” would both be saved as “%s”; rename one of them"),
                    other_input, input, output);
  g_hash_table_insert (self->outputs, g_steal_pointer (&key), job);
  job->output = g_strdup (path);
  return TRUE;
}

void
hl_batch_leave_out (HlBatch *self, guint index)
{
  g_clear_pointer (&self->jobs[index].output, g_free);
}

static void
load (const HlBatch *self, HlBatchJob *job)
{
  HlSaveOptions options = self->options;
  HlImage *source;

  if ((job->picture = hl_load_file (job->input, &self->progress, &job->error)) == NULL)
    return;
  options.metadata = job->picture->metadata;
  source = hl_save_prepare_source (job->picture->image, job->output, &options, &job->error);
  if (source == NULL)
    return;
  hl_image_unref (job->picture->image);
  job->picture->image = source;
}

static void
save (const HlBatch *self, HlBatchJob *job)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  HlSaveOptions options = self->options;

  options.metadata = job->picture->metadata;
  options.axes_swapped = job->axes_swapped;
  options.expendable = &job->picture->image;
  options.progress = &self->progress;
  hl_save_file (job->picture->image, job->output, &options, remarks, &job->error);
  job->output_remarks = g_strv_builder_end (remarks);
}

static void
load_or_save (gpointer item, gpointer data)
{
  const HlBatch *self = data;
  HlBatchJob *job = item;

  if (job->rendered)
    save (self, job);
  else
    load (self, job);
  g_async_queue_push (self->returned, job);
}

static GStrv
list_input_remarks (const HlPicture *picture, const HlReport *report)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  g_auto (GStrv) of_steps = hl_report_list_remarks (report);

  g_strv_builder_addv (remarks, (const char **) picture->remarks);
  g_strv_builder_addv (remarks, (const char **) of_steps);
  return g_strv_builder_end (remarks);
}

static gboolean
render (const HlBatch *self, const HlTarget *target, HlBatchJob *job)
{
  g_autoptr (HlRecipe) recipe = self->get_recipe (job, job->picture, self->data);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (target, job->picture->image);
  g_autofree char *name = g_filename_display_name (job->input);
  HlImage *result = hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL,
                                        self->progress.cancellable, &job->error);

  if (result == NULL)
    {
      g_prefix_error (&job->error, _ ("Cannot process “%s”: "), name);
      return FALSE;
    }
  hl_image_unref (job->picture->image);
  job->picture->image = result;
  job->input_remarks = list_input_remarks (job->picture, hl_pipeline_get_report (pipeline));
  job->axes_swapped = hl_recipe_swaps_axes (recipe, HL_STAGE_FINAL);
  job->rendered = TRUE;
  return TRUE;
}

static void
begin_more (HlBatch *self)
{
  while (self->n_under_way < MAX_UNDER_WAY && self->n_begun < self->n_jobs
         && !g_cancellable_is_cancelled (self->progress.cancellable))
    {
      HlBatchJob *job = &self->jobs[self->n_begun++];

      if (job->output == NULL)
        continue;
      self->n_under_way++;
      g_thread_pool_push (self->pool, job, NULL);
    }
}

void
hl_batch_start (HlBatch *self, GCancellable *cancellable)
{
  g_set_object (&self->progress.cancellable, cancellable);
  self->pool = g_thread_pool_new (load_or_save, self, MAX_UNDER_WAY, TRUE, NULL);
  begin_more (self);
}

const HlBatchJob *
hl_batch_next (HlBatch *self, const HlTarget *target)
{
  while (self->n_under_way > 0)
    {
      HlBatchJob *job = g_async_queue_pop (self->returned);

      if (job->error == NULL && !job->rendered && render (self, target, job))
        {
          g_thread_pool_push (self->pool, job, NULL);
          continue;
        }
      g_clear_pointer (&job->picture, hl_picture_free);
      self->n_under_way--;
      begin_more (self);
      return job;
    }
  return NULL;
}
