/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-assignment-options.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "lab/mark/hl-marking.h"

#include <glib/gi18n-lib.h>

#define N_LISTED_MISTAKES 8

static void
add_marks (JsonBuilder *json, const char *name, double marks)
{
  if (marks == floor (marks))
    hl_json_add_int (json, name, (gint64) marks);
  else
    hl_json_add_double (json, name, marks);
}

static void
add_row (JsonBuilder *json, const HlAssignment *assignment, const HlGradebookRow *row)
{
  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "submission", row->name);
  add_marks (json, "marks", row->marks);
  add_marks (json, "out_of", hl_assignment_sum_marks (assignment));
  hl_json_add_string (json, "error", row->fault);
  hl_json_begin_array (json, "remarks");
  for (GStrv remark = row->remarks; *remark != NULL; remark++)
    hl_json_add_string (json, NULL, *remark);
  json_builder_end_array (json);

  hl_json_begin_array (json, "tasks");
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "name", hl_assignment_get_task (assignment, i)->name);
      hl_json_add_string (json, "status", hl_status_get_name (row->grades[i].status));
      hl_json_add_causes (json, row->grades[i].causes);
      hl_json_add_string (json, "file", row->grades[i].file);
      hl_json_add_string (json, "diagnosis", row->grades[i].diagnosis);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);
}

static void
print_json (const HlGradebook *gradebook)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_array (json, NULL);
  for (guint i = 0; i < gradebook->n_rows; i++)
    add_row (json, gradebook->assignment, &gradebook->rows[i]);
  json_builder_end_array (json);
  hl_json_print (json);
}

static void
print_row (const HlAssignment *assignment, const HlGradebookRow *row)
{
  g_autofree char *remarks = g_strjoinv (" ", row->remarks);

  hl_cli_print_line ("%5g / %g  %s", row->marks, hl_assignment_sum_marks (assignment), row->name);
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      g_auto (GStrv) causes = hl_causes_get_names (row->grades[i].causes);
      g_autofree char *list = g_strjoinv (", ", causes);

      if (row->grades[i].status == HL_STATUS_WRONG)
        hl_cli_print_line ("%12s%s: %s", "", hl_assignment_get_task (assignment, i)->name,
                           *causes != NULL ? list : hl_status_get_title (HL_STATUS_WRONG));
    }
  if (row->fault != NULL || *remarks != '\0')
    hl_cli_print_line ("%12s%s", "", row->fault != NULL ? row->fault : remarks);
}

static void
print_text (const HlGradebook *gradebook)
{
  g_autoptr (GArray) mistakes = hl_gradebook_count_mistakes (gradebook);
  g_autofree char *summary = hl_gradebook_summarise (gradebook);

  for (guint i = 0; i < gradebook->n_rows; i++)
    print_row (gradebook->assignment, &gradebook->rows[i]);
  g_print ("\n%s\n", summary);
  if (mistakes->len > 0)
    g_print ("\n%s\n", _ ("The commonest mistakes, by the number of students:"));
  for (guint i = 0; i < MIN (mistakes->len, N_LISTED_MISTAKES); i++)
    {
      const HlCommonMistake *mistake = &g_array_index (mistakes, HlCommonMistake, i);

      g_print ("%5u  %s (%s)\n", mistake->n_students, hl_common_mistake_get_title (mistake),
               mistake->tasks);
    }
}

static HlGradebook *
mark (HlCli *cli,
      const HlAnswerKey *key,
      HlMarkingOptions options,
      GStrvBuilder *remarks,
      GError **error)
{
  g_auto (HlMeter) meter = { _ ("Marking") };

  options.progress = hl_meter_get_progress (&meter);
  return hl_mark (key, (const char *const *) cli->arguments + 1, &options, remarks, error);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *csv_path = NULL, *feedback = NULL, *csv = NULL;
  const GOptionEntry entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_FILENAME, &csv_path, N_ ("Save the marks for a gradebook"),
      N_ ("FILE") },
    { "feedback", 0, 0, G_OPTION_ARG_FILENAME, &feedback,
      N_ ("Write a page for each student into this folder"), N_ ("DIR") },
    { NULL },
  };
  HlMarkingOptions options = { 0 };
  g_autoptr (HlAnswerKey) key =
      hl_cli_parse_for_key (cli, entries, G_MAXUINT, &options.threshold, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (HlGradebook) gradebook = NULL;
  g_auto (GStrv) remarks = NULL;
  gboolean done;

  /* The CSV may be meant to lie among the pages. */
  if (key == NULL || (feedback != NULL && !hl_file_make_folder (feedback, error))
      || !hl_cli_check_output (cli, csv_path, cli->n_arguments, error))
    return FALSE;
  options.feedback_folder = feedback;
  options.backup = cli->save.backup;
  gradebook = mark (cli, key, options, builder, error);
  if (gradebook != NULL && csv_path != NULL)
    csv = hl_gradebook_to_csv (gradebook);
  done = gradebook != NULL
         && (csv == NULL
             || hl_file_write (csv_path, csv, strlen (csv), options.backup, builder, error));

  remarks = g_strv_builder_end (builder);
  hl_cli_pass_on (NULL, remarks);
  if (done && cli->json)
    print_json (gradebook);
  else if (done)
    print_text (gradebook);
  return done;
}

const HlCommand hl_command_mark = {
  .name = "mark",
  .arguments = N_ ("IN SUBMISSION…"),
  .summary = N_ ("Mark a class’s folders and zips, with feedback for each student"),
  .options = HL_CLI_DEVICE | HL_CLI_BACKUP,
  .run = run,
};
