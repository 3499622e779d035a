/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* The recipe as a column of cards, one a step. A card is made anew whenever its place in the recipe
 * gets another kind of step, or other parameters.
 *
 * Signals:
 *   card-added (GtkBox *card, guint step)  to append widgets to it
 *   row-added (HlParamRow *row)
 *   attach-step (const HlStepType *type)   the user wants a step that needs a file: the handler
 *                                          finds one and calls hl_document_add_step() */
#define HL_TYPE_SIDEBAR (hl_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (HlSidebar, hl_sidebar, HL, SIDEBAR, AdwBin)

void hl_sidebar_set_preview (HlSidebar *self, HlPreview *preview);

/* Puts @widget above the cards. */
void hl_sidebar_set_top (HlSidebar *self, GtkWidget *widget);

/* Edits that leave the keyboard focus where the user will want it next. A place that the recipe
 * does not have is ignored. */
void hl_sidebar_add_step (HlSidebar *self, const HlStepType *type);
void hl_sidebar_move_step (HlSidebar *self, guint from, guint to);
void hl_sidebar_remove_step (HlSidebar *self, guint index);
