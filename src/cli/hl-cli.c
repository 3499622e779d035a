/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"

#include "engine/hl-recipe-text.h"
#include "lab/photo/hl-look-library.h"

#include <glib/gi18n-lib.h>
#include <pango/pango.h>

void
hl_cli_clear (HlCli *self)
{
  g_clear_pointer (&self->arguments, g_strfreev);
  g_clear_pointer (&self->device_option, g_free);
  g_clear_pointer (&self->path_option, g_free);
  g_clear_pointer (&self->recipe_option, g_free);
  g_clear_pointer (&self->look_option, g_free);
  g_clear_pointer (&self->quality_option, g_free);
  g_clear_pointer (&self->depth_option, g_free);
  g_clear_pointer (&self->background_option, g_free);
  g_clear_pointer (&self->devices, hl_devices_free);
}

static void
add_shared_options (HlCli *self, GOptionContext *context)
{
  const struct
  {
    guint wanted_by;
    GOptionEntry entries[2];
  } options[] = {
    { HL_CLI_RECIPE,
      { { "recipe", 0, 0, G_OPTION_ARG_FILENAME, &self->recipe_option,
          N_ ("Read steps from a recipe file"), N_ ("FILE") } } },
    { HL_CLI_RECIPE,
      { { "look", 0, 0, G_OPTION_ARG_FILENAME, &self->look_option,
          N_ ("Take the steps of a look, such as cinema"), N_ ("NAME") } } },
    { HL_CLI_SAVE,
      { { "quality", 0, 0, G_OPTION_ARG_STRING, &self->quality_option,
          N_ ("The quality of a JPEG, WebP, AVIF or JPEG XL file; by default at least the input’s"),
          "1..100" } } },
    { HL_CLI_SAVE,
      { { "depth", 0, 0, G_OPTION_ARG_STRING, &self->depth_option,
          N_ ("The bits a channel; by default as many as the input has"), "source|8|16|float" } } },
    { HL_CLI_SAVE,
      { { "strip", 0, 0, G_OPTION_ARG_NONE, &self->save.strip,
          N_ ("Leave out all metadata, and convert the colours to sRGB"), NULL } } },
    { HL_CLI_SAVE,
      { { "keep-location", 0, 0, G_OPTION_ARG_NONE, &self->save.keep_location,
          N_ ("Keep the GPS position, which is otherwise left out"), NULL } } },
    { HL_CLI_SAVE,
      { { "background", 0, 0, G_OPTION_ARG_STRING, &self->background_option,
          N_ ("What shows through in a format without transparency; by default black"),
          N_ ("COLOUR") } } },
    { HL_CLI_BACKUP,
      { { "no-backup", 0, 0, G_OPTION_ARG_NONE, &self->no_backup_option,
          N_ ("Replace files without keeping them as NAME~"), NULL } } },
    { HL_CLI_DEVICE,
      { { "device", 0, 0, G_OPTION_ARG_STRING, &self->device_option,
          N_ ("The OpenCL device; by default the best GPU, else the CPU"), "cpu|gpu|INDEX" } } },
    { HL_CLI_PATH,
      { { "path", 0, 0, G_OPTION_ARG_STRING, &self->path_option,
          N_ ("The code that runs the steps; by default tuned"), "reference|textbook|tuned" } } },
    { 0,
      { { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print one JSON document"), NULL } } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if ((self->command->options & options[i].wanted_by) == options[i].wanted_by)
      g_option_context_add_main_entries (context, options[i].entries, GETTEXT_PACKAGE);
}

/* The shell takes a bare # for a comment, so the digits may come without it. */
static gboolean
parse_background (const char *text, guint8 colour[3], GError **error)
{
  g_autofree char *hexadecimal = g_strconcat ("#", text, NULL);
  PangoColor parsed;

  if (!pango_color_parse (&parsed, text) && !pango_color_parse (&parsed, hexadecimal))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("--background takes a colour such as white or ff8000, not “%s”"), text);
  colour[0] = (guint8) (parsed.red >> 8);
  colour[1] = (guint8) (parsed.green >> 8);
  colour[2] = (guint8) (parsed.blue >> 8);
  return TRUE;
}

gboolean
hl_cli_parse (HlCli *self, const GOptionEntry *entries, guint min, guint max, GError **error)
{
  const HlCommand *command = self->command;
  g_autofree char *usage =
      g_strjoin (" ", command->name, command->arguments ? _ (command->arguments) : NULL, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (GStrv) words = g_steal_pointer (&self->arguments);
  g_autoptr (GError) fault = NULL;
  const GOptionEntry rest[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->arguments },
    { NULL },
  };

  g_option_context_set_summary (context, _ (command->summary));
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  add_shared_options (self, context);
  g_option_context_add_main_entries (context, rest, NULL);
  if (!g_option_context_parse_strv (context, &words, &fault))
    return hl_fail (error, HL_ERROR_USAGE, _ ("%s. See “halation-cli %s --help”"), fault->message,
                    command->name);

  if (self->arguments == NULL)
    self->arguments = g_new0 (char *, 1);
  self->n_arguments = g_strv_length (self->arguments);
  if (self->n_arguments < min || self->n_arguments > max)
    return hl_fail (error, HL_ERROR_USAGE,
                    self->n_arguments < min ? _ ("Too few arguments. Usage: halation-cli %s")
                                            : _ ("Too many arguments. Usage: halation-cli %s"),
                    usage);

  self->wish = (HlWish){ .device = self->device_option, .has_path = self->path_option != NULL };
  self->save.backup = self->no_backup_option ? HL_BACKUP_NEVER : HL_BACKUP_UNLESS_OWN;
  return hl_devices_check_name (self->wish.device, error)
         && (self->background_option == NULL
             || parse_background (self->background_option, self->save.background, error))
         && (self->depth_option == NULL
             || hl_depth_parse (self->depth_option, &self->save.depth, error))
         && hl_param_parse_int ("--quality", self->quality_option, 1, 100, &self->save.quality,
                                error)
         && (!self->wish.has_path || hl_path_parse (self->path_option, &self->wish.path, error));
}

/* Takes @steps over, which are NULL if they could not be read. */
static gboolean
append (HlRecipe *recipe, HlRecipe *steps)
{
  g_autoptr (HlRecipe) owned = steps;

  for (guint i = 0; owned != NULL && i < hl_recipe_get_length (owned); i++)
    hl_recipe_insert (recipe, G_MAXUINT, hl_recipe_get (owned, i));
  return owned != NULL;
}

HlRecipe *
hl_cli_get_recipe (HlCli *self, guint first, GError **error)
{
  const char *const *typed = (const char *const *) self->arguments + MIN (first, self->n_arguments);
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();

  if ((self->look_option != NULL
       && !append (recipe, hl_look_library_load (self->look_option, error)))
      || (self->recipe_option != NULL
          && !append (recipe, hl_recipe_load (self->recipe_option, error)))
      || !append (recipe, hl_recipe_from_words (typed, error)))
    return NULL;
  return g_steal_pointer (&recipe);
}

HlDevices *
hl_cli_get_devices (HlCli *self)
{
  if (self->devices == NULL)
    self->devices = hl_devices_new ();
  return self->devices;
}

gboolean
hl_cli_get_target (HlCli *self, HlTarget *target, GError **error)
{
  g_autoptr (GString) notices = g_string_new (NULL);

  if (!hl_target_choose (target, hl_cli_get_devices (self), &self->wish, notices, error))
    return FALSE;
  if (notices->len > 0)
    hl_cli_remark ("%s", g_strchomp (notices->str));
  return TRUE;
}

gboolean
hl_cli_get_target_for (HlCli *self, const HlRecipe *recipe, HlTarget *target, GError **error)
{
  const gboolean needs_device = !self->wish.has_path || self->wish.path != HL_PATH_REFERENCE
                                || self->wish.device != NULL
                                || hl_recipe_has_flags (recipe, HL_STEP_USER_CODE);

  *target = (HlTarget){ .path = HL_PATH_REFERENCE };
  return !needs_device || hl_cli_get_target (self, target, error);
}

gboolean
hl_cli_check_output (const HlCli *self, const char *path, guint n_inputs, GError **error)
{
  g_autofree char *name = NULL;

  if (path == NULL)
    return TRUE;
  name = g_filename_display_name (path);
  for (guint i = 0; i < n_inputs; i++)
    if (hl_file_is_same (path, self->arguments[i]))
      return hl_fail (error, HL_ERROR_USAGE,
                      _ ("“%s” is an input, and would be replaced: choose another name"), name);
  return hl_file_check_writable (path, error);
}

typedef struct
{
  const char *path;
  GError *error;
} Load;

static gpointer
load (gpointer data)
{
  Load *self = data;

  return hl_load_file (self->path, NULL, &self->error);
}

HlPicture *
hl_cli_load (HlCli *self,
             const char *path,
             const HlRecipe *recipe,
             HlTarget *target,
             GError **error)
{
  Load job = { path };
  GThread *loading = g_thread_new ("hl-load", load, &job);
  g_autoptr (GError) fault = NULL;
  g_autoptr (HlPicture) picture = NULL;
  HlSize size;

  (void) hl_cli_get_target_for (self, recipe, target, &fault);
  picture = g_thread_join (loading);
  if (picture == NULL || fault != NULL)
    {
      g_propagate_error (error, picture == NULL ? job.error : g_steal_pointer (&fault));
      return NULL;
    }
  hl_cli_pass_on (path, picture->remarks);
  if (!hl_recipe_get_size (recipe, HL_STAGE_FINAL, hl_image_get_size (picture->image), &size,
                           error))
    return NULL;
  return g_steal_pointer (&picture);
}
