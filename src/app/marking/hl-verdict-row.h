/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-verdict.h"

#include <adwaita.h>

/* One file of a check: a line, which opens to the whole diagnosis while it is selected. */
#define HL_TYPE_VERDICT_ROW (hl_verdict_row_get_type ())
G_DECLARE_FINAL_TYPE (HlVerdictRow, hl_verdict_row, HL, VERDICT_ROW, GtkListBoxRow)

/* It keeps nothing of @verdict but its words. */
GtkWidget *hl_verdict_row_new (const HlVerdict *verdict);
