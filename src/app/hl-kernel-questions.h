/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"

/* Makes @recipe, which came from a file, the document's. If it names kernels, the user first says
 * whether they may run. */
void hl_kernel_questions_open_recipe (HlWindow *window, const HlRecipe *recipe);

/* Asks about each unsaved kernel before the window closes. */
void hl_kernel_questions_add_to (HlWindow *window);
