/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/lesson/hl-scene.h"

int
hl_slider_find (const HlSlider *self, const HlRecipe *recipe)
{
  const HlStep *step;
  guint count;
  int index;

  if (self->step >= hl_recipe_get_length (recipe))
    return -1;
  step = hl_recipe_get (recipe, self->step);
  index = hl_step_find_param (step, self->name);
  return index >= 0 && hl_param_is_scalar (&hl_step_get_params (step, &count)[index]) ? index : -1;
}
