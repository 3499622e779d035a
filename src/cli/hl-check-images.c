/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "lab/causes/hl-cause.h"
#include "lab/check/hl-check.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
add_levels (JsonBuilder *json, const char *name, const guint8 *levels)
{
  hl_json_begin_array (json, name);
  for (int c = 0; c < 3; c++)
    hl_json_add_int (json, NULL, levels[c]);
  json_builder_end_array (json);
}

static void
add_pixels (JsonBuilder *json, const HlVerdict *verdict)
{
  if (verdict->image == NULL)
    {
      hl_json_add_string (json, "max_error", NULL);
      hl_json_add_string (json, "differing_pixels", NULL);
    }
  else
    {
      hl_json_add_int (json, "max_error", verdict->max_error);
      hl_json_add_int (json, "differing_pixels", (gint64) verdict->n_differing);
    }

  if (verdict->n_differing == 0)
    {
      hl_json_add_string (json, "first_difference", NULL);
      return;
    }
  hl_json_begin_object (json, "first_difference");
  hl_json_add_int (json, "x", verdict->first_x);
  hl_json_add_int (json, "y", verdict->first_y);
  add_levels (json, "found", verdict->first_found);
  add_levels (json, "expected", verdict->first_expected);
  json_builder_end_object (json);
}

static void
print_json (const HlCheck *check)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_array (json, NULL);
  for (guint i = 0; i < check->verdicts->len; i++)
    {
      const HlVerdict *verdict = check->verdicts->pdata[i];
      g_auto (GStrv) causes = hl_causes_get_names (verdict->causes);

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "file", verdict->name);
      hl_json_add_boolean (json, "ok", verdict->ok);
      add_pixels (json, verdict);
      hl_json_begin_array (json, "causes");
      for (char **cause = causes; *cause != NULL; cause++)
        hl_json_add_string (json, NULL, *cause);
      json_builder_end_array (json);
      hl_json_add_string (json, "diagnosis", verdict->diagnosis);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  hl_json_print (json);
}

static void
print_text (const HlCheck *check)
{
  g_autofree char *summary = hl_check_summarise (check);

  for (guint i = 0; i < check->verdicts->len; i++)
    {
      const HlVerdict *verdict = check->verdicts->pdata[i];
      g_auto (GStrv) causes = hl_causes_get_names (verdict->causes);
      g_autofree char *list = g_strjoinv (", ", causes);
      g_autofree char *pixels = hl_verdict_describe_pixels (verdict);

      g_print ("%s: %s", verdict->name, hl_verdict_get_title (verdict));
      if (verdict->causes != 0)
        g_print (" (%s)", list);
      g_print ("\n  %s\n", verdict->diagnosis);
      if (pixels != NULL)
        g_print ("  %s\n", pixels);
    }
  g_print ("\n%s\n", summary);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *threshold_text = NULL;
  const GOptionEntry entries[] = {
    { "threshold", 0, 0, G_OPTION_ARG_STRING, &threshold_text,
      N_ ("The bloom’s threshold, 0..255; by default read off Task4a"), "T" },
    { NULL },
  };
  double threshold = NAN;
  g_autoptr (HlPicture) source = NULL;
  g_autoptr (HlCheck) check = NULL;

  if (!hl_cli_parse (cli, entries, 2, 2, error)
      || (threshold_text != NULL
          && !hl_assignment_parse_threshold (threshold_text, FALSE, &threshold, error)))
    return FALSE;

  source = hl_load_file (cli->arguments[0], NULL, error);
  if (source == NULL)
    return FALSE;
  hl_cli_pass_on (cli->arguments[0], source->remarks);
  check = hl_check_run (source->image, (const char *const *) cli->arguments + 1, threshold, NULL,
                        error);
  if (check == NULL)
    return FALSE;

  for (guint i = 0; i < check->remarks->len; i++)
    hl_cli_remark ("%s", (const char *) check->remarks->pdata[i]);
  if (cli->json)
    print_json (check);
  else
    print_text (check);
  return hl_check_count_right (check) == check->verdicts->len;
}

const HlCommand hl_command_check = {
  .name = "check",
  .arguments = N_ ("IN FILE-OR-DIR"),
  .summary = N_ ("Tell whether a student’s images are right, and why not"),
  .run = run,
};
