/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/photo/hl-look-library.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"
#include "lab/photo/hl-folder.h"

#include <glib/gi18n-lib.h>

#define SUFFIX ".recipe"

static const struct
{
  const char *name, *title, *summary;
} bundled[] = {
  /* Translators: the names of looks. Each stands under a small picture, so keep it short. */
  { "cinema", N_ ("Cinema"), N_ ("Film’s contrast and grain, with red fringes around the lights") },
  { "golden", N_ ("Golden"), N_ ("The warm, wide glow of a low sun") },
  { "dream", N_ ("Dream"), N_ ("Pale and diffuse, as through a mist filter") },
  { "neon", N_ ("Neon"), N_ ("Strong colours and blue streaks, for the night") },
  { "faded", N_ ("Faded"), N_ ("An old print, with lifted blacks") },
  { "silver", N_ ("Silver"), N_ ("Black and white film") },
};

char *
hl_look_library_get_folder (void)
{
  return g_canonicalize_filename ("halation/looks", g_get_user_data_dir ());
}

char *
hl_look_library_get_path (const char *name)
{
  g_autofree char *folder = hl_look_library_get_folder ();

  return g_strconcat (folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
}

gboolean
hl_look_library_accepts (const char *path)
{
  return g_str_has_suffix (path, SUFFIX);
}

static gboolean
is_users (const char *name)
{
  g_autofree char *path = hl_look_library_get_path (name);

  return strchr (name, G_DIR_SEPARATOR) == NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static void
clear_look (gpointer data)
{
  g_free (((HlNamedLook *) data)->name);
  g_free (((HlNamedLook *) data)->title);
}

GArray *
hl_look_library_list (void)
{
  GArray *looks = g_array_new (FALSE, FALSE, sizeof (HlNamedLook));
  g_autofree char *folder = hl_look_library_get_folder ();
  g_auto (GStrv) paths = hl_folder_list (folder, hl_look_library_accepts);

  g_array_set_clear_func (looks, clear_look);
  for (gsize i = 0; i < G_N_ELEMENTS (bundled); i++)
    if (!is_users (bundled[i].name))
      {
        const HlNamedLook look = { g_strdup (bundled[i].name), g_strdup (_ (bundled[i].title)),
                                   _ (bundled[i].summary) };

        g_array_append_val (looks, look);
      }
  for (GStrv path = paths; *path != NULL; path++)
    {
      HlNamedLook look = { g_path_get_basename (*path) };

      *strrchr (look.name, '.') = '\0';
      look.title = g_filename_display_name (look.name);
      g_array_append_val (looks, look);
    }
  return looks;
}

static HlRecipe *
load_bundled (const char *name, GError **error)
{
  g_autofree char *path = g_strconcat ("/org/halation/Halation/lab/looks/", name, SUFFIX, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, error);

  return text != NULL ? hl_recipe_from_text (g_bytes_get_data (text, NULL), -1, NULL, error) : NULL;
}

static void
refuse (const char *name, GError **error)
{
  g_autoptr (GArray) looks = hl_look_library_list ();
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < looks->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            g_array_index (looks, HlNamedLook, i).name);
  hl_fail (error, HL_ERROR_USAGE, _ ("There is no look “%s”. The looks are: %s"), name, names->str);
}

HlRecipe *
hl_look_library_load (const char *name, GError **error)
{
  g_autofree char *path = hl_look_library_get_path (name);

  if (is_users (name))
    return hl_recipe_load (path, error);
  for (gsize i = 0; i < G_N_ELEMENTS (bundled); i++)
    if (hl_text_same_name (name, bundled[i].name))
      return load_bundled (bundled[i].name, error);
  refuse (name, error);
  return NULL;
}
