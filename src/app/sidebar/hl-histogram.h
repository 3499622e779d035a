/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/sidebar/hl-param-row.h"

/* How bright the pixels are that reach a threshold, and what share of them passes it. */
#define HL_TYPE_HISTOGRAM (hl_histogram_get_type ())
G_DECLARE_FINAL_TYPE (HlHistogram, hl_histogram, HL, HISTOGRAM, GtkWidget)

/* Puts one above the slider of @row, if that sets a threshold. */
void hl_histogram_add_to (HlPreview *preview, HlParamRow *row);
