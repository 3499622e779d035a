/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* Keeps the words that a half-typed kernel file has no use for, and gives them back once it has. */
typedef struct _HlWordMemory HlWordMemory;

HlWordMemory *hl_word_memory_new (void);
void hl_word_memory_free (HlWordMemory *self);

/* hl_step_set_file() for the step at @index. */
gboolean hl_word_memory_set_file (HlWordMemory *self,
                                  HlRecipe *recipe,
                                  guint index,
                                  const char *path,
                                  const char *text,
                                  GError **error);

/* Has the next hl_word_memory_set_file() try @word, and later ones too for as long as the code has
 * a fault. FALSE if it is neither the entry point nor a macro of the file's @text. */
gboolean
hl_word_memory_wish (HlWordMemory *self, guint index, const char *text, const HlWord *word);

/* Forgets the words of each place at which @recipe has another kernel than the last text left. */
void hl_word_memory_follow (HlWordMemory *self, const HlRecipe *recipe);
