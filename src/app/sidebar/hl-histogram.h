/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/sidebar/hl-param-row.h"

/* The brightness of a threshold's input, and the share of its pixels that pass. */
#define HL_TYPE_HISTOGRAM (hl_histogram_get_type ())
G_DECLARE_FINAL_TYPE (HlHistogram, hl_histogram, HL, HISTOGRAM, GtkWidget)

/* Puts one above the slider of @row, if that sets a threshold. */
void hl_histogram_add_to (HlPreview *preview, HlParamRow *row);
