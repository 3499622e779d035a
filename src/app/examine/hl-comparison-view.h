/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/examine/hl-comparer.h"

/* Says what a comparer has found and, while it is mapped, shows the difference on the canvas. */
#define HL_TYPE_COMPARISON_VIEW (hl_comparison_view_get_type ())
G_DECLARE_FINAL_TYPE (HlComparisonView, hl_comparison_view, HL, COMPARISON_VIEW, GtkBox)

void hl_comparison_view_follow (HlComparisonView *self,
                                HlComparer *comparer,
                                HlPreview *preview,
                                HlCanvas *canvas);
