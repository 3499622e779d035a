/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"
#include "engine/hl-recipe.h"

/* What the run of @recipe in @report has that sequential C lacks, such as "2 cores · vectors". NULL
 * on the reference path. */
char *hl_speed_up_causes_describe (const HlReport *report, const HlRecipe *recipe);
