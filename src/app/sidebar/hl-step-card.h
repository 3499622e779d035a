/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/sidebar/hl-param-row.h"

/* One step of the recipe, generated from its descriptor. Like its rows, it is tied to a place in
 * the recipe. */
#define HL_TYPE_STEP_CARD (hl_step_card_get_type ())
G_DECLARE_FINAL_TYPE (HlStepCard, hl_step_card, HL, STEP_CARD, GtkBox)

/* @unfolded is the set of HlStepTypes whose cards show all their sliders. The card keeps it up to
 * date, so that the next one of its type starts alike. */
HlStepCard *hl_step_card_new (HlPreview *preview, guint index, GHashTable *unfolded);

/* The widget by which the card is dragged. */
GtkWidget *hl_step_card_get_handle (HlStepCard *self);

/* Of HlParamRow. */
const GPtrArray *hl_step_card_get_rows (HlStepCard *self);

/* Follows the document. FALSE if the card no longer fits its place and has to be replaced. */
gboolean hl_step_card_update (HlStepCard *self);
