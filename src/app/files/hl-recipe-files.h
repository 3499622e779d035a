/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-questions.h"
#include "app/files/hl-saver.h"

/* Opens and saves recipes, and copies the steps as a command line. It owns the actions
 * win.open-recipe, win.save-recipe and win.copy-command. */
#define HL_TYPE_RECIPE_FILES (hl_recipe_files_get_type ())
G_DECLARE_FINAL_TYPE (HlRecipeFiles, hl_recipe_files, HL, RECIPE_FILES, GObject)

HlRecipeFiles *hl_recipe_files_new (HlLayout *layout,
                                    HlPreview *preview,
                                    HlSaver *saver,
                                    HlKernelQuestions *questions);

/* Whether @file is a recipe, by its extension. */
gboolean hl_recipe_files_accept (GFile *file);

void hl_recipe_files_open (HlRecipeFiles *self, const char *path);

/* Saves @recipe, and shows @message or the error. */
void hl_recipe_files_write (GtkWindow *window,
                            const HlRecipe *recipe,
                            const char *path,
                            HlBackup backup,
                            const char *message);
