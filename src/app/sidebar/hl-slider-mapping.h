/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-param.h"

#include <gtk/gtk.h>

/* How a parameter's number appears to the user: as a position on a slider, and as a text. */

/* Gives a slider's @adjustment its ends and its steps. */
void hl_slider_mapping_configure (const HlParam *param, GtkAdjustment *adjustment);

/* A value that comes from a position has no more decimals than are worth showing. */
double hl_slider_mapping_get_position (const HlParam *param, double value);
double hl_slider_mapping_get_value (const HlParam *param, double position);

/* The text is in the user's locale and has the unit, which the user need not type. It is empty for
 * an optional value that is not set. */
char *hl_slider_mapping_format (const HlParam *param, double value);
gboolean
hl_slider_mapping_parse (const HlParam *param, const char *typed, double *value, GError **error);

/* Widens the range of @param, which has 0 in it, to take @value in. FALSE if it does so already. */
gboolean hl_slider_mapping_grow (HlParam *param, double value);
