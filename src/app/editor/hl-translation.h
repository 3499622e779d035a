/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/widgets/hl-code-view.h"
#include "engine/hl-recipe.h"

/* Makes @view a read-only companion of @original, which shows the same lines as that scrolls. */
void hl_translation_prepare (HlCodeView *view, GtkSourceView *original);

/* Whether a step of @recipe runs the file at @path as CUDA. */
gboolean hl_translation_exists (const HlRecipe *recipe, const char *path);

/* Shows the OpenCL C that those steps run. */
void hl_translation_show (HlCodeView *view, const HlRecipe *recipe, const char *path);
