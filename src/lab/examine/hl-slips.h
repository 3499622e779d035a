/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-user-file.h"
#include "steps/kernel/observer/hl-finding.h"

/* Adds warnings, as HlFinding, about what can be seen without running the kernel: first Halation's
 * own, and then those of the compiler's @problems (nullable) that are on other lines. */
void hl_slips_find (const HlUserFile *file, const char *problems, GPtrArray *findings);
