/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-assignment-options.h"
#include "cli/hl-json.h"
#include "lab/causes/hl-cause.h"
#include "lab/check/hl-check.h"

#include <glib/gi18n-lib.h>

static void
print_json (const HlCheck *check)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_array (json, NULL);
  for (guint i = 0; i < check->verdicts->len; i++)
    {
      const HlVerdict *verdict = check->verdicts->pdata[i];

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "file", verdict->name);
      hl_json_add_boolean (json, "ok", verdict->ok);
      hl_json_add_difference (json, hl_verdict_is_measured (verdict) ? &verdict->difference : NULL);
      hl_json_add_causes (json, verdict->causes);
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
      g_autofree char *pixels = hl_difference_describe (&verdict->difference);

      hl_cli_print_line (verdict->causes != 0 ? "%s: %s (%s)" : "%s: %s", verdict->name,
                         hl_verdict_get_title (verdict), list);
      hl_cli_print_line ("  %s", verdict->diagnosis);
      if (pixels != NULL)
        g_print ("  %s\n", pixels);
    }
  g_print ("\n%s\n", summary);
}

static gboolean
run (HlCli *cli, GError **error)
{
  double threshold;
  g_autoptr (HlAnswerKey) key = hl_cli_parse_for_key (cli, NULL, 2, &threshold, error);
  g_autoptr (HlCheck) check = NULL;

  if (key != NULL)
    check = hl_check_paths (key, (const char *const *) cli->arguments + 1, threshold, NULL, error);
  if (check == NULL)
    return FALSE;

  hl_cli_pass_on (NULL, (GStrv) check->remarks->pdata);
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
  .options = HL_CLI_DEVICE,
  .run = run,
};
