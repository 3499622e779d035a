/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-assignment.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"
#include "engine/hl-stage-list.h"
#include "io/formats/hl-format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define HEADER "Halation Assignment"
#define VERSION 1
#define MAX_TASKS 100
#define MAX_MARKS 999

struct _HlAssignment
{
  char *title;
  GArray *tasks; /* of HlAssignedTask */
};

/* One group of the file. */
typedef struct
{
  GKeyFile *file;
  const char *name;
} Group;

static void
clear_task (gpointer data)
{
  HlAssignedTask *task = data;

  g_free (task->name);
  g_free (task->folded_name);
  g_clear_pointer (&task->recipe, hl_recipe_free);
}

static void
clear (gpointer data)
{
  HlAssignment *self = data;

  g_free (self->title);
  g_array_unref (self->tasks);
}

HlAssignment *
hl_assignment_ref (HlAssignment *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hl_assignment_unref (HlAssignment *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* What counts in a name: its letters and digits, in one case and form. It may be a file's, with
 * extensions and the “(1)” of a second download. */
static char *
fold_name (const char *name)
{
  g_autofree char *stem = g_utf8_make_valid (name, -1);
  g_autofree char *lower = NULL;
  g_autofree char *normal = NULL;
  GString *folded = g_string_new (NULL);

  if (hl_format_for_file_name (stem) != NULL)
    {
      while (hl_format_for_file_name (stem) != NULL)
        *strrchr (stem, '.') = '\0';
      if (g_regex_match_simple (" \\(\\d+\\)$", stem, 0, 0))
        *strrchr (stem, '(') = '\0';
    }
  lower = g_utf8_casefold (stem, -1);
  normal = g_utf8_normalize (lower, -1, G_NORMALIZE_ALL_COMPOSE);
  for (const char *c = normal; *c != '\0'; c = g_utf8_next_char (c))
    if (g_unichar_isalnum (g_utf8_get_char (c)) || g_unichar_ismark (g_utf8_get_char (c)))
      g_string_append_unichar (folded, g_utf8_get_char (c));
  return g_string_free (folded, FALSE);
}

static int
find_folded (const HlAssignment *self, const char *folded)
{
  for (guint i = 0; i < self->tasks->len; i++)
    if (g_str_equal (folded, hl_assignment_get_task (self, i)->folded_name))
      return (int) i;
  return -1;
}

/* GKeyFile would merge two groups of one name, and let a key's last value win. */
static gboolean
check_for_repeats (const char *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      char *line = g_strstrip (lines[i]);

      if (*line == '[')
        g_hash_table_remove_all (keys);
      else if (*line == '#' || strchr (line, '=') == NULL)
        continue;
      else
        *strchr (line, '=') = '\0';
      if (!g_hash_table_add (*line == '[' ? groups : keys, g_strchomp (line)))
        return hl_fail (error, HL_ERROR_USAGE, _ ("Line %u: “%s” is there a second time"), i + 1,
                        line);
    }
  return TRUE;
}

/* A key that was mistyped would change the marks, so none is passed over. */
static gboolean
check_keys (Group group, const char *const *known, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (group.file, group.name, NULL, NULL);

  for (GStrv key = keys; *key != NULL; key++)
    if (!g_strv_contains (known, *key))
      return hl_fail (error, HL_ERROR_USAGE, _ ("There is no key “%s”. Did you mean “%s”?"), *key,
                      hl_text_nearest (*key, known));
  return TRUE;
}

/* As it was typed, since steps have the shell's backslashes and not a key file's; or NULL. */
static char *
get_value (Group group, const char *key)
{
  char *value = g_key_file_get_value (group.file, group.name, key, NULL);

  return value != NULL ? g_strstrip (value) : NULL;
}

static gboolean
read_flag (Group group, const char *key, gboolean *flag, GError **error)
{
  g_autofree char *text = get_value (group, key);

  *flag = text != NULL && hl_text_same_name (text, "true");
  return text == NULL || *flag || hl_text_same_name (text, "false")
         || hl_fail (error, HL_ERROR_USAGE, _ ("%s is true or false, not “%s”"), key, text);
}

static gboolean
read_marks (Group group, double *marks, GError **error)
{
  g_autofree char *text = get_value (group, "marks");

  /* A third decimal is more likely to be part of a thousand. */
  return text == NULL
         || (hl_text_parse_number (text, marks) && *marks >= 0 && *marks <= MAX_MARKS
             && !g_regex_match_simple ("[.,]\\d{3}", text, 0, 0))
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("marks is a number in 0..%d with at most two decimals, not “%s”"),
                     MAX_MARKS, text);
}

/* Of several steps with a stage of that name, the last. */
static gboolean
read_stage (Group group, HlAssignedTask *task, GError **error)
{
  g_autofree char *text = get_value (group, "stage");
  g_autoptr (GArray) stages = hl_stage_list_new (task->recipe);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  task->stage = HL_STAGE_FINAL;
  if (text == NULL || hl_text_same_name (text, "result"))
    return TRUE;
  g_ptr_array_add (names, (gpointer) "result");
  for (guint i = stages->len - 1; i > 0; i--)
    {
      HlStageId id = g_array_index (stages, HlStageId, i);
      const HlStage *stage =
          hl_step_get_stage (hl_recipe_get (task->recipe, (guint) id.step), id.stage);

      task->stage = id;
      if (hl_text_same_name (text, stage->name))
        return TRUE;
      g_ptr_array_add (names, (gpointer) stage->name);
    }
  return hl_fail (error, HL_ERROR_USAGE, _ ("These steps have no stage “%s”. Did you mean “%s”?"),
                  text, hl_text_nearest (text, (const char *const *) names->pdata));
}

static gboolean
read_task (HlAssignment *self, Group group, const char *folder, GError **error)
{
  static const char *const keys[] = { "steps",         "stage",     "marks", "tolerance",
                                      "any-threshold", "half-size", NULL };
  g_autofree char *steps = get_value (group, "steps");
  g_autofree char *tolerance = get_value (group, "tolerance");
  HlAssignedTask new = { g_strstrip (g_strdup (group.name)), .marks = 1, .tolerance = 1 };
  HlAssignedTask *task;
  int twin;

  new.folded_name = fold_name (new.name);
  twin = find_folded (self, new.folded_name);
  g_array_append_val (self->tasks, new);
  task = &g_array_index (self->tasks, HlAssignedTask, self->tasks->len - 1);

  if (*task->folded_name == '\0')
    return hl_fail (error, HL_ERROR_USAGE, _ ("A task’s name needs a letter or a digit"));
  if (twin >= 0)
    return hl_fail (error, HL_ERROR_USAGE, _ ("Its files could not be told from those of [%s]"),
                    hl_assignment_get_task (self, (guint) twin)->name);
  if (!check_keys (group, keys, error))
    return FALSE;
  if (steps == NULL || *steps == '\0' || *steps == '#')
    return hl_fail (error, HL_ERROR_USAGE, _ ("Say what makes the image, as in “steps=grey blur”"));
  task->recipe = hl_recipe_from_line (steps, folder, error);
  return task->recipe != NULL && read_stage (group, task, error)
         && read_marks (group, &task->marks, error)
         && hl_param_parse_int ("tolerance", tolerance, 0, 255, &task->tolerance, error)
         && read_flag (group, "any-threshold", &task->any_threshold, error)
         && read_flag (group, "half-size", &task->half_size, error);
}

static gboolean
read_header (HlAssignment *self, Group group, GError **error)
{
  static const char *const keys[] = { "version", "title", NULL };
  g_autofree char *text = get_value (group, "version");
  int version = VERSION;

  if (!hl_param_parse_int ("version", text, 1, G_MAXINT, &version, error))
    return FALSE;
  if (version > VERSION)
    return hl_fail (error, HL_ERROR_UNSUPPORTED,
                    _ ("This assignment has version %d, and needs a newer Halation"), version);
  self->title = get_value (group, "title");
  return check_keys (group, keys, error);
}

static HlAssignment *
parse (const char *text, const char *folder, GError **error)
{
  g_autoptr (HlAssignment) self = g_atomic_rc_box_new0 (HlAssignment);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) fault = NULL;
  g_auto (GStrv) names = NULL;

  self->tasks = g_array_new (FALSE, FALSE, sizeof (HlAssignedTask));
  g_array_set_clear_func (self->tasks, clear_task);
  if (!g_utf8_validate (text, -1, NULL))
    hl_fail (&fault, HL_ERROR_USAGE, _ ("This is not a text file in UTF-8"));
  else if (g_key_file_load_from_data (file, text, strlen (text), G_KEY_FILE_KEEP_TRANSLATIONS,
                                      &fault)
           && g_key_file_has_group (file, HEADER))
    read_header (self, (Group){ file, HEADER }, &fault);
  if (fault != NULL)
    {
      hl_fail (error, HL_ERROR_USAGE, "%s", fault->message);
      return NULL;
    }
  if (!check_for_repeats (text, error))
    return NULL;

  g_key_file_remove_group (file, HEADER, NULL);
  names = g_key_file_get_groups (file, NULL);
  if (names[0] == NULL || g_strv_length (names) > MAX_TASKS)
    {
      hl_fail (error, HL_ERROR_USAGE,
               _ ("An assignment has 1 to %d tasks, each a group such as [Task1] with its steps"),
               MAX_TASKS);
      return NULL;
    }
  for (GStrv name = names; *name != NULL; name++)
    if (!read_task (self, (Group){ file, *name }, folder, error))
      {
        g_prefix_error (error, "[%s]: ", *name);
        return NULL;
      }
  return g_steal_pointer (&self);
}

HlAssignment *
hl_assignment_load (const char *path, GError **error)
{
  g_autofree char *text = hl_recipe_load_text (path, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_basename (path);
  HlAssignment *self = text != NULL ? parse (text, folder, error) : NULL;

  if (self == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }
  if (g_str_has_suffix (name, HL_ASSIGNMENT_SUFFIX))
    *strrchr (name, '.') = '\0';
  if (self->title == NULL)
    self->title = g_steal_pointer (&name);
  return self;
}

HlAssignment *
hl_assignment_new_built_in (void)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (
      "/org/halation/Halation/lab/classic.assignment", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return parse (g_bytes_get_data (bytes, NULL), NULL, NULL);
}

const char *
hl_assignment_get_title (const HlAssignment *self)
{
  return self->title;
}

guint
hl_assignment_count_tasks (const HlAssignment *self)
{
  return self->tasks->len;
}

const HlAssignedTask *
hl_assignment_get_task (const HlAssignment *self, guint index)
{
  g_return_val_if_fail (index < self->tasks->len, NULL);

  return &g_array_index (self->tasks, HlAssignedTask, index);
}

double
hl_assignment_sum_marks (const HlAssignment *self)
{
  double sum = 0;

  for (guint i = 0; i < self->tasks->len; i++)
    sum += hl_assignment_get_task (self, i)->marks;
  return round (100 * sum) / 100;
}

gboolean
hl_assignment_runs_code (const HlAssignment *self)
{
  for (guint i = 0; i < self->tasks->len; i++)
    if (hl_recipe_has_flags (hl_assignment_get_task (self, i)->recipe, HL_STEP_USER_CODE))
      return TRUE;
  return FALSE;
}

gboolean
hl_assignment_has_any_threshold (const HlAssignment *self)
{
  for (guint i = 0; i < self->tasks->len; i++)
    if (hl_assignment_get_task (self, i)->any_threshold)
      return TRUE;
  return FALSE;
}

int
hl_assignment_find_task (const HlAssignment *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folded = hl_format_for_file_name (name) != NULL ? fold_name (name) : NULL;

  return folded != NULL ? find_folded (self, folded) : -1;
}

gboolean
hl_assignment_parse_threshold (const char *text, gboolean whole, double *value, GError **error)
{
  if (hl_text_parse_number (text, value) && *value >= 0 && *value <= 255
      && (!whole || *value == floor (*value)))
    return TRUE;
  return hl_fail (error, HL_ERROR_USAGE,
                  whole ? _ ("The threshold must be a whole number in 0..255, not “%s”")
                        : _ ("The threshold must be a number in 0..255, not “%s”"),
                  text);
}
