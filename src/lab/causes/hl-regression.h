/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Finds the coefficients with which some values add up to a target, by least squares. */
typedef struct _HlRegression HlRegression;

HlRegression *hl_regression_new (guint n_coefficients);
void hl_regression_free (HlRegression *self);

void hl_regression_add (HlRegression *self, const float *values, float target);
guint hl_regression_count (const HlRegression *self);

/* @coefficients come in as a guess, which they keep to where the samples cannot tell; @stiffness,
 * in the values' unit squared, is how firmly. */
void hl_regression_solve (const HlRegression *self, double stiffness, double *coefficients);

/* The same for targets in levels. Samples that fit far worse than most are dropped. Returns the
 * median error. */
double hl_regression_solve_robustly (HlRegression *self, double stiffness, double *coefficients);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRegression, hl_regression_free)
