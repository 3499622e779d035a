/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "lab/host/hl-host-code.h"

#include <glib/gi18n-lib.h>

static void
print_files (const HlHostCode *code, const char *folder, gboolean as_json)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_add_device (json, "device", &code->device);
  hl_json_begin_array (json, "files");
  for (guint i = 0; i < code->files->len; i++)
    {
      g_autofree char *path =
          g_build_filename (folder, hl_host_code_get_file (code, i)->name, NULL);
      g_autofree char *name = g_filename_display_name (path);

      hl_json_add_string (json, NULL, path);
      if (!as_json)
        g_print ("%s\n", name);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);
  if (as_json)
    hl_json_print (json);
}

static gboolean
save (const HlCli *cli, const HlHostCode *code, const HlRecipe *recipe, GError **error)
{
  const char *folder = cli->arguments[1];
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const gboolean saved = hl_host_code_save (code, recipe, folder, cli->save.backup, builder, error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  hl_cli_pass_on (folder, remarks);
  if (saved)
    print_files (code, folder, cli->json);
  return saved;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autoptr (HlRecipe) recipe = NULL;
  g_autoptr (HlPicture) picture = NULL;
  g_autoptr (HlHostCode) code = NULL;
  HlTarget target;

  if (!hl_cli_parse (cli, NULL, 2, G_MAXUINT, error))
    return FALSE;
  if (cli->wish.has_path && cli->wish.path != HL_PATH_TEXTBOOK)
    return hl_fail (
        error, HL_ERROR_USAGE,
        _ ("Host code is written for the textbook kernels and your own, not for the path “%s”"),
        hl_path_get_name (cli->wish.path));

  cli->wish.has_path = TRUE;
  cli->wish.path = HL_PATH_TEXTBOOK;
  return (recipe = hl_cli_get_recipe (cli, 2, error)) != NULL
         && (picture = hl_cli_load (cli, cli->arguments[0], recipe, &target, error)) != NULL
         && (code = hl_host_code_new (target.device, picture->image, recipe, NULL, error)) != NULL
         && save (cli, code, recipe, error);
}

const HlCommand hl_command_host_code = {
  .name = "host-code",
  .arguments = N_ ("IN DIR [STEP…]"),
  .summary = N_ ("Write the C program that makes the steps’ OpenCL calls"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_RECIPE | HL_CLI_BACKUP,
  .run = run,
};
