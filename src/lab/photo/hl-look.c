/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/photo/hl-look.h"

static gboolean
is_frame (const HlStep *step)
{
  const int fit = hl_step_find_param (step, "fit");

  return hl_step_type_moves_pixels (step->type)
         && (fit < 0 || hl_step_is_default (step, (guint) fit));
}

static int
find_rotation (const HlRecipe *recipe)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (g_str_equal (hl_recipe_get (recipe, i)->type->name, "rotate"))
      return (int) i;
  return -1;
}

/* Spares the step at @kept. Returns where the first step was removed, or 0. */
static guint
remove_frame (HlRecipe *recipe, int kept)
{
  guint first = 0;

  for (guint i = hl_recipe_get_length (recipe); i-- > 0;)
    if ((int) i != kept && is_frame (hl_recipe_get (recipe, i))
        && hl_recipe_find_reader (recipe, i) < 0)
      hl_recipe_remove (recipe, first = i);
  return first;
}

HlRecipe *
hl_look_carry (const HlRecipe *recipe, const HlRecipe *starting)
{
  HlRecipe *look = hl_recipe_copy (recipe);
  const int rotation = find_rotation (look);

  if (rotation >= 0)
    {
      HlStep *step = hl_recipe_edit (look, (guint) rotation);

      hl_step_clear (step);
      hl_step_init_copy (step, hl_recipe_get (starting, (guint) find_rotation (starting)));
    }
  remove_frame (look, rotation);
  return look;
}

HlRecipe *
hl_look_apply (const HlRecipe *look, const HlRecipe *framed)
{
  HlRecipe *recipe = hl_recipe_copy (look);
  guint place = remove_frame (recipe, -1);

  for (guint i = 0; i < hl_recipe_get_length (framed); i++)
    if (is_frame (hl_recipe_get (framed, i)))
      {
        /* By a move, which words such as "@2" follow. */
        hl_recipe_insert (recipe, G_MAXUINT, hl_recipe_get (framed, i));
        hl_recipe_move (recipe, hl_recipe_get_length (recipe) - 1, place++);
      }
  return recipe;
}

gboolean
hl_look_equal (const HlRecipe *a, const HlRecipe *b)
{
  g_autoptr (HlRecipe) first = hl_recipe_copy (a);
  g_autoptr (HlRecipe) second = hl_recipe_copy (b);

  remove_frame (first, -1);
  remove_frame (second, -1);
  return hl_recipe_equal (first, second);
}
