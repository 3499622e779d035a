/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-worker.h"

#define HL_LEVELS 256
#define HL_ABOVE_WHITE HL_LEVELS

/* A pixel in bin n passes a threshold t if n > t. The last bin has the light above white. */
typedef struct
{
  gsize bins[HL_LEVELS + 1];
  gsize total;
  gboolean estimated;
} HlCounts;

/* The pixels of a stage, counted by their brightness. A live query's job, made with g_new0(). */
typedef struct
{
  HlStageId input;
  gboolean by_peak; /* or else by luminance */
  HlImage *image;   /* private */
  HlCounts counts;
} HlHistogramCounts;

gboolean hl_histogram_counts_work (gpointer job, const HlWorkspace *workspace, GError **error);
void hl_histogram_counts_free (gpointer job);
