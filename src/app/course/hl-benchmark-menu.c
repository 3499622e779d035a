/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-benchmark-menu.h"

#include "steps/hl-registry.h"

#include <glib/gi18n.h>

static void
append_choice (GMenu *section, const char *label, const char *choice)
{
  g_autofree char *action = g_strconcat ("win.race::", choice, NULL);

  g_menu_append (section, label, action);
}

static gboolean
has_type (const HlRecipe *recipe, const HlStepType *type)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->type == type)
      return TRUE;
  return FALSE;
}

GMenuModel *
hl_benchmark_menu_new (const HlRecipe *recipe)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) methods = g_menu_new ();
  g_autoptr (GMenu) own = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();

  append_choice (methods, _ ("The Three Blurs"), HL_BENCHMARK_BLURS);
  append_choice (methods, _ ("A Sweep Over Values"), HL_BENCHMARK_SWEEP);
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);
      g_autofree char *place = g_strdup_printf ("%u", i + 1);
      g_autoptr (GString) label = g_string_new (NULL);

      g_string_printf (label, "%s. %s", place, hl_step_get_title (step));
      /* In a menu, a single underscore would mark a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      /* A kernel file that is switched off may be one that the user has declined to run. */
      if (step->enabled || !(step->type->flags & HL_STEP_USER_CODE))
        append_choice (own, label->str, place);
    }
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if (hl_step_type_get_file_param (*type) == NULL && !has_type (recipe, *type))
      append_choice (others, hl_step_type_get_title (*type), (*type)->name);

  g_menu_append_section (menu, NULL, G_MENU_MODEL (methods));
  g_menu_append_section (menu, _ ("Your Steps, as They Are Set"), G_MENU_MODEL (own));
  g_menu_append_section (menu, _ ("Other Steps"), G_MENU_MODEL (others));
  return G_MENU_MODEL (menu);
}

char *
hl_benchmark_menu_get_label (GMenuModel *menu, const char *choice)
{
  char *label = NULL;

  for (int i = 0; i < g_menu_model_get_n_items (menu) && label == NULL; i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autofree char *target = NULL;

      if (section != NULL)
        label = hl_benchmark_menu_get_label (section, choice);
      else if (g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_TARGET, "s", &target)
               && g_str_equal (target, choice))
        g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_LABEL, "s", &label);
    }
  return label;
}

HlRecipe *
hl_benchmark_menu_make_steps (const char *choice, const HlRecipe *recipe, HlSize size)
{
  HlRecipe *steps = hl_recipe_new ();
  g_auto (HlStep) step = { 0 };
  guint64 place;

  if (g_ascii_string_to_unsigned (choice, 10, 1, G_MAXUINT, &place, NULL))
    {
      for (guint i = 0; i < place; i++)
        hl_recipe_insert (steps, i, hl_recipe_get (recipe, i));
      return steps;
    }
  hl_step_init (&step, hl_registry_find (choice, NULL));
  if (step.type->suggest != NULL)
    step.type->suggest (&step, size);
  hl_recipe_insert (steps, 0, &step);
  return steps;
}
