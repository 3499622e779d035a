/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "engine/hl-stage-list.h"
#include "io/hl-file.h"
#include "io/hl-save.h"

#include <glib/gi18n-lib.h>

static gboolean
save (const HlImage *image, const char *path, const HlSaveOptions *options, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) remarks = NULL;

  if (!hl_save_file (image, path, options, builder, error))
    return FALSE;
  remarks = g_strv_builder_end (builder);
  hl_cli_pass_on (path, remarks);
  return TRUE;
}

static char *
get_stage_path (const HlRecipe *recipe, HlStageId stage, const char *folder)
{
  g_autofree char *stem = hl_stage_list_get_name (recipe, stage);
  g_autofree char *name = g_strconcat (stem, ".png", NULL);

  return g_build_filename (folder, name, NULL);
}

/* Every stage but the source. */
static GArray *
list_saved_stages (const HlRecipe *recipe)
{
  return g_array_remove_index (hl_stage_list_new (recipe), 0);
}

static gboolean
prepare_stages (const HlRecipe *recipe, const char *folder, const char *input, GError **error)
{
  g_autoptr (GArray) stages = list_saved_stages (recipe);

  if (!hl_file_make_folder (folder, error))
    return FALSE;
  for (guint i = 0; i < stages->len; i++)
    {
      g_autofree char *path = get_stage_path (recipe, g_array_index (stages, HlStageId, i), folder);
      g_autofree char *name = g_filename_display_name (path);

      if (hl_file_is_same (path, input))
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("“%s” is the input, and would be replaced: choose another folder"),
                        name);
      if (!hl_file_check_writable (path, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
save_stages (HlPipeline *pipeline,
             const HlRecipe *recipe,
             const char *folder,
             HlSaveOptions options,
             GError **error)
{
  g_autoptr (GArray) stages = list_saved_stages (recipe);

  options.colour_only = TRUE;
  options.depth = hl_format_find_depth (&hl_format_png, options.depth);
  for (guint i = 0; i < stages->len; i++)
    {
      const HlQuery query = { .stage = g_array_index (stages, HlStageId, i) };
      g_autofree char *path = get_stage_path (recipe, query.stage, folder);
      g_autoptr (HlImage) image = hl_pipeline_query (pipeline, recipe, &query, NULL, error);

      if (image == NULL || !save (image, path, &options, error))
        return FALSE;
    }
  return TRUE;
}

static void
print_json (const char *output, HlSize size, const HlReport *report)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "output", output);
  hl_json_add_int (json, "width", size.width);
  hl_json_add_int (json, "height", size.height);
  hl_json_add_report (json, report);
  hl_json_add_notes (json, report->notes);
  json_builder_end_object (json);
  hl_json_print (json);
}

static gboolean
apply (HlCli *cli, const char *stages, GError **error)
{
  HlSaveOptions options = cli->save;
  const char *input = cli->arguments[0], *output = cli->arguments[1];
  g_autoptr (HlRecipe) recipe = hl_cli_get_recipe (cli, 2, error);
  g_autoptr (HlPicture) picture = NULL;
  g_autoptr (HlImage) source = NULL;
  g_autoptr (HlPipeline) pipeline = NULL;
  g_autoptr (HlReport) report = NULL;
  g_autoptr (HlImage) result = NULL;
  HlTarget target;
  HlSize size;

  if (recipe == NULL || !hl_save_check (output, error)
      || (picture = hl_cli_load (cli, input, recipe, &target, error)) == NULL
      || (stages != NULL && !prepare_stages (recipe, stages, input, error)))
    return FALSE;

  options.metadata = picture->metadata;
  options.source_path = input;
  options.axes_swapped = hl_recipe_swaps_axes (recipe, HL_STAGE_FINAL);
  if ((source = hl_save_prepare_source (picture->image, output, &options, error)) == NULL)
    return FALSE;
  pipeline = hl_pipeline_new (&target, source);
  result = hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, error);
  if (result == NULL)
    return FALSE;
  report = hl_report_copy (hl_pipeline_get_report (pipeline));
  hl_cli_pass_on_report (report);
  if (stages != NULL && !save_stages (pipeline, recipe, stages, options, error))
    return FALSE;

  /* Some encoders need twice the picture's memory, so nothing else is kept beside them. */
  g_clear_pointer (&pipeline, hl_pipeline_free);
  g_clear_pointer (&source, hl_image_unref);
  g_clear_pointer (&picture->image, hl_image_unref);
  size = hl_image_get_size (result);
  options.expendable = &result;
  if (!save (result, output, &options, error))
    return FALSE;
  if (cli->json)
    print_json (output, size, report);
  return TRUE;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *stages = NULL;
  const GOptionEntry entries[] = {
    { "stages", 0, 0, G_OPTION_ARG_FILENAME, &stages,
      N_ ("Also write every stage of every step into this folder"), N_ ("DIR") },
    { NULL },
  };

  return hl_cli_parse (cli, entries, 2, G_MAXUINT, error) && apply (cli, stages, error);
}

const HlCommand hl_command_apply = {
  .name = "apply",
  .arguments = N_ ("IN OUT [STEP…]"),
  .summary = N_ ("Run steps on an image and save the result"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_RECIPE | HL_CLI_SAVE | HL_CLI_BACKUP,
  .run = run,
};
