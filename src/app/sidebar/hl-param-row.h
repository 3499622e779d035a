/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* The controls for one parameter of one step: a slider with a typed value, or a list of choices.
 * It edits the document and follows it. It is tied to a place in the recipe, so its owner replaces
 * it once hl_param_row_is_stale(). */
#define HL_TYPE_PARAM_ROW (hl_param_row_get_type ())
G_DECLARE_FINAL_TYPE (HlParamRow, hl_param_row, HL, PARAM_ROW, GtkBox)

GtkWidget *hl_param_row_new (HlPreview *preview, guint step, guint param);

guint hl_param_row_get_step (HlParamRow *self);
guint hl_param_row_get_index (HlParamRow *self);
const HlParam *hl_param_row_get_param (HlParamRow *self);

/* Whether its place in the recipe now holds another parameter, or none. */
gboolean hl_param_row_is_stale (HlParamRow *self);

/* Labels it "Bloom threshold" and not "Threshold", for use away from its step's title. */
void hl_param_row_use_long_label (HlParamRow *self);

/* Puts @chart right above the slider, as wide as the slider's travel. */
void hl_param_row_add_chart (HlParamRow *self, GtkWidget *chart);

/* Puts the slider between the label and the value. @labels lines up the rows of a card. */
void hl_param_row_make_compact (HlParamRow *self, GtkSizeGroup *labels);
