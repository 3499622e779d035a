/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-attempt.h"

/* Is shown each attempt, and returns whether it is worth making further mistakes in it. */
typedef gboolean (*HlAttemptVisitor) (const HlAttempt *attempt, gpointer data);

/* Visits @start, and @start with every combination of the mistakes among @causes that come in a
 * few fixed forms: all but `gain`, `sheared`, `unwritten` and `border`. */
void
hl_mistakes_combine (const HlAttempt *start, guint causes, HlAttemptVisitor visit, gpointer data);

/* Visits @start with each likely confusion of strides, in loading, in saving and in both. */
void hl_mistakes_shear (const HlAttempt *start, HlAttemptVisitor visit, gpointer data);
