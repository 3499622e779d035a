/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "lab/photo/hl-batch.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *folder, *extension;
  HlRecipe *recipe;
  HlBatch *batch;
} Request;

static void
request_clear (Request *self)
{
  g_clear_pointer (&self->batch, hl_batch_free);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  g_free (self->extension);
  g_free (self->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static HlRecipe *
copy_recipe (const HlBatchJob *job, const HlPicture *picture, gpointer recipe)
{
  return hl_recipe_copy (recipe);
}

static gboolean
plan_jobs (Request *self, const HlCli *cli, GError **error)
{
  const char *extension = self->extension;

  if (extension != NULL && extension[0] == '.')
    extension++;
  if (extension != NULL && strpbrk (extension, "./") != NULL)
    return hl_fail (error, HL_ERROR_USAGE, _ ("--format takes an extension such as png, not “%s”"),
                    self->extension);
  self->batch =
      hl_batch_new ((const char *const *) cli->arguments, &cli->save, copy_recipe, self->recipe);
  for (guint i = 0; i < cli->n_arguments; i++)
    {
      g_autofree char *name = hl_format_derive_name (cli->arguments[i], "", extension);
      g_autofree char *output = g_build_filename (self->folder, name, NULL);

      if (hl_format_for_saving (output, error) == NULL
          || !hl_batch_set_output (self->batch, i, output, error))
        return FALSE;
    }
  return TRUE;
}

/* Returns how many of the @count files were saved. */
static guint
see_through (HlBatch *batch, guint count, const HlTarget *target)
{
  g_auto (HlMeter) meter = { 0 };
  guint n_saved = 0;

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *label = g_strdup_printf (_ ("File %u of %u"), i + 1, count);
      const HlBatchJob *job;

      meter.label = label;
      hl_meter_update (&meter, (double) i / count);
      job = hl_batch_next (batch, target);
      hl_meter_clear (&meter);
      if (job->error != NULL)
        {
          hl_cli_remark ("%s", job->error->message);
          continue;
        }
      hl_cli_pass_on (job->input, job->input_remarks);
      hl_cli_pass_on (job->output, job->output_remarks);
      n_saved++;
    }
  return n_saved;
}

static void
add_remarks (JsonBuilder *json, GStrv remarks)
{
  for (; *remarks != NULL; remarks++)
    hl_json_add_string (json, NULL, *remarks);
}

static void
print_json (const HlBatch *batch)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  guint count;
  const HlBatchJob *jobs = hl_batch_get_jobs (batch, &count);

  hl_json_begin_array (json, NULL);
  for (const HlBatchJob *job = jobs; job < jobs + count; job++)
    {
      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "input", job->input);
      hl_json_add_string (json, "output", job->output);
      hl_json_add_boolean (json, "ok", job->error == NULL);
      hl_json_add_string (json, "error", job->error != NULL ? job->error->message : NULL);
      hl_json_begin_array (json, "remarks");
      if (job->error == NULL)
        {
          add_remarks (json, job->input_remarks);
          add_remarks (json, job->output_remarks);
        }
      json_builder_end_array (json);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  hl_json_print (json);
}

static gboolean
prepare (Request *self, HlCli *cli, GError **error)
{
  const GOptionEntry entries[] = {
    { "out-dir", 0, 0, G_OPTION_ARG_FILENAME, &self->folder,
      N_ ("Save the results in this folder, under their own names"), N_ ("DIR") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &self->extension,
      N_ ("The format, such as jpg, png or avif; by default that of each input"), N_ ("EXT") },
    { NULL },
  };

  if (!hl_cli_parse (cli, entries, 1, G_MAXUINT, error))
    return FALSE;
  if ((cli->recipe_option == NULL && cli->look_option == NULL) || self->folder == NULL
      || *self->folder == '\0')
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("“batch” needs --recipe FILE or --look NAME, and --out-dir DIR"));
  self->recipe = hl_cli_get_recipe (cli, cli->n_arguments, error);
  return self->recipe != NULL && plan_jobs (self, cli, error);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_auto (Request) self = { 0 };
  g_autofree char *folder = NULL;
  HlTarget target;
  guint n_saved;

  if (!prepare (&self, cli, error))
    return FALSE;
  hl_batch_start (self.batch, NULL);
  if (!hl_cli_get_target_for (cli, self.recipe, &target, error)
      || !hl_file_make_folder (self.folder, error))
    return FALSE;

  n_saved = see_through (self.batch, cli->n_arguments, &target);
  folder = g_filename_display_name (self.folder);
  if (cli->json)
    print_json (self.batch);
  else
    g_print (ngettext ("Saved %u of %u file in “%s”\n", "Saved %u of %u files in “%s”\n",
                       cli->n_arguments),
             n_saved, cli->n_arguments, folder);
  return n_saved == cli->n_arguments;
}

const HlCommand hl_command_batch = {
  .name = "batch",
  .arguments = N_ ("--recipe FILE --out-dir DIR IN…"),
  .summary = N_ ("Apply a recipe to many images"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_RECIPE | HL_CLI_SAVE | HL_CLI_BACKUP,
  .run = run,
};
