/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/mark/hl-gradebook.h"

#include <gtk/gtk.h>

/* One cell of a gradebook, opened: its words, and the pictures behind them. */
#define HL_TYPE_GRADE_VIEW (hl_grade_view_get_type ())
G_DECLARE_FINAL_TYPE (HlGradeView, hl_grade_view, HL, GRADE_VIEW, GtkBox)

/* A gradebook keeps no pictures, so the submission is read again. */
void
hl_grade_view_show (HlGradeView *self, HlAnswerKey *key, const HlGradebookRow *row, guint task);
