/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-before.h"
#include "engine/hl-frame.h"
#include "engine/hl-pipeline.h"

/* One source on one target, and the making of its frames. It belongs to the worker's thread. */
typedef struct
{
  HlImage *source;
  HlTarget target;
  HlPipeline *pipeline;

  /* Private */
  double exact_ms;  /* what the last exact frame would cost with nothing cached; 0 if unknown */
  HlBefore *before; /* while the requests are for a split */
} HlSession;

HlSession *hl_session_new (HlImage *source, const HlTarget *target);
HlSession *hl_session_ref (HlSession *self);
void hl_session_unref (HlSession *self);

/* A frame for a slider: a proxy if the exact one is likely to make the drag lag. */
HlFrame *hl_session_draw (HlSession *self, const HlRequest *request);

/* The exact frame. */
HlFrame *hl_session_settle (HlSession *self, const HlRequest *request, GCancellable *cancellable);

/* The exact frame, with every step run again. */
HlFrame *hl_session_repeat (HlSession *self, const HlRequest *request, GCancellable *cancellable);
