/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"

static void
append_word (GString *line, const char *prefix, const char *word)
{
  g_autofree char *quoted = hl_text_shell_word (word);

  g_string_append_printf (line, "%s%s", prefix, quoted);
}

static char *
relative_path (const char *path, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) base = folder != NULL ? g_file_new_for_path (folder) : NULL;
  char *relative = base != NULL ? g_file_get_relative_path (base, file) : NULL;

  return relative != NULL ? relative : g_strdup (path);
}

static void
append_step (GString *line, const HlStep *step, gboolean with_defaults, const char *folder)
{
  const HlStepFile *file = hl_step_get_file (step);
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  g_string_append (line, step->type->name);
  if (file != NULL)
    {
      g_autofree char *path = relative_path (file->path, folder);

      g_string_append_printf (line, " %s=", hl_step_type_get_file_param (step->type)->name);
      append_word (line, "", path);
    }
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *value = hl_step_format (step, i);

      if (value != NULL
          && (!hl_step_is_default (step, i)
              || (hl_step_is_given (step, i) && file != NULL
                  && params[i].flags & HL_PARAM_UNBOUNDED)
              || (with_defaults && (params[i].flags & HL_PARAM_OPTIONAL) == 0)))
        {
          g_string_append_printf (line, " %s=", params[i].name);
          append_word (line, "", value);
        }
    }
  if (!step->enabled)
    g_string_append (line, " enabled=false");
}

char *
hl_recipe_to_text (const HlRecipe *self, const char *folder)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < hl_recipe_get_length (self); i++)
    {
      append_step (text, hl_recipe_get (self, i), TRUE, folder);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

char *
hl_recipe_to_words (const HlRecipe *self)
{
  return hl_recipe_to_words_in (self, NULL);
}

char *
hl_recipe_to_words_in (const HlRecipe *self, const char *folder)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < hl_recipe_get_length (self); i++)
    {
      g_string_append (line, i > 0 ? " " : "");
      append_step (line, hl_recipe_get (self, i), FALSE, folder);
    }
  return g_string_free (line, FALSE);
}

char *
hl_recipe_to_command (const HlRecipe *self,
                      const char *input,
                      const char *output,
                      HlPath path,
                      int device)
{
  GString *line = g_string_new ("halation-cli apply");
  g_autofree char *words = hl_recipe_to_words (self);

  /* A name that starts with a dash must not be taken for an option. */
  append_word (line, input[0] == '-' ? " ./" : " ", input);
  append_word (line, output[0] == '-' ? " ./" : " ", output);
  if (words[0] != '\0')
    g_string_append_printf (line, " %s", words);
  if (path != HL_PATH_TUNED)
    append_word (line, " --path ", hl_path_get_name (path));
  if (device >= 0)
    g_string_append_printf (line, " --device %d", device);
  return g_string_free (line, FALSE);
}
