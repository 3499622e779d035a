/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/lesson/hl-scene.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"
#include "engine/hl-stage-list.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_ZOOM 128
#define MAX_PLAIN_ZOOM 32 /* a larger number without its sign is likely to be a percentage */

static const char *const panel_names[] = {
  [HL_PANEL_NONE] = "none",
  [HL_PANEL_STAGES] = "stages",
  [HL_PANEL_SIDE_BY_SIDE] = "side-by-side",
  [HL_PANEL_SPLIT] = "split",
  [HL_PANEL_INSPECTOR] = "inspector",
  [HL_PANEL_SOURCE] = "source",
  [HL_PANEL_SOURCE_WITH_C] = "source-with-c",
  [HL_PANEL_TUNED_SOURCE] = "tuned-source",
  [HL_PANEL_EDITOR] = "editor",
  [HL_PANEL_EXAMINE] = "examine",
  [HL_PANEL_COMPARE] = "compare",
  [HL_PANEL_PROFILE] = "profile",
  [HL_PANEL_HOST_CODE] = "host-code",
  NULL,
};

HlScene *
hl_scene_new (const char *title)
{
  HlScene *self = g_new0 (HlScene, 1);

  self->title = g_strdup (title);
  self->recipe = hl_recipe_new ();
  self->path = HL_PATH_TUNED;
  self->stage = HL_STAGE_FINAL;
  self->at_x = self->at_y = 0.5;
  return self;
}

void
hl_scene_free (HlScene *self)
{
  g_free (self->title);
  g_free (self->caption);
  g_free (self->picture);
  hl_recipe_free (self->recipe);
  g_clear_pointer (&self->sliders, g_array_unref);
  g_strfreev (self->highlight);
  g_clear_pointer (&self->compared, hl_recipe_free);
  g_free (self->sweep);
  g_free (self->problem);
  g_free (self);
}

int
hl_slider_find (const HlSlider *self, const HlRecipe *recipe)
{
  const HlStep *step;
  guint count;
  int index;

  if (self->step >= hl_recipe_get_length (recipe))
    return -1;
  step = hl_recipe_get (recipe, self->step);
  index = hl_step_find_param (step, self->name);
  return index >= 0 && hl_param_is_scalar (&hl_step_get_params (step, &count)[index]) ? index : -1;
}

/* Whether @text is "NAME", "STEP.NAME" or "NUMBER.NAME" for @name in the step at @index. */
static gboolean
names (const char *text, const HlRecipe *recipe, guint index, const char *name)
{
  g_autofree char *by_type =
      g_strdup_printf ("%s.%s", hl_recipe_get (recipe, index)->type->name, name);
  g_autofree char *by_number = g_strdup_printf ("%u.%s", index + 1, name);

  return hl_text_same_name (text, name) || hl_text_same_name (text, by_type)
         || hl_text_same_name (text, by_number);
}

static gboolean
refuse_word (const char *text, const char *const *known, GError **error)
{
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no “%s” here. Did you mean “%s”?"), text,
                  hl_text_nearest (text, known));
}

static gboolean
read_picture (HlScene *self, const char *text, const char *folder, GError **error)
{
  self->picture = g_canonicalize_filename (text, folder);
  return TRUE;
}

static char *
format_picture (const HlScene *self, const char *folder)
{
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  g_autoptr (GFile) file = self->picture != NULL ? g_file_new_for_path (self->picture) : NULL;

  return file != NULL && g_file_has_prefix (file, base) ? g_file_get_relative_path (base, file)
                                                        : g_strdup (self->picture);
}

static gboolean
read_steps (HlScene *self, const char *text, const char *folder, GError **error)
{
  HlRecipe *recipe = hl_recipe_from_line (text, folder, error);

  if (recipe == NULL)
    return FALSE;
  hl_recipe_free (self->recipe);
  self->recipe = recipe;
  return TRUE;
}

static char *
format_steps (const HlScene *self, const char *folder)
{
  return hl_recipe_get_length (self->recipe) > 0 ? hl_recipe_to_words_in (self->recipe, folder)
                                                 : NULL;
}

static gboolean
read_path (HlScene *self, const char *text, const char *folder, GError **error)
{
  return hl_path_parse (text, &self->path, error);
}

static char *
format_path (const HlScene *self, const char *folder)
{
  return self->path != HL_PATH_TUNED ? g_strdup (hl_path_get_name (self->path)) : NULL;
}

static const char *
get_stage_name (const HlRecipe *recipe, HlStageId id)
{
  return hl_step_get_stage (hl_recipe_get (recipe, (guint) id.step), id.stage)->name;
}

/* Of several steps with a stage of that name, the last. */
static gboolean
read_stage (HlScene *self, const char *text, const char *folder, GError **error)
{
  g_autoptr (GArray) list = hl_stage_list_new (self->recipe);
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (2, NULL, TRUE);

  self->stage = hl_text_same_name (text, "source") ? HL_STAGE_SOURCE : HL_STAGE_FINAL;
  if (self->stage.step < 0 || hl_text_same_name (text, "result"))
    return TRUE;

  g_ptr_array_add (known, (gpointer) "source");
  g_ptr_array_add (known, (gpointer) "result");
  for (guint i = list->len - 1; i > 0; i--)
    {
      const HlStageId id = g_array_index (list, HlStageId, i);

      self->stage = id;
      if (names (text, self->recipe, (guint) id.step, get_stage_name (self->recipe, id)))
        return TRUE;
      g_ptr_array_add (known, (gpointer) get_stage_name (self->recipe, id));
    }
  return refuse_word (text, (const char *const *) known->pdata, error);
}

static char *
format_stage (const HlScene *self, const char *folder)
{
  const HlStageId id = hl_recipe_resolve (self->recipe, self->stage);

  if (hl_stage_id_equal (self->stage, HL_STAGE_FINAL))
    return NULL;
  return id.step < 0 ? g_strdup ("source")
                     : g_strdup_printf ("%d.%s", id.step + 1, get_stage_name (self->recipe, id));
}

static gboolean
read_panel (HlScene *self, const char *text, const char *folder, GError **error)
{
  for (self->panel = 0; panel_names[self->panel] != NULL; self->panel++)
    if (hl_text_same_name (text, panel_names[self->panel]))
      return TRUE;
  return refuse_word (text, panel_names, error);
}

static char *
format_panel (const HlScene *self, const char *folder)
{
  return self->panel != HL_PANEL_NONE ? g_strdup (panel_names[self->panel]) : NULL;
}

static gboolean
parse_percentage (const char *text, double *fraction)
{
  g_autofree char *number = g_strndup (text, strcspn (text, "%"));

  if (!g_str_equal (text + strlen (number), "%")
      || !hl_text_parse_number (g_strstrip (number), fraction))
    return FALSE;
  *fraction /= 100;
  return TRUE;
}

/* Exact enough to tell the pixels of the largest picture apart. */
static char *
format_percentage (double fraction)
{
  g_autofree char *number = hl_text_format_number (round (fraction * 1e6) / 1e4);

  return g_strconcat (number, "%", NULL);
}

static gboolean
read_zoom (HlScene *self, const char *text, const char *folder, GError **error)
{
  return hl_text_same_name (text, "fit")
         || (parse_percentage (text, &self->zoom) && self->zoom > 0 && self->zoom <= MAX_ZOOM)
         || (hl_text_parse_number (text, &self->zoom) && self->zoom > 0
             && self->zoom <= MAX_PLAIN_ZOOM)
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("Give “fit” or a percentage up to %d%%, with its sign, and not “%s”"),
                     100 * MAX_ZOOM, text);
}

static char *
format_zoom (const HlScene *self, const char *folder)
{
  return self->zoom > 0 ? format_percentage (MIN (self->zoom, MAX_ZOOM)) : NULL;
}

static gboolean
read_at (HlScene *self, const char *text, const char *folder, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("(?<=%)[\\s,;]+", text, 0, 0);

  return (g_strv_length (parts) == 2 && parse_percentage (parts[0], &self->at_x)
          && parse_percentage (parts[1], &self->at_y) && MIN (self->at_x, self->at_y) >= 0
          && MAX (self->at_x, self->at_y) <= 1)
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("Give percentages of the width and the height, such as “%s”, and not “%s”"),
                     "50% 25%", text);
}

static char *
format_at (const HlScene *self, const char *folder)
{
  g_autofree char *x = format_percentage (CLAMP (self->at_x, 0, 1));
  g_autofree char *y = format_percentage (CLAMP (self->at_y, 0, 1));

  return self->at_x != 0.5 || self->at_y != 0.5 ? g_strjoin (" ", x, y, NULL) : NULL;
}

/* Of several steps with a parameter of that name, the first. */
static gboolean
add_slider (HlScene *self, const char *text, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_add (known, (gpointer) "none");
  for (guint i = 0; i < hl_recipe_get_length (self->recipe); i++)
    {
      guint count;
      const HlParam *params = hl_step_get_params (hl_recipe_get (self->recipe, i), &count);

      for (const HlParam *param = params; param < params + count; param++)
        {
          if (!hl_param_is_scalar (param))
            continue;
          if (names (text, self->recipe, i, param->name))
            {
              g_array_append_vals (self->sliders, &(HlSlider){ i, g_intern_string (param->name) },
                                   1);
              return TRUE;
            }
          g_ptr_array_add (known, (gpointer) param->name);
        }
    }
  return refuse_word (text, (const char *const *) known->pdata, error);
}

static gboolean
read_sliders (HlScene *self, const char *text, const char *folder, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t,;", -1);

  self->sliders = g_array_new (FALSE, FALSE, sizeof (HlSlider));
  for (guint i = 0; words[i] != NULL && !hl_text_same_name (text, "none"); i++)
    if (*words[i] != '\0' && !add_slider (self, words[i], error))
      return FALSE;
  return TRUE;
}

static char *
format_sliders (const HlScene *self, const char *folder)
{
  GString *text;

  if (self->sliders == NULL)
    return NULL;
  text = g_string_new (self->sliders->len == 0 ? "none" : "");
  for (guint i = 0; i < self->sliders->len; i++)
    {
      const HlSlider *slider = &g_array_index (self->sliders, HlSlider, i);

      g_string_append_printf (text, "%s%u.%s", i > 0 ? " " : "", slider->step + 1, slider->name);
    }
  return g_string_free (text, FALSE);
}

static gboolean
read_highlight (HlScene *self, const char *text, const char *folder, GError **error)
{
  self->highlight = g_strsplit (text, ";", -1);
  for (guint i = 0; self->highlight[i] != NULL; i++)
    g_strstrip (self->highlight[i]);
  return g_utf8_validate (text, -1, NULL)
         || hl_fail (error, HL_ERROR_USAGE, _ ("This text is not in UTF-8"));
}

static char *
format_highlight (const HlScene *self, const char *folder)
{
  return self->highlight != NULL && self->highlight[0] != NULL ? g_strjoinv (";", self->highlight)
                                                               : NULL;
}

static gboolean
read_overlay (HlScene *self, const char *text, const char *folder, GError **error)
{
  static const char *const overlays[] = { "groups", "reads", "warp", "findings", "replay", NULL };

  self->panel = HL_PANEL_EXAMINE;
  self->overlay = hl_text_nearest (text, overlays);
  return hl_text_same_name (text, self->overlay) || refuse_word (text, overlays, error);
}

static char *
format_overlay (const HlScene *self, const char *folder)
{
  return g_strdup (self->overlay);
}

static gboolean
read_compare (HlScene *self, const char *text, const char *folder, GError **error)
{
  self->panel = HL_PANEL_COMPARE;
  self->compared = hl_recipe_from_line (text, folder, error);
  return self->compared != NULL;
}

static char *
format_compare (const HlScene *self, const char *folder)
{
  return self->compared != NULL ? hl_recipe_to_words_in (self->compared, folder) : NULL;
}

/* Its page reads the words, and shows their mistakes. */
static gboolean
read_sweep (HlScene *self, const char *text, const char *folder, GError **error)
{
  self->sweep = g_utf8_make_valid (text, -1);
  self->panel = HL_PANEL_PROFILE;
  return TRUE;
}

static char *
format_sweep (const HlScene *self, const char *folder)
{
  return g_strdup (self->sweep);
}

static const struct
{
  const char *name;
  gboolean (*read) (HlScene *self, const char *text, const char *folder, GError **error);
  char *(*format) (const HlScene *self, const char *folder);
} keys[] = {
  { "picture", read_picture, format_picture },
  { "steps", read_steps, format_steps },
  { "path", read_path, format_path },
  { "stage", read_stage, format_stage },
  { "panel", read_panel, format_panel },
  { "zoom", read_zoom, format_zoom },
  { "at", read_at, format_at },
  { "sliders", read_sliders, format_sliders },
  { "highlight", read_highlight, format_highlight },
  { "overlay", read_overlay, format_overlay },
  { "compare", read_compare, format_compare },
  { "sweep", read_sweep, format_sweep },
};

const char *
hl_scene_get_key (guint index)
{
  return index < G_N_ELEMENTS (keys) ? keys[index].name : NULL;
}

gboolean
hl_scene_set (HlScene *self, guint key, const char *text, const char *folder, GError **error)
{
  /* A key without a value is as good as none, but for a list that is meant to be empty. */
  return (*text == '\0' && keys[key].read != read_sliders)
         || keys[key].read (self, text, folder, error);
}

char *
hl_scene_format (const HlScene *self, guint key, const char *folder)
{
  return keys[key].format (self, folder);
}
