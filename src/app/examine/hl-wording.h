/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-spotlight.h"

/* What the panel and the overlay say, translated. */

/* "(3, 4)" or, in one dimension, "3". */
char *hl_wording_format_id (const gsize id[3], guint dimensions);

/* Adds "2. Rotate" for the @index 1. */
void hl_wording_add_numbered (GStrvBuilder *builder, guint index, const char *name);

/* "Race, line 7". */
char *hl_wording_name_finding (const HlFinding *finding);

/* How the examination went, in a few words. It is never called clean where it has a gap. */
char *hl_wording_sum_up (const HlExamination *examination);

/* These need a launch. */
char *hl_wording_describe_range (const HlSpotlightState *state);
char *hl_wording_describe_means (const HlSpotlightState *state);
char *hl_wording_describe_pixel (const HlSpotlightState *state);

/* What the overlay assumes or leaves out in this mode; or NULL. */
char *hl_wording_qualify (const HlSpotlightState *state);

/* These need a footprint. The first is a label for the canvas. */
char *hl_wording_name_subject (const HlSpotlightState *state);
char *hl_wording_describe_item_reads (const HlFootprint *footprint);
char *hl_wording_describe_group_reads (const HlFootprint *footprint);
char *hl_wording_describe_access (const HlWarpAccess *access);
char *hl_wording_describe_sectors (const HlWarpAccess *access);
