/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* A few files are under way at a time. Threads decode and encode them, while this one, which owns
 * the device and the terminal, runs the kernels in between. */

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "io/hl-file.h"
#include "io/hl-load.h"
#include "io/hl-save.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <sys/stat.h>

/* One for each of decoding, kernels and encoding. This bounds the memory. */
#define MAX_UNDER_WAY 3

typedef struct
{
  const char *input;
  char *output;
  HlPicture *picture; /* once loaded; its image is replaced by the result */
  gboolean rendered;
  GStrv step_remarks;
  GStrv save_remarks;
  GStrv remarks; /* all of them, once finished */
  GError *error;
} Job;

typedef struct
{
  char *folder, *extension;
  HlSaveOptions options;
  HlRecipe *recipe;
  HlTarget target;
  GArray *jobs;
  GThreadPool *pool;
  GAsyncQueue *returned; /* of jobs that the pool is done with */
} Batch;

static void
job_clear (gpointer data)
{
  Job *self = data;

  g_clear_pointer (&self->picture, hl_picture_free);
  g_clear_error (&self->error);
  g_strfreev (self->step_remarks);
  g_strfreev (self->save_remarks);
  g_strfreev (self->remarks);
  g_free (self->output);
}

static void
batch_clear (Batch *self)
{
  if (self->pool != NULL)
    g_thread_pool_free (self->pool, TRUE, TRUE);
  g_clear_pointer (&self->returned, g_async_queue_unref);
  g_clear_pointer (&self->jobs, g_array_unref);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  g_free (self->extension);
  g_free (self->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static Job *
get_job (const Batch *self, guint index)
{
  return &g_array_index (self->jobs, Job, index);
}

static gboolean
plan_jobs (Batch *self, const HlCli *cli, GError **error)
{
  const char *extension = self->extension;

  if (extension != NULL && extension[0] == '.')
    extension++;
  if (extension != NULL && strpbrk (extension, "./") != NULL)
    return hl_fail (error, HL_ERROR_USAGE, _ ("--format takes an extension such as png, not “%s”"),
                    self->extension);
  self->jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  g_array_set_clear_func (self->jobs, job_clear);
  for (guint i = 0; i < cli->n_arguments; i++)
    {
      g_autofree char *name = hl_format_derive_name (cli->arguments[i], "", extension);
      Job job = { cli->arguments[i], g_build_filename (self->folder, name, NULL) };

      g_array_append_val (self->jobs, job);
      if (hl_format_for_saving (job.output, error) == NULL)
        return FALSE;
    }
  return TRUE;
}

/* A key that is equal for all the paths to one file, or to one name if there is no file yet. */
static char *
identify (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return g_canonicalize_filename (path, NULL);
  return g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
}

static gboolean
check_clashes (const Batch *self, GError **error)
{
  g_autoptr (GHashTable) inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->jobs->len; i++)
    g_hash_table_insert (inputs, identify (get_job (self, i)->input), get_job (self, i));
  for (guint i = 0; i < self->jobs->len; i++)
    {
      Job *job = get_job (self, i);
      g_autofree char *key = identify (job->output);
      const Job *victim = g_hash_table_lookup (inputs, key);
      const Job *other = victim != NULL ? victim : g_hash_table_lookup (outputs, key);
      g_autofree char *other_input = g_filename_display_name (other != NULL ? other->input : "");
      g_autofree char *input = g_filename_display_name (job->input);
      g_autofree char *output = g_filename_display_name (job->output);

      if (victim != NULL)
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("Saving “%s” would replace the input “%s”; choose another --out-dir"),
                        output, other_input);
      if (other != NULL)
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("“%s” and “%s” would both be saved as “%s”; rename one of them"),
                        other_input, input, output);
      g_hash_table_insert (outputs, g_steal_pointer (&key), job);
    }
  return TRUE;
}

static void
load (const Batch *self, Job *job)
{
  HlSaveOptions options = self->options;
  HlImage *source;

  if ((job->picture = hl_load_file (job->input, NULL, &job->error)) == NULL)
    return;
  options.metadata = job->picture->metadata;
  source = hl_save_prepare_source (job->picture->image, job->output, &options, &job->error);
  if (source == NULL)
    return;
  hl_image_unref (job->picture->image);
  job->picture->image = source;
}

static void
load_or_save (gpointer item, gpointer data)
{
  const Batch *self = data;
  HlSaveOptions options = self->options;
  Job *job = item;

  if (job->rendered)
    {
      g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();

      options.metadata = job->picture->metadata;
      options.axes_swapped = hl_recipe_swaps_axes (self->recipe, HL_STAGE_FINAL);
      hl_save_file (job->picture->image, job->output, &options, remarks, &job->error);
      job->save_remarks = g_strv_builder_end (remarks);
    }
  else
    load (self, job);
  g_async_queue_push (self->returned, job);
}

static gboolean
render (const Batch *self, Job *job)
{
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&self->target, job->picture->image);
  g_autofree char *name = g_filename_display_name (job->input);
  HlImage *result = hl_pipeline_render (pipeline, self->recipe, HL_STAGE_FINAL, NULL, &job->error);

  if (result == NULL)
    {
      g_prefix_error (&job->error, _ ("Cannot process “%s”: "), name);
      return FALSE;
    }
  hl_image_unref (job->picture->image);
  job->picture->image = result;
  job->step_remarks = hl_report_list_remarks (hl_pipeline_get_report (pipeline));
  job->rendered = TRUE;
  return TRUE;
}

static void
finish (Job *job)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();

  if (job->error != NULL)
    hl_cli_remark ("%s", job->error->message);
  else
    {
      g_strv_builder_addv (remarks, (const char **) job->picture->remarks);
      g_strv_builder_addv (remarks, (const char **) job->step_remarks);
      g_strv_builder_addv (remarks, (const char **) job->save_remarks);
      hl_cli_pass_on (job->input, job->picture->remarks);
      hl_cli_pass_on (job->input, job->step_remarks);
      hl_cli_pass_on (job->output, job->save_remarks);
    }
  job->remarks = g_strv_builder_end (remarks);
  g_clear_pointer (&job->picture, hl_picture_free);
}

static void
start (const Batch *self, guint index)
{
  if (index < self->jobs->len)
    g_thread_pool_push (self->pool, get_job (self, index), NULL);
}

/* Returns how many files were saved. The first MAX_UNDER_WAY have been started. */
static guint
see_through (const Batch *self)
{
  g_auto (HlMeter) meter = { 0 };
  guint n_finished = 0, n_saved = 0;

  while (n_finished < self->jobs->len)
    {
      g_autofree char *label =
          g_strdup_printf (_ ("File %u of %u"), n_finished + 1, self->jobs->len);
      Job *job;

      hl_meter_update (&meter, label, (double) n_finished / self->jobs->len);
      job = g_async_queue_pop (self->returned);
      if (job->error == NULL && !job->rendered && render (self, job))
        {
          g_thread_pool_push (self->pool, job, NULL);
          continue;
        }
      hl_meter_clear (&meter);
      finish (job);
      n_saved += job->error == NULL;
      start (self, MAX_UNDER_WAY + n_finished++);
    }
  return n_saved;
}

static void
print_json (const Batch *self)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_array (json, NULL);
  for (guint i = 0; i < self->jobs->len; i++)
    {
      const Job *job = get_job (self, i);

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "input", job->input);
      hl_json_add_string (json, "output", job->output);
      hl_json_add_boolean (json, "ok", job->error == NULL);
      hl_json_add_string (json, "error", job->error != NULL ? job->error->message : NULL);
      hl_json_begin_array (json, "remarks");
      for (GStrv remark = job->remarks; *remark != NULL; remark++)
        hl_json_add_string (json, NULL, *remark);
      json_builder_end_array (json);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  hl_json_print (json);
}

static gboolean
prepare (Batch *self, HlCli *cli, GError **error)
{
  const GOptionEntry entries[] = {
    { "out-dir", 0, 0, G_OPTION_ARG_FILENAME, &self->folder,
      N_ ("Save the results in this folder, under their own names"), N_ ("DIR") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &self->extension,
      N_ ("Save as bmp, png, jpg, tif, webp or ppm (default: as each input)"), N_ ("EXT") },
    { NULL },
  };

  if (!hl_cli_parse (cli, entries, 1, G_MAXUINT, error))
    return FALSE;
  if (cli->recipe_option == NULL || self->folder == NULL || *self->folder == '\0')
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("“batch” needs both --recipe FILE and --out-dir DIR"));
  self->options = cli->save;
  self->recipe = hl_cli_get_recipe (cli, cli->n_arguments, error);
  return self->recipe != NULL && plan_jobs (self, cli, error) && check_clashes (self, error);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_auto (Batch) self = { .returned = g_async_queue_new () };
  g_autofree char *folder = NULL;
  guint n_saved;

  if (!prepare (&self, cli, error))
    return FALSE;
  self.pool = g_thread_pool_new (load_or_save, &self, MAX_UNDER_WAY, TRUE, NULL);
  /* The first files are decoded while the device starts up. */
  for (guint i = 0; i < MAX_UNDER_WAY; i++)
    start (&self, i);
  if (!hl_cli_get_target (cli, &self.target, error) || !hl_file_make_folder (self.folder, error))
    return FALSE;

  n_saved = see_through (&self);
  folder = g_filename_display_name (self.folder);
  if (cli->json)
    print_json (&self);
  else
    g_print (ngettext ("Saved %u of %u file in “%s”\n", "Saved %u of %u files in “%s”\n",
                       self.jobs->len),
             n_saved, self.jobs->len, folder);
  return n_saved == self.jobs->len;
}

const HlCommand hl_command_batch = {
  .name = "batch",
  .arguments = N_ ("--recipe FILE --out-dir DIR IN…"),
  .summary = N_ ("Apply a recipe to many images"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_RECIPE | HL_CLI_SAVE | HL_CLI_BACKUP,
  .run = run,
};
