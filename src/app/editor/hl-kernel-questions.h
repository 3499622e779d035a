/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"

/* Makes @recipe, which came from a file, the document's. If it names kernels, the user first says
 * whether they may run. */
void hl_kernel_questions_open_recipe (HlWindow *window, const HlRecipe *recipe);

/* For what names a kernel's file in place of its text. Calls @proceed once the user has saved the
 * steps' kernels, which is at once if none has edits. */
typedef void (*HlProceedFunc) (HlWindow *window);
void hl_kernel_questions_save_first (HlWindow *window, HlProceedFunc proceed);

/* Asks about each unsaved kernel before the window closes. */
void hl_kernel_questions_add_to (HlWindow *window);
