/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* A parameter that a scene shows. */
typedef struct
{
  guint step;
  const char *name; /* interned */
} HlSlider;

/* The parameter's index in its step of @recipe, or -1 if that has no such slider or list. */
int hl_slider_find (const HlSlider *self, const HlRecipe *recipe);
