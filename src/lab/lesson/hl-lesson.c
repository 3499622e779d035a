/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/lesson/hl-lesson.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"

#include <glib/gi18n-lib.h>

#define HEADING "Halation Lesson"
#define VERSION 1
#define MAX_SCENES 500

typedef struct
{
  GKeyFile *keys;
  GHashTable *lines; /* the number of each group's and each key's, by make_place() */
  char *domain;      /* that translates its texts, or NULL */
} File;

static void
clear_file (File *file)
{
  g_clear_pointer (&file->keys, g_key_file_unref);
  g_clear_pointer (&file->lines, g_hash_table_unref);
  g_free (file->domain);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (File, clear_file)

static char *
make_place (const char *group, const char *key)
{
  return g_strjoin ("\n", group, key, NULL);
}

static gboolean
name_line (guint line, GError **error)
{
  g_prefix_error (error, _ ("Line %u: "), line);
  return FALSE;
}

static gboolean
name_line_of (const File *file, const char *group, const char *key, GError **error)
{
  g_autofree char *place = make_place (group, key);

  return name_line (GPOINTER_TO_UINT (g_hash_table_lookup (file->lines, place)), error);
}

/* GKeyFile knows no line numbers and merges what is repeated, so it gets one line at a time. */
static gboolean
read_line (File *file, const char *line, guint number, char **group, GError **error)
{
  g_autoptr (GKeyFile) alone = g_key_file_new ();
  g_autofree char *text = g_strconcat (*line == '[' ? "" : "[line]\n", line, NULL);
  g_auto (GStrv) keys = NULL;

  if (!g_key_file_load_from_data (alone, text, (gsize) -1, G_KEY_FILE_KEEP_TRANSLATIONS, NULL)
      || (*line == '[' && !g_utf8_validate (line, -1, NULL)))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Write a scene’s name in brackets, or KEY=VALUE on one line"));
  if (*line == '[')
    {
      g_free (*group);
      *group = g_key_file_get_start_group (alone);
    }
  else if (*group == NULL)
    return hl_fail (error, HL_ERROR_USAGE, _ ("A scene begins with its name in brackets"));
  else
    keys = g_key_file_get_keys (alone, "line", NULL, NULL);

  return g_hash_table_insert (file->lines, make_place (*group, keys != NULL ? keys[0] : NULL),
                              GUINT_TO_POINTER (number))
         || hl_fail (error, HL_ERROR_USAGE, _ ("“%s” is there a second time"),
                     keys != NULL ? keys[0] : *group);
}

static gboolean
read_file (File *file, const char *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *group = NULL;
  g_autofree char *stripped = NULL;

  file->keys = g_key_file_new ();
  file->lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; lines[i] != NULL; i++)
    if (*g_strstrip (lines[i]) != '\0' && *lines[i] != '#'
        && !read_line (file, lines[i], i + 1, &group, error))
      return name_line (i + 1, error);
  stripped = g_strjoinv ("\n", lines);
  return g_key_file_load_from_data (file->keys, stripped, (gsize) -1, G_KEY_FILE_KEEP_TRANSLATIONS,
                                    error);
}

static gboolean
is_for_the_audience (const char *name)
{
  return g_strv_contains ((const char *[]){ "title", "summary", "caption", NULL }, name);
}

/* A text may come in other languages too, as in "title[de]". */
static gboolean
check_keys (const File *file, const char *group, const char *const *known, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, group, NULL, NULL);

  for (GStrv key = keys; *key != NULL; key++)
    {
      g_autofree char *name = g_strndup (*key, strcspn (*key, "["));
      g_autoptr (GError) fault = NULL;

      if (is_for_the_audience (name))
        g_free (g_key_file_get_string (file->keys, group, *key, &fault));
      if (!g_strv_contains (known, is_for_the_audience (name) ? name : *key))
        hl_fail (error, HL_ERROR_USAGE, _ ("There is no key “%s”. Did you mean “%s”?"), *key,
                 hl_text_nearest (*key, known));
      else if (fault != NULL && fault->code == G_KEY_FILE_ERROR_UNKNOWN_ENCODING)
        hl_fail (error, HL_ERROR_USAGE, _ ("This text is not in UTF-8"));
      else if (fault != NULL)
        hl_fail (error, HL_ERROR_USAGE, _ ("Write a backslash twice, or \\n for a new line"));
      else
        continue;
      return name_line_of (file, group, *key, error);
    }
  return TRUE;
}

/* NULL if there is none. GLib 2.74's g_key_file_get_locale_string() leaks on a stray backslash. */
static char *
get_text (const File *file, const char *group, const char *key)
{
  g_autofree char *locale = g_key_file_get_locale_for_key (file->keys, group, key, NULL);
  /* Newer GLibs answer "C" for a key without a translation. */
  const gboolean is_translated = locale != NULL && !g_str_equal (locale, "C");
  g_autofree char *name = is_translated ? g_strdup_printf ("%s[%s]", key, locale) : g_strdup (key);
  g_autofree char *text = g_key_file_get_string (file->keys, group, name, NULL);

  if (text == NULL || *text == '\0')
    return NULL;
  return g_strdup (file->domain != NULL ? g_dgettext (file->domain, text) : text);
}

static gboolean
read_heading (HlLesson *self, File *file, GError **error)
{
  static const char *const known[] = { "version", "title", "summary", "gettext-domain", NULL };
  g_autofree char *version = g_key_file_get_value (file->keys, HEADING, "version", NULL);

  if (!g_key_file_has_group (file->keys, HEADING))
    return TRUE;
  /* First, since a later version may have keys that this one does not know. */
  if (version != NULL && !g_str_equal (version, G_STRINGIFY (VERSION)))
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED,
               _ ("This Halation reads lessons of version %d, and not “%s”"), VERSION, version);
      return name_line_of (file, HEADING, "version", error);
    }
  file->domain = g_key_file_get_value (file->keys, HEADING, "gettext-domain", NULL);
  self->title = get_text (file, HEADING, "title");
  self->summary = get_text (file, HEADING, "summary");
  return check_keys (file, HEADING, known, error);
}

static gboolean
read_keys (HlScene *scene, const File *file, const char *group, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (2, NULL, TRUE);

  g_ptr_array_add (known, (gpointer) "title");
  g_ptr_array_add (known, (gpointer) "caption");
  for (guint i = 0; hl_scene_get_key (i) != NULL; i++)
    g_ptr_array_add (known, (gpointer) hl_scene_get_key (i));
  if (!check_keys (file, group, (const char *const *) known->pdata, error))
    return FALSE;

  for (guint i = 0; hl_scene_get_key (i) != NULL; i++)
    {
      /* As it was typed, since steps have a shell's backslashes and not a key file's. */
      g_autofree char *text = g_key_file_get_value (file->keys, group, hl_scene_get_key (i), NULL);

      if (text != NULL && !hl_scene_set (scene, i, text, folder, error))
        return name_line_of (file, group, hl_scene_get_key (i), error);
    }
  return TRUE;
}

static HlScene *
read_scene (const File *file, const char *group, const char *folder)
{
  g_autofree char *title = get_text (file, group, "title");
  HlScene *scene = hl_scene_new (title != NULL ? title : group);
  g_autoptr (GError) error = NULL;

  if (!read_keys (scene, file, group, folder, &error))
    {
      hl_scene_free (scene);
      scene = hl_scene_new (title != NULL ? title : group);
      scene->problem = g_utf8_make_valid (error->message, -1);
    }
  scene->caption = get_text (file, group, "caption");
  return scene;
}

HlLesson *
hl_lesson_skim (const char *text, GError **error)
{
  g_autoptr (HlLesson) self = g_new0 (HlLesson, 1);
  g_auto (File) file = { 0 };

  return read_file (&file, text, error) && read_heading (self, &file, error)
             ? g_steal_pointer (&self)
             : NULL;
}

HlLesson *
hl_lesson_from_text (const char *text, const char *folder, GError **error)
{
  g_autoptr (HlLesson) self = g_new0 (HlLesson, 1);
  g_auto (File) file = { 0 };
  g_auto (GStrv) groups = NULL;
  gsize count;

  if (!read_file (&file, text, error) || !read_heading (self, &file, error))
    return NULL;
  groups = g_key_file_get_groups (file.keys, &count);
  count -= g_key_file_has_group (file.keys, HEADING);
  if (count == 0 || count > MAX_SCENES)
    {
      hl_fail (error, HL_ERROR_USAGE,
               _ ("A lesson has from 1 to %d scenes, each under its name in brackets"), MAX_SCENES);
      return NULL;
    }

  self->folder = g_canonicalize_filename (folder, NULL);
  self->scenes = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_scene_free);
  for (GStrv group = groups; *group != NULL; group++)
    if (!g_str_equal (*group, HEADING))
      g_ptr_array_add (self->scenes, read_scene (&file, *group, self->folder));
  return g_steal_pointer (&self);
}

void
hl_lesson_free (HlLesson *self)
{
  g_free (self->title);
  g_free (self->summary);
  g_free (self->folder);
  g_clear_pointer (&self->scenes, g_ptr_array_unref);
  g_free (self);
}

static void
add_kernels (GPtrArray *paths, const HlRecipe *recipe)
{
  for (guint i = 0; recipe != NULL && i < hl_recipe_get_length (recipe); i++)
    {
      const HlStepFile *code = hl_step_get_code (hl_recipe_get (recipe, i));

      if (code != NULL && !g_ptr_array_find_with_equal_func (paths, code->path, g_str_equal, NULL))
        g_ptr_array_add (paths, (gpointer) code->path);
    }
}

GPtrArray *
hl_lesson_list_kernels (const HlLesson *self)
{
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; i < self->scenes->len; i++)
    {
      const HlScene *scene = self->scenes->pdata[i];

      add_kernels (paths, scene->recipe);
      add_kernels (paths, scene->compared);
    }
  return paths;
}

/* The group's name is one that @file does not have. */
static char *
format_scene (const HlScene *scene, const File *file, const char *folder, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *group = NULL;
  gsize number;

  g_strfreev (g_key_file_get_groups (file->keys, &number));
  for (number += !g_key_file_has_group (file->keys, HEADING);
       group == NULL || g_key_file_has_group (file->keys, group); number++)
    {
      g_free (group);
      group = g_strdup_printf ("Scene %zu", number);
    }

  g_key_file_set_string (keys, group, "title", scene->title);
  if (scene->caption != NULL)
    g_key_file_set_string (keys, group, "caption", scene->caption);
  for (guint i = 0; hl_scene_get_key (i) != NULL; i++)
    {
      g_autofree char *text = hl_scene_format (scene, i, folder);

      if (text != NULL && strpbrk (text, "\r\n") != NULL)
        {
          hl_fail (error, HL_ERROR_USAGE, _ ("A lesson cannot hold the line break in “%s”"), text);
          return NULL;
        }
      if (text != NULL)
        g_key_file_set_value (keys, group, hl_scene_get_key (i), text);
    }
  return g_key_file_to_data (keys, NULL, NULL);
}

gboolean
hl_lesson_add_scene (const char *path,
                     const HlScene *scene,
                     gboolean afresh,
                     HlBackup backup,
                     GStrvBuilder *remarks,
                     GError **error)
{
  g_autofree char *before = afresh ? g_strdup_printf ("[%s]\nversion=%d\n", HEADING, VERSION)
                                   : hl_recipe_load_text (path, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (HlLesson) heading = g_new0 (HlLesson, 1);
  g_autofree char *added = NULL, *text = NULL;
  g_auto (File) file = { 0 };

  if (before == NULL || !read_file (&file, before, error) || !read_heading (heading, &file, error))
    return FALSE;
  added = format_scene (scene, &file, folder, error);
  if (added == NULL)
    return FALSE;
  text = g_strconcat (g_strchomp (before), "\n\n", added, NULL);
  return hl_file_write (path, text, strlen (text), backup, remarks, error);
}
