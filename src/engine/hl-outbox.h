/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"
#include "engine/hl-speed-up.h"

typedef struct
{
  /* Takes ownership of the frame. The newest request is always answered; older ones may not be. */
  void (*frame) (HlFrame *frame, gpointer data);
  /* The machine's devices, once they are known and again if @notices changes. That is empty, or
   * says why a device was passed over, or that there is none and what to install. */
  void (*devices) (const HlDeviceInfo *devices, guint count, const char *notices, gpointer data);
  /* Comes some time after the sliders rest. NULL when the last one no longer holds, because the
   * source, the device, the path or the list of steps has changed. */
  void (*speed_up) (const HlSpeedUp *speed_up, gpointer data);
} HlWorkerCallbacks;

/* Carries a worker's news from any thread to its callbacks. It holds one item of each kind, and a
 * newer one replaces what has not been delivered. */
typedef struct _HlOutbox HlOutbox;

/* Delivers on the thread's default main context. */
HlOutbox *hl_outbox_new (const HlWorkerCallbacks *callbacks, gpointer data);
HlOutbox *hl_outbox_ref (HlOutbox *self);
void hl_outbox_unref (HlOutbox *self);

/* Called on that context; nothing is delivered afterwards. */
void hl_outbox_close (HlOutbox *self);

/* Called on that context too: waits at most @ms for the frame of request @serial, and delivers the
 * news. */
void hl_outbox_await_frame (HlOutbox *self, guint64 serial, double ms);

/* How long the last request that was answered had to wait for its first frame. */
double hl_outbox_get_answer_ms (HlOutbox *self);

/* Takes @frame. */
void hl_outbox_post_frame (HlOutbox *self, HlFrame *frame);
void hl_outbox_post_devices (HlOutbox *self, const HlDevices *devices, const char *notices);

/* @speed_up is nullable, and is dropped if @cancellable has been cancelled. */
void hl_outbox_post_speed_up (HlOutbox *self, const HlSpeedUp *speed_up, GCancellable *cancellable);
