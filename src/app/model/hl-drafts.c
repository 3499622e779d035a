/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-drafts.h"

#include "engine/hl-recipe-text.h"
#include "io/hl-file.h"
#include "steps/kernel/source/hl-unit.h"

#include <glib/gstdio.h>

static char *
get_folder (void)
{
  return g_canonicalize_filename ("halation/kernels", g_get_user_data_dir ());
}

gboolean
hl_drafts_contain (const char *path)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *parent = g_path_get_dirname (path);

  return g_str_equal (parent, folder);
}

static gboolean
holds (const char *path, const char *text)
{
  g_autofree char *held = NULL;

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents (path, &held, NULL, NULL)
         && g_str_equal (held, text);
}

/* It replaces no file, and numbers the name instead. */
static char *
write_new (const char *folder,
           const char *name,
           const char *text,
           gboolean may_share,
           GError **error)
{
  const char *suffix = hl_language_tell (text) == HL_LANGUAGE_CUDA ? "cu" : "cl";

  for (int number = 1;; number++)
    {
      g_autofree char *path = number == 1
                                  ? g_strdup_printf ("%s/%s.%s", folder, name, suffix)
                                  : g_strdup_printf ("%s/%s-%d.%s", folder, name, number, suffix);

      if (may_share && holds (path, text))
        return g_steal_pointer (&path);
      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return hl_file_write (path, text, strlen (text), HL_BACKUP_UNLESS_OWN, NULL, error)
                   ? g_steal_pointer (&path)
                   : NULL;
    }
}

char *
hl_drafts_create (const char *name, const char *text, GError **error)
{
  g_autofree char *folder = get_folder ();

  return hl_file_make_folder (folder, error) ? write_new (folder, name, text, FALSE, error) : NULL;
}

char *
hl_drafts_copy_to (const char *path, const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *text = NULL;

  if (strrchr (name, '.') != NULL)
    *strrchr (name, '.') = '\0';
  return g_file_get_contents (path, &text, NULL, error)
             ? write_new (folder, name, text, TRUE, error)
             : NULL;
}

static gint64
get_time (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_mtime : 0;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  gint64 difference = get_time (*(char *const *) b) - get_time (*(char *const *) a);

  return (difference > 0) - (difference < 0);
}

GPtrArray *
hl_drafts_list (void)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (hl_recipe_is_kernel_name (name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_ages);
  return paths;
}
