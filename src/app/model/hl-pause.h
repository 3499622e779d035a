/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

/* Waits for a pause in the editing, for work that must never hold the picture up: until the preview
 * has settled, and a little longer. The next edit cancels that work. */
typedef struct _HlPause HlPause;

typedef struct
{
  /* The picture, its steps, the device or the path have changed. */
  void (*interrupted) (gpointer data);
  void (*begun) (gpointer data, GCancellable *cancellable);
} HlPauseFuncs;

/* It is idle until hl_pause_await(). */
HlPause *hl_pause_new (HlPreview *preview, const HlPauseFuncs *funcs, gpointer data);
void hl_pause_free (HlPause *self);

/* Both cancel the work that has begun. The first waits for this pause and every later one. */
void hl_pause_await (HlPause *self);
void hl_pause_stop (HlPause *self);
