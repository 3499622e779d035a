/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/hl-print.h"
#include "engine/hl-pipeline.h"
#include "io/hl-load.h"
#include "io/hl-save.h"

/* The options that several commands share. */
typedef enum
{
  HL_CLI_DEVICE = 1 << 0, /* --device */
  HL_CLI_PATH = 1 << 1,   /* --path */
  HL_CLI_RECIPE = 1 << 2, /* --look and --recipe */
  HL_CLI_SAVE = 1 << 3,   /* --quality, --depth, --strip, --keep-location and --background */
  HL_CLI_BACKUP = 1 << 4, /* --no-backup */
} HlCliOptions;

typedef struct _HlCli HlCli;

typedef struct
{
  const char *name;
  const char *arguments; /* for the usage line; to be translated, as is the summary */
  const char *summary;
  guint options; /* of HlCliOptions; every command takes --json */
  /* Returning FALSE exits with 2 for HL_ERROR_USAGE, else with 1. @error is printed; it may stay
   * unset if the command has already said what is wrong. */
  gboolean (*run) (HlCli *cli, GError **error);
} HlCommand;

/* One run of the program. */
struct _HlCli
{
  const HlCommand *command;
  GStrv arguments; /* after hl_cli_parse(), those that are not options */
  guint n_arguments;
  gboolean json;
  HlWish wish;
  HlSaveOptions save;

  /* Private */
  char *device_option, *path_option, *recipe_option, *look_option, *quality_option, *depth_option,
      *background_option;
  gboolean no_backup_option;
  HlDevices *devices;
};

void hl_cli_clear (HlCli *self);

/* Reads the shared options and the command's own @entries (nullable), and checks that @min to @max
 * arguments remain. */
gboolean
hl_cli_parse (HlCli *self, const GOptionEntry *entries, guint min, guint max, GError **error);

/* The steps of --look, then of --recipe, then those in the arguments from @first on. */
HlRecipe *hl_cli_get_recipe (HlCli *self, guint first, GError **error);

HlDevices *hl_cli_get_devices (HlCli *self);

/* Chooses by `wish`, and prints any notices on stderr. */
gboolean hl_cli_get_target (HlCli *self, HlTarget *target, GError **error);

/* The same, but no driver is loaded if @recipe is to run in sequential C alone. */
gboolean
hl_cli_get_target_for (HlCli *self, const HlRecipe *recipe, HlTarget *target, GError **error);

/* Whether @path (nullable) can be written, and is none of the first @n_inputs arguments. */
gboolean hl_cli_check_output (const HlCli *self, const char *path, guint n_inputs, GError **error);

/* Opens an image for @recipe, and meanwhile chooses the target. Remarks go to stderr. */
HlPicture *hl_cli_load (HlCli *self,
                        const char *path,
                        const HlRecipe *recipe,
                        HlTarget *target,
                        GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlCli, hl_cli_clear)
