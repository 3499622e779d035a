/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/mark/hl-gradebook.h"

#include "core/hl-text.h"
#include "lab/causes/hl-cause.h"

#include <glib/gi18n-lib.h>

/* A name has to fit into a file's, with a number and an extension. */
#define MAX_NAME_BYTES 220

static char *
get_plain_name (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  char *name = g_filename_display_basename (absolute);

  if (hl_path_is_zip (name) && strrchr (name, '.') != name)
    *strrchr (name, '.') = '\0';
  while (strlen (name) > MAX_NAME_BYTES)
    *g_utf8_prev_char (name + strlen (name)) = '\0';
  return g_strdelimit (name, "/", '_');
}

/* Some file systems tell neither letter case nor the forms of an accent apart. */
static char *
fold (const char *name)
{
  g_autofree char *lower = g_utf8_casefold (name, -1);

  return g_utf8_normalize (lower, -1, G_NORMALIZE_DEFAULT);
}

/* The first row of each name keeps it, and the others get a number that is nobody's real name. */
static void
number_namesakes (HlGradebook *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->n_rows; i++)
    g_hash_table_add (taken, fold (self->rows[i].name));
  for (HlGradebookRow *row = self->rows; row < self->rows + self->n_rows; row++)
    {
      g_autofree char *plain = g_strdup (row->name);
      char *folded = fold (plain);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, folded));

      do
        {
          g_free (row->name);
          row->name = ++count == 1 ? g_strdup (plain) : g_strdup_printf ("%s (%u)", plain, count);
        }
      while (count > 1 && !g_hash_table_add (taken, fold (row->name)));
      g_hash_table_insert (counts, folded, GUINT_TO_POINTER (count));
    }
}

HlGradebook *
hl_gradebook_new (HlAssignment *assignment, const char *const *paths)
{
  HlGradebook *self = g_atomic_rc_box_new (HlGradebook);
  guint n_rows = g_strv_length ((GStrv) paths);

  *self = (HlGradebook){ hl_assignment_ref (assignment), g_new (HlGradebookRow, n_rows), n_rows };
  for (guint i = 0; i < n_rows; i++)
    self->rows[i] = (HlGradebookRow){
      .path = g_strdup (paths[i]),
      .name = get_plain_name (paths[i]),
      .remarks = g_new0 (char *, 1),
      .grades = g_new0 (HlGrade, hl_assignment_count_tasks (assignment)),
    };
  number_namesakes (self);
  return self;
}

static void
clear (gpointer data)
{
  HlGradebook *self = data;

  for (HlGradebookRow *row = self->rows; row < self->rows + self->n_rows; row++)
    {
      for (guint task = 0; task < hl_assignment_count_tasks (self->assignment); task++)
        {
          g_free (row->grades[task].file);
          g_free (row->grades[task].diagnosis);
        }
      g_free (row->grades);
      g_strfreev (row->remarks);
      g_free (row->fault);
      g_free (row->name);
      g_free (row->path);
    }
  g_free (self->rows);
  hl_assignment_unref (self->assignment);
}

HlGradebook *
hl_gradebook_ref (HlGradebook *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hl_gradebook_unref (HlGradebook *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
hl_gradebook_enter (HlGradebook *self, guint row, const HlCheck *check, const GError *fault)
{
  HlGradebookRow *entry = &self->rows[row];

  if (check == NULL)
    {
      entry->fault = g_strconcat (fault->message, ".", NULL);
      return;
    }
  g_strfreev (entry->remarks);
  entry->remarks = g_strdupv ((GStrv) check->remarks->pdata);
  for (guint task = 0; task < hl_assignment_count_tasks (self->assignment); task++)
    {
      const HlVerdict *verdict = hl_check_find_verdict (check, task);

      if (verdict == NULL)
        continue;
      entry->grades[task] =
          (HlGrade){ verdict->ok ? HL_STATUS_RIGHT : HL_STATUS_WRONG, verdict->causes,
                     g_strdup (verdict->name), g_strdup (verdict->diagnosis) };
      entry->marks += verdict->ok * hl_assignment_get_task (self->assignment, task)->marks;
    }
  entry->marks = round (100 * entry->marks) / 100;
}

static void
clear_mistake (gpointer data)
{
  g_free (((HlCommonMistake *) data)->tasks);
}

static int
compare_mistakes (gconstpointer a, gconstpointer b)
{
  return (int) ((const HlCommonMistake *) b)->n_students
         - (int) ((const HlCommonMistake *) a)->n_students;
}

static HlCommonMistake
count_mistake (const HlGradebook *self, guint cause)
{
  g_autofree gboolean *made = g_new0 (gboolean, self->n_rows);
  GString *tasks = g_string_new (NULL);
  HlCommonMistake mistake = { cause };

  for (guint task = 0; task < hl_assignment_count_tasks (self->assignment); task++)
    {
      gboolean any = FALSE;

      for (guint row = 0; row < self->n_rows; row++)
        {
          const HlGrade *grade = &self->rows[row].grades[task];

          if (grade->status != HL_STATUS_WRONG
              || (cause == 0 ? grade->causes != 0 : !(grade->causes & cause)))
            continue;
          if (mistake.n_students == 0)
            mistake = (HlCommonMistake){ cause, .example_row = row, .example_task = task };
          mistake.n_students += !made[row];
          any = made[row] = TRUE;
        }
      if (any)
        g_string_append_printf (tasks, "%s%s", tasks->len > 0 ? ", " : "",
                                hl_assignment_get_task (self->assignment, task)->name);
    }
  mistake.tasks = g_string_free (tasks, FALSE);
  return mistake;
}

GArray *
hl_gradebook_count_mistakes (const HlGradebook *self)
{
  GArray *mistakes = g_array_new (FALSE, FALSE, sizeof (HlCommonMistake));

  g_array_set_clear_func (mistakes, clear_mistake);
  for (guint i = 0; i <= HL_N_CAUSES; i++)
    {
      HlCommonMistake mistake = count_mistake (self, i < HL_N_CAUSES ? 1U << i : 0);

      if (mistake.n_students > 0 && !(mistake.cause & (HL_CAUSE_INHERITED | HL_CAUSE_BORDER)))
        g_array_append_val (mistakes, mistake);
      else
        clear_mistake (&mistake);
    }
  g_array_sort (mistakes, compare_mistakes);
  return mistakes;
}

const char *
hl_common_mistake_get_title (const HlCommonMistake *self)
{
  return self->cause != 0 ? hl_cause_get_title (self->cause) : _ ("No cause found");
}

char *
hl_gradebook_summarise (const HlGradebook *self)
{
  GString *text = g_string_new (NULL);
  guint n_unreadable = 0;
  double sum = 0;

  for (guint i = 0; i < self->n_rows; i++)
    {
      sum += self->rows[i].marks;
      n_unreadable += self->rows[i].fault != NULL;
    }
  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE, "%u submission, with %.1f of %g marks",
                                "%u submissions, with a mean of %.1f of %g marks", self->n_rows),
                   self->n_rows, sum / MAX (self->n_rows, 1),
                   hl_assignment_sum_marks (self->assignment));
  if (n_unreadable > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "; %u could not be read",
                                         "; %u could not be read", n_unreadable),
                            n_unreadable);
  return g_string_free (text, FALSE);
}

static void
append_number (GString *csv, double number)
{
  g_autofree char *text = hl_text_format_number (number);

  g_string_append_printf (csv, "%s,", text);
}

static void
append_row (GString *csv, const HlAssignment *assignment, const HlGradebookRow *row)
{
  g_autoptr (GString) mistakes = g_string_new (NULL);
  g_autofree char *remarks = g_strjoinv (" ", row->remarks);

  hl_text_append_cell (csv, row->name);
  append_number (csv, row->marks);
  append_number (csv, hl_assignment_sum_marks (assignment));
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      const HlAssignedTask *task = hl_assignment_get_task (assignment, i);
      const HlGrade *grade = &row->grades[i];
      g_auto (GStrv) causes = hl_causes_get_names (grade->causes);
      g_autofree char *list = g_strjoinv (" ", causes);

      append_number (csv, grade->status == HL_STATUS_RIGHT ? task->marks : 0);
      if (grade->status == HL_STATUS_WRONG)
        g_string_append_printf (mistakes, "%s%s: %s", mistakes->len > 0 ? "; " : "", task->name,
                                grade->causes != 0 ? list : hl_status_get_name (grade->status));
    }
  hl_text_append_cell (csv, mistakes->str);
  hl_text_append_cell (csv, row->fault != NULL ? row->fault : remarks);
  csv->str[csv->len - 1] = '\n';
}

char *
hl_gradebook_to_csv (const HlGradebook *self)
{
  GString *csv = g_string_new ("submission,marks,out_of,");

  for (guint i = 0; i < hl_assignment_count_tasks (self->assignment); i++)
    hl_text_append_cell (csv, hl_assignment_get_task (self->assignment, i)->name);
  g_string_append (csv, "causes,remarks\n");
  for (guint i = 0; i < self->n_rows; i++)
    append_row (csv, self->assignment, &self->rows[i]);
  return g_string_free (csv, FALSE);
}

const char *
hl_status_get_name (HlStatus status)
{
  static const char *const names[] = { "missing", "wrong", "right" };

  return names[status];
}

const char *
hl_status_get_title (HlStatus status)
{
  static const char *const titles[] = { NC_ ("verdict", "Missing"), NC_ ("verdict", "Wrong"),
                                        NC_ ("verdict", "Right") };

  return g_dpgettext2 (GETTEXT_PACKAGE, "verdict", titles[status]);
}
