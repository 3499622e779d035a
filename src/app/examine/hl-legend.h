/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-ink.h"

#include <adwaita.h>

/* One line of a legend: a sample of an ink, and what it stands for. */
#define HL_TYPE_LEGEND (hl_legend_get_type ())
G_DECLARE_FINAL_TYPE (HlLegend, hl_legend, HL, LEGEND, GtkBox)

/* It is hidden while @text is NULL. */
void hl_legend_set (HlLegend *self, HlInk ink, const char *text);
