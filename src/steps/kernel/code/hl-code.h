/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/code/hl-term.h"
#include "steps/kernel/source/hl-listing.h"

/* Reads the kernel called @kernel out of a program that has been built. Fails with
 * HL_ERROR_UNSUPPORTED, and a sentence that names the line, for what the observer cannot run. */
HlCode *hl_code_new (const HlListing *listing, const char *kernel, GError **error);
void hl_code_free (HlCode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCode, hl_code_free)
