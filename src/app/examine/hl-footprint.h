/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/examine/hl-examination.h"

#include <cairo.h>

/* The pixels that one work-item, or several, read or write. */
typedef struct
{
  cairo_region_t *pixels;
  guint n_touches;
} HlTouched;

/* What the work-item behind a pixel does to pictures, and its warp and its group. */
typedef struct
{
  HlExamination *examination; /* which keeps the launch alive */
  const HlExaminedLaunch *launch;
  HlPixelPosition pixel;
  HlGroupTrace *trace;

  /* Reads are those of the first picture that is read, and of any other of its size. */
  HlSize read_size;
  HlTouched item_reads, group_reads;

  /* Where these work: what they write or, if the kernel writes no picture, read. */
  HlTouched group, warp;

  guint first_lane, n_warp_lanes;
  GArray *accesses; /* of guint: for each of the warp's accesses, the index of its first touch */
} HlFootprint;

/* Runs the group again, on any thread. NULL if no work-item is known for @pixel. */
HlFootprint *hl_footprint_new (HlExamination *examination,
                               const HlExaminedLaunch *launch,
                               HlPixelPosition pixel);
void hl_footprint_free (HlFootprint *self);

gsize hl_touched_count_pixels (const HlTouched *self);

/* The first touch of one of the warp's accesses. */
const HlTouch *hl_footprint_get_touch (const HlFootprint *self, guint access);

typedef struct
{
  gsize number;
  guint32 used;           /* a bit for each byte that the warp asks for */
  cairo_region_t *pixels; /* that lie in it */
} HlSector;

/* What a warp touches together. */
typedef struct
{
  int line;
  gboolean writes;
  HlSize size; /* of the picture */
  cairo_region_t *pixels;
  GArray *sectors; /* of HlSector, in the buffer's order; empty for an image */
  guint n_bytes;   /* that are asked for */
} HlWarpAccess;

HlWarpAccess *hl_warp_access_new (const HlFootprint *footprint, guint access);
void hl_warp_access_free (HlWarpAccess *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_region_t, cairo_region_destroy)
