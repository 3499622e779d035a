/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-drafts.h"

#include "io/hl-file.h"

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

char *
hl_drafts_create (const char *name, const char *text, GError **error)
{
  g_autofree char *folder = get_folder ();

  if (!hl_file_make_folder (folder, error))
    return NULL;
  for (int number = 1;; number++)
    {
      g_autofree char *path = number == 1 ? g_strdup_printf ("%s/%s.cl", folder, name)
                                          : g_strdup_printf ("%s/%s-%d.cl", folder, name, number);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return hl_file_write (path, text, strlen (text), HL_BACKUP_UNLESS_OWN, NULL, error)
                   ? g_steal_pointer (&path)
                   : NULL;
    }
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
    if (g_str_has_suffix (name, ".cl"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_ages);
  return paths;
}
