/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "steps/hl-registry.h"

#include <glib/gi18n-lib.h>

static void
print_step (const HlStep *step)
{
  const HlStepType *type = step->type;

  g_print ("%s: %s\n", type->name, _ (type->summary));
  if (type->flags & HL_STEP_USER_CODE)
    g_print ("  %-36s%s\n", "file=F.cl", _ ("OpenCL C or CUDA. Its own arguments follow, by name"));
  for (const HlParam *param = type->params; param->name != NULL; param++)
    if (param->kind == HL_PARAM_TEXT && param->choices == NULL)
      g_print ("  %s=\n", param->name);
    else if (param->kind == HL_PARAM_FILE && param->choices != NULL)
      g_print ("  %s=%s\n", param->name, param->choices[0].name);
    else if (param->kind != HL_PARAM_FILE)
      {
        g_autofree char *range = hl_param_describe_range (param);
        g_autofree char *initial = hl_param_format (param, param->initial);
        g_autofree char *setting = g_strconcat (
            param->name, "=",
            param->flags & HL_PARAM_OPTIONAL && param->choices == NULL ? "N" : initial, NULL);

        g_print ("  %-36s%s\n", setting, range);
      }
  if (type->flags & HL_STEP_USER_CODE)
    g_print ("  local-size=\n");
  if (type->stages != NULL)
    {
      g_print ("  %s", _ ("Stages:"));
      for (guint i = 0; i < hl_step_count_stages (step); i++)
        g_print (" %s", hl_step_get_stage (step, i)->name);
      g_print ("\n");
    }
  for (const HlPreset *preset = type->presets; preset != NULL && preset->title != NULL; preset++)
    g_print ("  %s: %s\n", _ (preset->title), preset->words);
}

static void
add_param (JsonBuilder *json, const HlParam *param)
{
  static const char *const kinds[] = { "real", "integer", "choice", [HL_PARAM_TEXT] = "text" };

  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "name", param->name);
  hl_json_add_string (json, "kind", kinds[param->kind]);
  if (param->kind == HL_PARAM_CHOICE)
    {
      hl_json_add_string (json, "default", param->choices[(guint) param->initial].name);
      hl_json_begin_array (json, "choices");
      for (const HlChoice *choice = param->choices; choice->name != NULL; choice++)
        hl_json_add_string (json, NULL, choice->name);
      json_builder_end_array (json);
    }
  else if (param->kind == HL_PARAM_TEXT)
    hl_json_add_string (json, "default", param->choices[0].name);
  else
    {
      if ((param->flags & HL_PARAM_OPTIONAL) == 0)
        hl_json_add_double (json, "default", param->initial);
      if ((param->flags & HL_PARAM_UNBOUNDED) == 0)
        {
          hl_json_add_double (json, "min", param->min);
          hl_json_add_double (json, "max", param->max);
        }
    }
  json_builder_end_object (json);
}

static void
add_step (JsonBuilder *json, const HlStep *step)
{
  const HlStepType *type = step->type;

  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "name", type->name);
  hl_json_add_string (json, "summary", _ (type->summary));
  hl_json_begin_array (json, "parameters");
  for (const HlParam *param = type->params; param->name != NULL; param++)
    if (param->kind <= HL_PARAM_CHOICE || (param->kind == HL_PARAM_TEXT && param->choices != NULL))
      add_param (json, param);
  json_builder_end_array (json);
  hl_json_begin_array (json, "stages");
  for (guint i = 0; i < hl_step_count_stages (step); i++)
    hl_json_add_string (json, NULL, hl_step_get_stage (step, i)->name);
  json_builder_end_array (json);
  hl_json_begin_array (json, "examples");
  for (const HlExample *example = type->examples; example && example->words != NULL; example++)
    hl_json_add_string (json, NULL, example->words);
  json_builder_end_array (json);
  json_builder_end_object (json);
}

static void
print_group (HlStepGroup group, const char *heading)
{
  g_print ("%s\n\n", heading);
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if ((*type)->group == group)
      {
        g_auto (HlStep) step = { 0 };

        hl_step_init (&step, *type);
        print_step (&step);
      }
  g_print ("\n");
}

static void
print_json (void)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_array (json, NULL);
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    {
      g_auto (HlStep) step = { 0 };

      hl_step_init (&step, *type);
      add_step (json, &step);
    }
  json_builder_end_array (json);
  hl_json_print (json);
}

static gboolean
run (HlCli *cli, GError **error)
{
  if (!hl_cli_parse (cli, NULL, 0, 0, error))
    return FALSE;
  if (cli->json)
    {
      print_json ();
      return TRUE;
    }
  print_group (HL_GROUP_COURSE, _ ("From the Course"));
  print_group (HL_GROUP_PHOTO, _ ("For Photos"));
  print_group (HL_GROUP_FRAME, _ ("Shape and Size"));
  g_print ("%s\n", _ ("Values shown are the defaults. Every step also takes enabled=false."));
  return TRUE;
}

const HlCommand hl_command_steps = {
  .name = "steps",
  .summary = N_ ("List the steps and their parameters"),
  .run = run,
};
