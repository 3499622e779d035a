/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "io/hl-load.h"

/* The open picture and its steps, with their history. It has no widgets.
 *
 * Properties, read-only booleans: can-undo, can-redo, modified.
 *
 * Signals, without arguments:
 *   source-changed   another picture was opened
 *   recipe-changed   by an edit, an undo or a redo
 *   saved            the result was written to a file */
#define HL_TYPE_DOCUMENT (hl_document_get_type ())
G_DECLARE_FINAL_TYPE (HlDocument, hl_document, HL, DOCUMENT, GObject)

/* No picture yet, and the starting steps. */
HlDocument *hl_document_new (void);

/* Takes references to @picture's parts. The history starts afresh. The look stays (see hl-look.h),
 * unless it is the previous picture's starting look: then this one gets its own. @file is NULL for
 * a pasted picture, and @name is in the encoding of file names. */
void hl_document_open (HlDocument *self, const HlPicture *picture, GFile *file, const char *name);

/* Brings back steps that were never saved, before their picture is opened. @turned says whether the
 * last of them is the quarter turn. */
void hl_document_restore (HlDocument *self, const HlRecipe *recipe, gboolean turned);

/* NULL until a picture is opened. */
HlImage *hl_document_get_source (HlDocument *self);
HlMetadata *hl_document_get_metadata (HlDocument *self);
const HlFormat *hl_document_get_format (HlDocument *self);

/* See hl_picture_is_photo(). It must have a picture. */
gboolean hl_document_is_photo (HlDocument *self);

/* The file that it came from; NULL for a pasted picture. The sample has a file, but no path. */
GFile *hl_document_get_file (HlDocument *self);
const char *hl_document_get_path (HlDocument *self);

/* What to call it, in UTF-8. */
const char *hl_document_get_name (HlDocument *self);

/* A file name for something made from it: see hl_format_derive_name(). */
char *hl_document_derive_name (HlDocument *self, const char *suffix, const char *extension);

/* Valid until the next edit. */
const HlRecipe *hl_document_get_recipe (HlDocument *self);

/* The steps without what suits this picture only, and whether those are its starting steps. */
HlRecipe *hl_document_copy_look (HlDocument *self);
gboolean hl_document_has_starting_look (HlDocument *self);

/* The steps that it would have with @look in place of its own. */
HlRecipe *hl_document_try_look (HlDocument *self, const HlRecipe *look);

/* Undoable edits, which copy what they are given. A run of edits with the same @gesture, any
 * pointer but NULL, is undone as one, until hl_document_end_gesture(). */
void hl_document_set_recipe (HlDocument *self, const HlRecipe *recipe, gconstpointer gesture);
void
hl_document_set_step (HlDocument *self, guint index, const HlStep *step, gconstpointer gesture);
void hl_document_end_gesture (HlDocument *self);

/* Gives @step, which is to stand at @index, the values that suit the picture and its input. */
void hl_document_suggest (HlDocument *self, guint index, HlStep *step);

/* Adds @step at the end, but before a quarter turn. Returns its index. */
guint hl_document_add_step (HlDocument *self, const HlStep *step);

/* The same for a user's kernel. It replaces the starting steps if no one has touched them, so that
 * it sees the opened picture, and its own result is the one shown. */
void hl_document_add_own_step (HlDocument *self, const HlStep *step);

/* Goes back to the starting steps. */
void hl_document_reset (HlDocument *self);

/* Turns the result clockwise, by a last step of its own. */
void hl_document_turn (HlDocument *self, int quarters);

/* Whether the step at @index is the one that hl_document_turn() added. */
gboolean hl_document_is_turn (HlDocument *self, guint index);

void hl_document_undo (HlDocument *self);
void hl_document_redo (HlDocument *self);

/* Whether the steps differ from those that the picture was opened or last saved with. */
gboolean hl_document_has_unsaved_steps (HlDocument *self);

/* Whether letting go of the picture would lose something: unsaved steps, or pasted pixels. */
gboolean hl_document_is_modified (HlDocument *self);

/* Where the result was last saved, and that file's hl_watch_get_stamp() then; or NULL. */
const char *hl_document_get_saved_path (HlDocument *self);
const char *hl_document_get_saved_stamp (HlDocument *self);
void hl_document_mark_saved (HlDocument *self,
                             const char *path,
                             const char *stamp,
                             const HlRecipe *recipe);
