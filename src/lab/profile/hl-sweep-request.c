/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-sweep-request.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"

#include <glib/gi18n-lib.h>

#define LOCAL_SIZE "local-size"
#define SIZE "size"

static void
clear_line (gpointer data)
{
  HlSweepLine *line = data;

  g_free (line->text);
  g_clear_pointer (&line->recipe, hl_recipe_free);
}

void
hl_sweep_request_free (HlSweepRequest *self)
{
  g_free (self->over);
  g_strfreev (self->values);
  g_array_unref (self->lines);
  g_free (self);
}

/* NAME, without the step before it. */
static const char *
get_name (const HlSweepRequest *self)
{
  const char *dot = strchr (self->over, '.');

  return dot != NULL ? dot + 1 : self->over;
}

static gboolean
read_over (HlSweepRequest *self, const char *over, GError **error)
{
  const char *equals = strchr (over, '=');

  if (equals == NULL || equals == over
      || !g_shell_parse_argv (equals + 1, NULL, &self->values, NULL))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Give what to sweep over as a name and its values, such as “sigma=1 2 4”, "
                       "not “%s”"),
                    over);
  if (g_strv_length (self->values) > HL_SWEEP_MAX_VALUES)
    return hl_fail (error, HL_ERROR_USAGE, _ ("A sweep has at most %d values"),
                    HL_SWEEP_MAX_VALUES);

  for (GStrv value = self->values; *value != NULL; value++)
    if (g_str_has_suffix (*value, ","))
      (*value)[strlen (*value) - 1] = '\0';
  self->over = g_strstrip (g_strndup (over, (gsize) (equals - over)));
  self->kind = hl_text_same_name (self->over, SIZE)              ? HL_SWEEP_SIZE
               : hl_text_same_name (get_name (self), LOCAL_SIZE) ? HL_SWEEP_LOCAL_SIZE
                                                                 : HL_SWEEP_PARAMETER;
  for (GStrv value = self->values; self->kind == HL_SWEEP_SIZE && *value != NULL; value++)
    if (g_str_has_prefix (*value, "0."))
      return hl_fail (error, HL_ERROR_USAGE,
                      _ ("“size” is the picture’s longer side, in pixels. For a step’s own size, "
                         "name the step, as in “halation.size”"));
  return TRUE;
}

/* A kernel's macro becomes a parameter only once it has been given a value. */
static gboolean
accepts_a_value (const HlSweepRequest *self, const HlStep *step)
{
  g_auto (HlStep) copy = { 0 };

  hl_step_init_copy (&copy, step);
  for (GStrv value = self->values; *value != NULL; value++)
    if (hl_step_set (&copy, get_name (self), *value, NULL))
      return TRUE;
  return FALSE;
}

static gboolean
is_swept (const HlSweepRequest *self, const HlSweepLine *line, const HlStep *step)
{
  const char *name = get_name (self);
  g_autofree char *qualified = g_strjoin (".", step->type->name, name, NULL);

  if (self->kind == HL_SWEEP_SIZE || !step->enabled
      || (name != self->over && !hl_text_same_name (self->over, qualified)))
    return FALSE;
  if (self->kind == HL_SWEEP_LOCAL_SIZE)
    return (step->type->flags & HL_STEP_USER_CODE)
           || (line->wish.has_path && line->wish.path == HL_PATH_TEXTBOOK);
  return hl_step_find_param (step, name) >= 0 || accepts_a_value (self, step);
}

static gboolean
set_value (const HlSweepRequest *self, HlStep *step, const char *value, GError **error)
{
  HlSize size;

  if (self->kind == HL_SWEEP_PARAMETER || (step->type->flags & HL_STEP_USER_CODE))
    return hl_step_set (step, get_name (self), value, error);
  if (!hl_value_parse_size (value, &size))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("%s must be a width and a height such as 16x16, not “%s”"), LOCAL_SIZE,
                    value);
  hl_step_set_local_size (step, size);
  return TRUE;
}

HlRecipe *
hl_sweep_request_make_recipe (const HlSweepRequest *self,
                              const HlSweepLine *line,
                              const char *value,
                              GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (line->recipe);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (is_swept (self, line, hl_recipe_get (recipe, i))
        && !set_value (self, hl_recipe_edit (recipe, i), value, error))
      return NULL;
  return g_steal_pointer (&recipe);
}

/* Returns the words after path= and device=. */
static GStrv
read_wish (GStrv words, HlWish *wish, GError **error)
{
  for (; *words != NULL; words++)
    if (g_str_has_prefix (*words, "device="))
      {
        wish->device = g_intern_string (strchr (*words, '=') + 1);
        if (!hl_devices_check_name (wish->device, error))
          return NULL;
      }
    else if (g_str_has_prefix (*words, "path="))
      {
        wish->has_path = TRUE;
        if (!hl_path_parse (strchr (*words, '=') + 1, &wish->path, error))
          return NULL;
      }
    else
      return words;
  hl_fail (error, HL_ERROR_USAGE, _ ("A line needs a step, such as “blur”"));
  return NULL;
}

/* A step may be incomplete without the swept value, as `resize` is without a width. So if the words
 * are refused, the first value is tried after each in turn. */
static HlRecipe *
read_steps (const HlSweepRequest *self, GStrv words, const char *folder, GError **error)
{
  g_autofree char *setting = g_strjoin ("=", get_name (self), self->values[0], NULL);
  g_autoptr (GError) failure = NULL;
  HlRecipe *recipe = hl_recipe_from_words_in ((const char *const *) words, folder, &failure);

  for (guint i = 0; recipe == NULL && self->kind == HL_SWEEP_PARAMETER && words[i] != NULL; i++)
    {
      g_autoptr (GPtrArray) tried = g_ptr_array_new_null_terminated (0, NULL, TRUE);

      for (GStrv word = words; *word != NULL; word++)
        g_ptr_array_add (tried, *word);
      g_ptr_array_insert (tried, (int) i + 1, setting);
      recipe = hl_recipe_from_words_in ((const char *const *) tried->pdata, folder, NULL);
    }
  if (recipe == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return recipe;
}

static gboolean
read_line (const HlSweepRequest *self, HlSweepLine *line, const char *folder, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_auto (GStrv) words = NULL;
  GStrv steps;

  if (!g_shell_parse_argv (line->text, NULL, &words, &failure))
    return hl_fail (error, HL_ERROR_USAGE, "%s",
                    failure->code == G_SHELL_ERROR_EMPTY_STRING
                        ? _ ("A line needs a step, such as “blur”")
                        : _ ("A quotation mark is not closed"));
  if ((steps = read_wish (words, &line->wish, error)) == NULL
      || (line->recipe = read_steps (self, steps, folder, error)) == NULL)
    return FALSE;

  /* Of the built-in kernels, only the textbook ones take any local size. */
  if (self->kind == HL_SWEEP_LOCAL_SIZE && !line->wish.has_path
      && !hl_recipe_has_flags (line->recipe, HL_STEP_USER_CODE))
    line->wish = (HlWish){ line->wish.device, TRUE, HL_PATH_TEXTBOOK };
  line->is_swept = self->kind == HL_SWEEP_SIZE;
  for (guint i = 0; i < hl_recipe_get_length (line->recipe); i++)
    line->is_swept |= is_swept (self, line, hl_recipe_get (line->recipe, i));
  return TRUE;
}

static void
list_names (const HlRecipe *recipe, GStrvBuilder *names)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      guint count;
      const HlParam *params = hl_step_get_params (hl_recipe_get (recipe, i), &count);

      for (guint k = 0; k < count; k++)
        if (params[k].kind != HL_PARAM_FILE)
          g_strv_builder_add (names, params[k].name);
    }
}

static gboolean
check_some_line_is_swept (const HlSweepRequest *self, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;

  for (guint i = 0; i < self->lines->len; i++)
    if (hl_sweep_request_get_line (self, i)->is_swept)
      return TRUE;
    else
      list_names (hl_sweep_request_get_line (self, i)->recipe, builder);
  if (self->kind == HL_SWEEP_LOCAL_SIZE)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Only textbook kernels and your own take a local size: start a line with "
                       "path=textbook"));
  g_strv_builder_add (builder, SIZE);
  names = g_strv_builder_end (builder);
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no parameter “%s”. Did you mean “%s”?"),
                  self->over, hl_text_nearest (get_name (self), (const char *const *) names));
}

HlSweepRequest *
hl_sweep_request_new (const char *const *lines,
                      const char *over,
                      const HlWish *wish,
                      const char *folder,
                      GError **error)
{
  g_autoptr (HlSweepRequest) self = g_new0 (HlSweepRequest, 1);
  const guint count = g_strv_length ((GStrv) lines);

  self->lines = g_array_new (FALSE, TRUE, sizeof (HlSweepLine));
  g_array_set_clear_func (self->lines, clear_line);
  if (count == 0 || count > HL_SWEEP_MAX_LINES)
    {
      hl_fail (error, HL_ERROR_USAGE, _ ("A sweep has from 1 to %d lines"), HL_SWEEP_MAX_LINES);
      return NULL;
    }
  if (!read_over (self, over, error))
    return NULL;

  g_array_set_size (self->lines, count);
  for (guint i = 0; i < count; i++)
    {
      HlSweepLine *line = hl_sweep_request_get_line (self, i);

      *line = (HlSweepLine){ g_strstrip (g_strdup (lines[i])), *wish };
      line->wish.device = g_intern_string (wish->device);
      if (!read_line (self, line, folder, error))
        {
          g_prefix_error (error, _ ("Line %u: "), i + 1);
          return NULL;
        }
    }
  return check_some_line_is_swept (self, error) ? g_steal_pointer (&self) : NULL;
}
