/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-stage-list.h"

#include <glib/gi18n-lib.h>

GArray *
hl_stage_list_new (const HlRecipe *recipe)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (HlStageId));

  g_array_append_vals (list, &HL_STAGE_SOURCE, 1);
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);

      for (guint stage = 0; step->enabled && stage < hl_step_count_stages (step); stage++)
        g_array_append_vals (list, &(HlStageId){ (int) i, stage }, 1);
    }
  return list;
}

guint
hl_stage_list_find (const GArray *list, const HlRecipe *recipe, HlStageId id)
{
  id = hl_recipe_resolve (recipe, id);
  for (guint i = 1; i < list->len; i++)
    if (hl_stage_id_equal (g_array_index (list, HlStageId, i), id))
      return i;
  return 0;
}

static gboolean
is_result (const HlStep *step, HlStageId id)
{
  return id.stage + 1 == hl_step_count_stages (step);
}

char *
hl_stage_list_get_title (const HlRecipe *recipe, HlStageId id)
{
  const HlStep *step;

  if (id.step < 0)
    /* Translators: the picture as it was opened, before any step. */
    return g_strdup (C_ ("stage", "Source"));
  step = hl_recipe_get (recipe, (guint) id.step);
  return g_strdup (is_result (step, id) ? hl_step_get_title (step)
                                        : _ (hl_step_get_stage (step, id.stage)->title));
}

char *
hl_stage_list_get_name (const HlRecipe *recipe, HlStageId id)
{
  const HlStep *step;

  if (id.step < 0)
    return g_strdup ("source");

  step = hl_recipe_get (recipe, (guint) id.step);
  return g_strdup_printf ("%d-%s-%s", id.step + 1, step->type->name,
                          hl_step_get_stage (step, id.stage)->name);
}

gboolean
hl_stage_list_is_made_by (const HlRecipe *recipe, HlStageId id, const HlTiming *timing)
{
  const HlStep *step;

  if (id.step < 0 || timing->step != id.step)
    return FALSE;
  step = hl_recipe_get (recipe, (guint) id.step);
  if (timing->stage == NULL)
    return is_result (step, id);
  return g_str_equal (timing->stage, hl_step_get_stage (step, id.stage)->name);
}
