/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-evidence.h"

/* Mistakes that have a size, which is read off the student's image. A fit proves nothing: the
 * attempt still has to be confirmed. */

/* Sets the factor by which the blur is too bright or too dark, and returns the mean error that
 * remains on a few pixels. */
double hl_fit_gain (const HlEvidence *evidence, HlAttempt *attempt);

/* Replaces the taps of an attempt whose gain has been fitted with those that suit the image best.
 * FALSE unless they are the right ones but for some typos, and do not sum to 1. */
gboolean hl_fit_taps (const HlEvidence *evidence, HlAttempt *attempt);

/* Sets a threshold that keeps the pixels which the student kept: those among the quick probes or,
 * with @thorough, all of them, and then the roundest number that does so. */
void hl_fit_threshold (const HlEvidence *evidence, HlAttempt *attempt, gboolean thorough);

/* The threshold, to half a level, that agrees with most of an @image which no attempt explains. */
double hl_fit_nearest_threshold (const HlImage *image, const HlAttempt *attempt);
