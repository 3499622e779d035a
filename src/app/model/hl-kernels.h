/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "app/model/hl-kernel-file.h"

/* The kernel files that a document's steps run. An edit to a file goes to its steps, but not the
 * other way: a file keeps its edits through an undo, and after its step is removed. It has no
 * widgets.
 *
 * Signal, without arguments:
 *   changed   the current file, its state or its problem */
#define HL_TYPE_KERNELS (hl_kernels_get_type ())
G_DECLARE_FINAL_TYPE (HlKernels, hl_kernels, HL, KERNELS, GObject)

HlKernels *hl_kernels_new (HlDocument *document);

/* Adds a step that runs the file at @path, and makes that current. */
gboolean hl_kernels_add (HlKernels *self, const char *path, GError **error);

/* The file that the editor shows; NULL if it should offer a new one. Setting takes a path. */
HlKernelFile *hl_kernels_get_current (HlKernels *self);
void hl_kernels_set_current (HlKernels *self, const char *path);

/* The first step that runs the current file, or -1. */
int hl_kernels_find_step (HlKernels *self);

/* Whether an undo has taken that step back to an earlier text. */
gboolean hl_kernels_is_undone (HlKernels *self);

/* Any file for which an undo has done that, or NULL; and the two ways to make its steps and its
 * text agree again. Both can be undone. */
HlKernelFile *hl_kernels_find_undone (HlKernels *self);
void hl_kernels_use_file_text (HlKernels *self, HlKernelFile *file);
void hl_kernels_use_step_text (HlKernels *self, HlKernelFile *file);

/* Why the current file's text did not reach its step, or NULL. */
const GError *hl_kernels_get_problem (HlKernels *self);

/* These three are for the step at @index, which runs a file: the same problem; the names of the
 * file's kernels; and an undoable hl_step_set(). */
const GError *hl_kernels_get_step_problem (HlKernels *self, guint index);
GStrv hl_kernels_list_entry_points (HlKernels *self, guint index);
gboolean hl_kernels_set_word (HlKernels *self,
                              guint index,
                              const char *name,
                              const char *text,
                              GError **error);

/* Writes the current file to @path, and makes its steps name that one. */
gboolean hl_kernels_save_as (HlKernels *self,
                             const char *path,
                             HlBackup backup,
                             GStrvBuilder *remarks,
                             GError **error);

/* Gives the steps of @recipe, which was just read from disk, their files' unsaved edits. */
void hl_kernels_carry_edits (HlKernels *self, HlRecipe *recipe);

/* Saves the drafts, and returns a file that is still unsaved, or NULL. With @in_steps, only one
 * that a step names counts. */
HlKernelFile *hl_kernels_find_unsaved (HlKernels *self, gboolean in_steps);

/* All edits that are not on the disk, as a floating value. They are restored after the steps. */
#define HL_KERNELS_EDITS_TYPE "a" HL_KERNEL_EDITS_TYPE
GVariant *hl_kernels_get_edits (HlKernels *self);
void hl_kernels_restore_edits (HlKernels *self, GVariant *all);
