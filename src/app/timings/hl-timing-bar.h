/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A name and a time, written over a bar. */
#define HL_TYPE_TIMING_BAR (hl_timing_bar_get_type ())
G_DECLARE_FINAL_TYPE (HlTimingBar, hl_timing_bar, HL, TIMING_BAR, GtkBox)

/* @fraction is the bar's length, 0..1. @style is a style class, or NULL. */
void hl_timing_bar_set (HlTimingBar *self,
                        const char *name,
                        const char *value,
                        double fraction,
                        const char *style);
