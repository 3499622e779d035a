/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-param.h"
#include "steps/kernel/source/hl-syntax.h"

/* Gives @param, a scalar's, the range and the default that a comment beside the kernel's argument
 * at @index states, and clears its HL_PARAM_UNBOUNDED. A comment without a range is prose, and
 * changes nothing. @comments is an array of HlToken. */
gboolean hl_ranges_read (HlParam *param,
                         const HlSymbol *kernel,
                         guint index,
                         const GArray *comments,
                         GError **error);
