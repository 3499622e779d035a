/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/lesson/hl-bundled-lessons.h"

#include "cl/hl-program.h"
#include "engine/hl-recipe-text.h"

#define FOLDER "lessons/"

const char *const *
hl_bundled_lessons_list (void)
{
  static const char *const names[] = {
    "loop-to-kernel", "bloom", "gather-and-scatter", "samplers", "faster-blur", "find-the-bug", NULL
  };

  return names;
}

static char *
get_file (const char *name, const char *suffix)
{
  g_autofree char *path = g_strconcat (FOLDER, name, suffix, NULL);

  return hl_program_get_source (path);
}

char *
hl_bundled_lessons_get_text (const char *name)
{
  return get_file (name, "." HL_LESSON_EXTENSION);
}

static GStrv
list_kernels (void)
{
  g_auto (GStrv) names =
      g_resources_enumerate_children ("/org/halation/Halation/kernels/" FOLDER, 0, NULL);
  g_autoptr (GStrvBuilder) kernels = g_strv_builder_new ();

  for (GStrv name = names; *name != NULL; name++)
    if (!g_str_has_suffix (*name, "." HL_LESSON_EXTENSION))
      g_strv_builder_add (kernels, *name);
  return g_strv_builder_end (kernels);
}

gboolean
hl_bundled_lessons_unpack (const char *folder, GStrvBuilder *remarks, GError **error)
{
  g_auto (GStrv) names = list_kernels ();

  if (!hl_file_make_folder (folder, error))
    return FALSE;
  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (folder, *name, NULL);
      g_autofree char *text = get_file (*name, NULL);
      g_autofree char *there = NULL;
      const gboolean exists = g_file_get_contents (path, &there, NULL, NULL);

      if ((!exists || !g_str_equal (there, text))
          && !hl_file_write (path, text, strlen (text), HL_BACKUP_ALWAYS, remarks, error))
        return FALSE;
    }
  return TRUE;
}

/* Every kernel, and not just those in the steps, since a sweep may name others. */
static gboolean
has_our_kernels (const HlLesson *lesson)
{
  g_auto (GStrv) names = list_kernels ();

  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (lesson->folder, *name, NULL);
      g_autofree char *text = get_file (*name, NULL);
      g_autofree char *there = hl_recipe_load_text (path, NULL);

      if (there != NULL && !g_str_equal (there, text))
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_bundled_lessons_contain (const HlLesson *lesson, const char *text)
{
  for (const char *const *name = hl_bundled_lessons_list (); *name != NULL; name++)
    {
      g_autofree char *ours = hl_bundled_lessons_get_text (*name);

      if (g_str_equal (ours, text))
        return has_our_kernels (lesson);
    }
  return FALSE;
}
