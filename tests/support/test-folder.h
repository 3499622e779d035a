/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gstdio.h>

/* Folders for tests' files. G_TEST_OPTION_ISOLATE_DIRS would do, but leaks in GLib 2.74. */

static inline char *
test_folder_new (void)
{
  char *folder = g_dir_make_tmp ("halation-XXXXXX", NULL);

  g_assert_nonnull (folder);
  return folder;
}

/* Removes it with its files and empty folders, and frees the name. */
static inline void
test_folder_free (char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_no_errno (g_remove (path));
    }
  g_assert_no_errno (g_rmdir (folder));
  g_free (folder);
}
