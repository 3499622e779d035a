/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/photo/hl-folder.h"

#include "io/formats/hl-format.h"

typedef struct
{
  char *key;
  char *path;
} Entry;

/* Takes @path over. */
static void
add_entry (GArray *entries, char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folded = g_utf8_casefold (name, -1);
  const Entry entry = { g_utf8_collate_key_for_filename (folded, -1), path };

  g_array_append_val (entries, entry);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;
  const int order = strcmp (first->key, second->key);

  return order != 0 ? order : strcmp (first->path, second->path);
}

/* @also (nullable) is listed whatever it is. */
static GStrv
list (const char *folder, gboolean (*accepts) (const char *path), const char *also)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  const char *name;
  GStrv paths;

  if (also != NULL)
    add_entry (entries, g_strdup (also));
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name != '.' && g_strcmp0 (path, also) != 0 && accepts (path)
          && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        add_entry (entries, g_steal_pointer (&path));
    }

  g_array_sort (entries, compare_entries);
  paths = g_new0 (char *, entries->len + 1);
  for (guint i = 0; i < entries->len; i++)
    {
      paths[i] = g_array_index (entries, Entry, i).path;
      g_free (g_array_index (entries, Entry, i).key);
    }
  return paths;
}

GStrv
hl_folder_list (const char *folder, gboolean (*accepts) (const char *path))
{
  return list (folder, accepts, NULL);
}

static gboolean
is_result (const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *stem = g_strndup (path, dot != NULL ? (gsize) (dot - path) : 0);

  return g_str_has_suffix (stem, HL_RESULT_SUFFIX);
}

static gboolean
is_picture (const char *path)
{
  return hl_format_for_file_name (path) != NULL;
}

static gboolean
is_original (const char *path)
{
  return is_picture (path) && !is_result (path);
}

GStrv
hl_folder_list_pictures (const char *path, guint *place)
{
  g_autofree char *folder = g_path_get_dirname (path);
  GStrv paths = list (folder, is_result (path) ? is_picture : is_original, path);

  for (*place = 0; !g_str_equal (paths[*place], path);)
    ++*place;
  return paths;
}

char *
hl_folder_name_result (const char *path, guint number)
{
  g_autofree char *numbered = g_strdup_printf ("-%u" HL_RESULT_SUFFIX, number);

  return hl_format_derive_name (path, number > 1 ? numbered : HL_RESULT_SUFFIX, NULL);
}
