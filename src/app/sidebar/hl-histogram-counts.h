/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-worker.h"

#define HL_LEVELS 256

/* Bin n holds the pixels that pass every threshold below n, and no other. */
typedef struct
{
  gsize bins[HL_LEVELS];
  gsize total;
  gboolean estimated;
} HlCounts;

/* The pixels of a stage, counted by their brightness. A probe's job, made with g_new0(); it has no
 * widgets. */
typedef struct
{
  HlStageId input;
  gboolean by_peak; /* or else by luminance */
  HlImage *image;   /* private */
  HlCounts counts;
} HlHistogramCounts;

gboolean hl_histogram_counts_work (gpointer job, const HlWorkspace *workspace, GError **error);
void hl_histogram_counts_free (gpointer job);
