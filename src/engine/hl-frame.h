/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "engine/hl-view.h"

/* All that a frame depends on. hl_worker_request() copies it. */
typedef struct
{
  HlImage *source;
  HlColourTransform *colours; /* from the source's profile to the screen's, or NULL */
  const HlRecipe *recipe;
  HlWish wish;
  HlStageId stage;
  HlView view;
  gboolean with_original; /* for a before/after split: see HlBefore */
} HlRequest;

HlRequest *hl_request_copy (const HlRequest *self);
void hl_request_free (HlRequest *self);

/* From this zoom on, so few pixels are in view that a deep picture's are fetched unrounded. */
#define HL_VALUES_ZOOM 16

typedef struct
{
  HlPlacement placement;
  GBytes *rgb;     /* see hl_view_compose(); NULL if there is no picture */
  HlImage *values; /* the region's own pixels when zoomed in to 100 % or more, else NULL */
} HlRendering;

/* Asks for the pixels of @stage that a rendering at @placement is made from. */
HlQuery hl_placement_get_query (const HlPlacement *placement, HlStageId stage);

/* @pixels are as hl_view_compose() takes them. */
void hl_rendering_init (HlRendering *self,
                        const HlRequest *request,
                        const HlPlacement *placement,
                        HlImage *pixels);

typedef enum
{
  HL_FRAME_PREPARING, /* the source alone, while kernels are being built; there is no report */
  HL_FRAME_PROXY,     /* an approximation; the exact frame follows by itself */
  HL_FRAME_EXACT,
  HL_FRAME_FAILED, /* only the error is set: keep showing the last picture */
} HlFrameKind;

typedef struct
{
  HlFrameKind kind;
  guint64 serial;      /* of the request that it answers */
  double requested_ms; /* when that was made, by hl_now_ms() */
  gboolean settled;    /* no request caused it, so its delay is not a slider's */
  HlRendering picture, original;
  HlReport *report;
  GError *error;
  int failed_step; /* the one that caused `error`, or -1 */
} HlFrame;

HlFrame *hl_frame_new (HlFrameKind kind);

/* The request's source, roughly sampled. It is quick, and needs no device. */
HlFrame *hl_frame_new_preparing (const HlRequest *request);
void hl_frame_free (HlFrame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRequest, hl_request_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlFrame, hl_frame_free)
