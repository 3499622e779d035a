/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "lab/examine/hl-examination.h"

#include <glib/gi18n-lib.h>

/* So many pixels of a trace are printed as text. */
#define MAX_PRINTED_TOUCHES 64

static void
add_numbers (JsonBuilder *json, const char *name, const gsize *numbers, guint count)
{
  hl_json_begin_array (json, name);
  for (guint i = 0; i < count; i++)
    hl_json_add_int (json, NULL, (gint64) numbers[i]);
  json_builder_end_array (json);
}

static gboolean
is_own (const HlGroupTrace *trace, const HlTouch *touch, gboolean writes)
{
  return touch->lane == trace->lane && touch->writes == writes;
}

static void
add_touches (JsonBuilder *json, const char *name, const HlGroupTrace *trace, gboolean writes)
{
  hl_json_begin_array (json, name);
  for (guint i = 0; i < trace->touches->len; i++)
    {
      const HlTouch *touch = &g_array_index (trace->touches, HlTouch, i);

      if (is_own (trace, touch, writes))
        add_numbers (json, NULL, (const gsize[]){ (gsize) touch->x, (gsize) touch->y }, 2);
    }
  json_builder_end_array (json);
}

static void
add_trace (JsonBuilder *json, const HlGroupTrace *trace, guint dimensions)
{
  if (trace == NULL)
    {
      hl_json_add_string (json, "trace", NULL);
      return;
    }
  hl_json_begin_object (json, "trace");
  add_numbers (json, "item", trace->global_id, dimensions);
  add_numbers (json, "local_id", trace->local_id, dimensions);
  add_numbers (json, "group", trace->group_id, dimensions);
  add_touches (json, "reads", trace, FALSE);
  add_touches (json, "writes", trace, TRUE);
  hl_json_add_boolean (json, "complete", !trace->is_cut_short);
  json_builder_end_object (json);
}

/* What was not counted is null. */
static void
add_count (JsonBuilder *json, const char *name, gboolean is_known, double count)
{
  if (is_known)
    hl_json_add_double (json, name, count);
  else
    hl_json_add_string (json, name, NULL);
}

static void
add_launch (JsonBuilder *json, const HlExaminedLaunch *launch, gboolean has_trace)
{
  const gboolean is_known = launch->observation != NULL;
  const HlObservation observation = is_known ? *launch->observation : (HlObservation){ 0 };

  hl_json_begin_object (json, NULL);
  hl_json_add_int (json, "step", launch->step + 1);
  hl_json_add_string (json, "kernel", launch->kernel);
  add_numbers (json, "global", launch->range.global, launch->range.dimensions);
  add_numbers (json, "local", launch->range.local, launch->range.dimensions);
  hl_json_add_double (json, "observed",
                      (double) observation.n_observed / (double) MAX (observation.n_groups, 1));
  add_count (json, "reads_per_item", is_known, observation.reads);
  add_count (json, "writes_per_item", is_known, observation.writes);
  add_count (json, "local_reads_per_item", is_known, observation.local_reads);
  add_count (json, "sectors_per_warp", observation.sectors > 0, observation.sectors);
  if (has_trace)
    add_trace (json, launch->trace, launch->range.dimensions);
  json_builder_end_object (json);
}

static void
add_finding (JsonBuilder *json, const HlFinding *finding)
{
  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "kind", hl_finding_kind_get_name (finding->kind));
  hl_json_add_int (json, "step", finding->step + 1);
  hl_json_add_string (json, "file", finding->place.file);
  hl_json_add_int (json, "line", finding->place.line);
  if (finding->dimensions > 0)
    add_numbers (json, "item", finding->item, finding->dimensions);
  else
    hl_json_add_string (json, "item", NULL);
  hl_json_add_string (json, "message", finding->message);
  json_builder_end_object (json);
}

static void
print_json (const HlExamination *examination, gboolean has_trace)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_begin_array (json, "findings");
  for (guint i = 0; i < examination->findings->len; i++)
    add_finding (json, examination->findings->pdata[i]);
  json_builder_end_array (json);
  hl_json_begin_array (json, "launches");
  for (guint i = 0; i < examination->launches->len; i++)
    add_launch (json, examination->launches->pdata[i], has_trace);
  json_builder_end_array (json);
  hl_json_begin_array (json, "unobserved");
  for (guint i = 0; i < examination->gaps->len; i++)
    hl_json_add_string (json, NULL, examination->gaps->pdata[i]);
  json_builder_end_array (json);
  json_builder_end_object (json);
  hl_json_print (json);
}

static char *
join_numbers (const gsize *numbers, guint count, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%" G_GSIZE_FORMAT, i > 0 ? separator : "", numbers[i]);
  return g_string_free (text, FALSE);
}

static void
print_touches (const char *label, const HlGroupTrace *trace, gboolean writes)
{
  guint count = 0;

  g_print ("    %s", label);
  for (guint i = 0; i < trace->touches->len && count <= MAX_PRINTED_TOUCHES; i++)
    {
      const HlTouch *touch = &g_array_index (trace->touches, HlTouch, i);

      if (is_own (trace, touch, writes))
        g_print (count++ < MAX_PRINTED_TOUCHES ? " (%d, %d)" : " …", touch->x, touch->y);
    }
  g_print ("\n");
}

static void
print_trace (const HlGroupTrace *trace, guint dimensions, const HlPixelPosition *at)
{
  g_autofree char *item = join_numbers (trace->global_id, dimensions, ", ");
  g_autofree char *local = join_numbers (trace->local_id, dimensions, ", ");
  g_autofree char *group = join_numbers (trace->group_id, dimensions, ", ");

  g_print (_ ("  Pixel (%d, %d) is written by work-item (%s), which is (%s) in group (%s).\n"),
           at->x, at->y, item, local, group);
  print_touches (_ ("It reads:"), trace, FALSE);
  print_touches (_ ("It writes:"), trace, TRUE);
}

static void
print_launch (const HlExaminedLaunch *launch, const HlPixelPosition *at)
{
  const HlObservation *observation = launch->observation;
  g_autofree char *global = join_numbers (launch->range.global, launch->range.dimensions, " × ");
  g_autofree char *local = join_numbers (launch->range.local, launch->range.dimensions, " × ");

  g_print (_ ("Step %d, %s: %s work-items in groups of %s\n"), launch->step + 1, launch->kernel,
           global, local);
  if (observation == NULL)
    return;
  g_print (_ ("  For each work-item: reads %.4g, writes %.4g, reads of local memory %.4g\n"),
           observation->reads, observation->writes, observation->local_reads);
  if (observation->sectors > 0)
    g_print (_ ("  For each access of a warp: sectors %.4g\n"), observation->sectors);
  if (launch->trace != NULL)
    print_trace (launch->trace, launch->range.dimensions, at);
  else if (at != NULL)
    g_print (_ ("  No work-item was seen to write pixel (%d, %d).\n"), at->x, at->y);
}

static void
print_text (const HlExamination *examination, const HlPixelPosition *at)
{
  for (guint i = 0; i < examination->launches->len; i++)
    print_launch (examination->launches->pdata[i], at);
  g_print ("\n");
  for (guint i = 0; i < examination->findings->len; i++)
    {
      const HlFinding *finding = examination->findings->pdata[i];

      g_print ("%s:%d:%d: %s: %s\n", finding->place.file, finding->place.line,
               finding->place.column, hl_finding_kind_get_name (finding->kind), finding->message);
    }
  for (guint i = 0; i < examination->gaps->len; i++)
    g_print ("%s\n", (const char *) examination->gaps->pdata[i]);
  if (hl_examination_count_faults (examination) == 0)
    g_print ("%s\n",
             examination->launches->len == 0 ? _ ("No kernel ran, so there was nothing to examine.")
             : examination->gaps->len > 0
                 ? _ ("No fault was found in what was observed. The rest is not known to be right.")
             : examination->findings->len > 0 ? _ ("No fault was found, only these warnings.")
                                              : _ ("No fault was found."));
}

static gboolean
read_position (const char *text, HlPixelPosition *at, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if (g_strv_length (parts) != 2)
    return hl_fail (error, HL_ERROR_USAGE, _ ("--at must be a pixel such as 9,9, not “%s”"), text);
  return hl_param_parse_int ("--at", g_strstrip (parts[0]), 0, HL_MAX_SIDE - 1, &at->x, error)
         && hl_param_parse_int ("--at", g_strstrip (parts[1]), 0, HL_MAX_SIDE - 1, &at->y, error);
}

static gboolean
examine (HlCli *cli, const HlPixelPosition *at, GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_cli_get_recipe (cli, 1, error);
  g_autoptr (HlExamination) examination = NULL;
  g_autoptr (HlPicture) picture = NULL;
  HlTarget target;

  if (recipe == NULL
      || (picture = hl_cli_load (cli, cli->arguments[0], recipe, &target, error)) == NULL
      || (examination = hl_examine (&target, picture->image, recipe, at, error)) == NULL)
    return FALSE;
  hl_cli_pass_on (NULL, examination->remarks);
  if (cli->json)
    print_json (examination, at != NULL);
  else
    print_text (examination, at);
  return hl_examination_count_faults (examination) == 0;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *at_text = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_STRING, &at_text, N_ ("Trace the work-item that writes this pixel"),
      "X,Y" },
    { NULL },
  };
  HlPixelPosition at;

  return hl_cli_parse (cli, entries, 1, G_MAXUINT, error)
         && (at_text == NULL || read_position (at_text, &at, error))
         && examine (cli, at_text != NULL ? &at : NULL, error);
}

const HlCommand hl_command_examine = {
  .name = "examine",
  .arguments = N_ ("IN [STEP…]"),
  .summary = N_ ("Watch kernels run, and name their faults"),
  .options = HL_CLI_DEVICE | HL_CLI_RECIPE,
  .run = run,
};
