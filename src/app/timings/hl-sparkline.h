/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* The last few values of a quantity, as small columns with the newest at the end. */
#define HL_TYPE_SPARKLINE (hl_sparkline_get_type ())
G_DECLARE_FINAL_TYPE (HlSparkline, hl_sparkline, HL, SPARKLINE, GtkWidget)

/* A change is shown from the next hl_sparkline_update() on. */
void hl_sparkline_add (HlSparkline *self, double ms);
void hl_sparkline_clear (HlSparkline *self);
void hl_sparkline_update (HlSparkline *self);
