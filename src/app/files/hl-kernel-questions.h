/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-kernels.h"
#include "app/shell/hl-messages.h"

#include <gtk/gtk.h>

/* Asks before a recipe's kernels run, and before a kernel's edits are left out or lost. That
 * includes closing the window. */
#define HL_TYPE_KERNEL_QUESTIONS (hl_kernel_questions_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelQuestions, hl_kernel_questions, HL, KERNEL_QUESTIONS, GObject)

HlKernelQuestions *
hl_kernel_questions_new (GtkWindow *window, HlDocument *document, HlKernels *kernels);

/* Asks whether the kernels at @paths may run. The answer is "cancel", "off" or "run". */
void hl_ask_for_consent (GtkWindow *window,
                         const char *heading,
                         const GPtrArray *paths,
                         HlAnsweredFunc answered,
                         gpointer data);

/* Makes @recipe, which came from a file, the document's. If it names kernels, the user first says
 * whether they may run. */
void hl_kernel_questions_open_recipe (HlKernelQuestions *self, const HlRecipe *recipe);

/* A recipe or a command names a kernel's file, and not its text. This calls @proceed once each
 * step's file holds the text that the step runs, and never if the user cancels. */
typedef void (*HlProceedFunc) (gpointer data);
void hl_kernel_questions_save_first (HlKernelQuestions *self, HlProceedFunc proceed, gpointer data);
