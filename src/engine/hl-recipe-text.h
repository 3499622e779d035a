/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* Reading a recipe reads the kernel files that it names, but never runs them. A mistake is an
 * HL_ERROR_USAGE that names the nearest valid word and, in a file, its line. */

/* From a command line's words, NULL-terminated. Relative paths start at the current folder. */
HlRecipe *hl_recipe_from_words (const char *const *texts, GError **error);

/* The same from @folder (nullable). */
HlRecipe *hl_recipe_from_words_in (const char *const *texts, const char *folder, GError **error);

/* From a recipe file's text, of @length bytes or -1. Relative paths start at @folder (nullable). */
HlRecipe *
hl_recipe_from_text (const char *bytes, gssize length, const char *folder, GError **error);
HlRecipe *hl_recipe_load (const char *path, GError **error);

/* From steps on one line, quoted as for a shell. */
HlRecipe *hl_recipe_from_line (const char *line, const char *folder, GError **error);

/* Whether @name ends as that of an OpenCL or CUDA file does. */
gboolean hl_recipe_is_kernel_name (const char *name);

/* Reads another file that holds steps, with a recipe's limit and encodings. The text has no
 * byte-order mark, and its lines end with a line feed. */
char *hl_recipe_load_text (const char *path, GError **error);

/* A recipe file's text. Files within @folder (nullable) are named relative to it. */
char *hl_recipe_to_text (const HlRecipe *self, const char *folder);

/* The steps on one line, quoted for a shell, leaving defaults out. */
char *hl_recipe_to_words (const HlRecipe *self);

/* The same, with files within @folder (nullable) named relative to it. */
char *hl_recipe_to_words_in (const HlRecipe *self, const char *folder);

/* A whole `halation-cli apply` line, quoted for a shell. @device is an index, or -1 for the
 * default. */
char *hl_recipe_to_command (const HlRecipe *self,
                            const char *input,
                            const char *output,
                            HlPath path,
                            int device);

/* The text of the file at @path for a step of @type, within the limit of its file parameter. */
char *hl_recipe_read_step_file (const HlStepType *type, const char *path, GError **error);
