/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

/* Times, ratios and sizes for the screen, in the user's locale. */

/* "0.042 ms", "3.14 ms", "128 ms" or "2.50 s". */
char *hl_quantity_ms (double ms);

/* "1.5×" or "120×". */
char *hl_quantity_ratio (double ratio);

/* "512 × 512". */
char *hl_quantity_size (HlSize size);
