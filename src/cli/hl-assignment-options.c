/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-assignment-options.h"

#include <glib/gi18n-lib.h>

static HlAnswerKey *
make_key (HlCli *cli, HlAssignment *assignment, GError **error)
{
  g_autoptr (HlPicture) source = hl_load_file (cli->arguments[0], NULL, error);
  HlTarget target = { 0 };

  if (source == NULL
      || (hl_assignment_runs_code (assignment) && !hl_cli_get_target (cli, &target, error)))
    return NULL;
  hl_cli_pass_on (cli->arguments[0], source->remarks);
  return hl_answer_key_new (assignment, source->image, target.device, NULL, error);
}

HlAnswerKey *
hl_cli_parse_for_key (HlCli *cli,
                      const GOptionEntry *entries,
                      guint max_arguments,
                      double *threshold,
                      GError **error)
{
  g_autofree char *path = NULL, *text = NULL;
  const GOptionEntry shared[] = {
    { "assignment", 0, 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("The tasks; by default those of the classic OpenCL assignment"), N_ ("FILE") },
    { "threshold", 0, 0, G_OPTION_ARG_STRING, &text,
      N_ ("The bloom’s threshold, 0..255; by default each student’s own"), "T" },
  };
  g_autoptr (GArray) all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));
  g_autoptr (HlAssignment) assignment = NULL;

  g_array_append_vals (all, shared, G_N_ELEMENTS (shared));
  for (; entries != NULL && entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  *threshold = NAN;
  if (!hl_cli_parse (cli, (const GOptionEntry *) all->data, 2, max_arguments, error)
      || (text != NULL && !hl_assignment_parse_threshold (text, FALSE, threshold, error)))
    return NULL;

  assignment = path != NULL ? hl_assignment_load (path, error) : hl_assignment_new_built_in ();
  if (assignment == NULL)
    return NULL;
  if (text != NULL && !hl_assignment_has_any_threshold (assignment))
    {
      hl_fail (
          error, HL_ERROR_USAGE,
          _ ("--threshold is for tasks with “any-threshold=true”, and this assignment has none"));
      return NULL;
    }
  return make_key (cli, assignment, error);
}
