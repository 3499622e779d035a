/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-outbox.h"
#include "engine/hl-workspace.h"

/* What a worker's thread does with requests and tasks, one piece at a time. */
typedef struct _HlServer HlServer;

typedef struct
{
  HlRequest *request;
  guint64 serial;
  double requested_ms;
} HlTicket;

typedef struct _HlTask HlTask;

HlTask *hl_task_new (const HlRequest *request,
                     GTask *task,
                     HlTaskFunc func,
                     gpointer data,
                     GDestroyNotify destroy);

/* Fails it as cancelled, if it has not ended. */
void hl_task_free (HlTask *self);

/* Finds the devices, and posts them. */
HlServer *hl_server_new (HlOutbox *outbox);
void hl_server_free (HlServer *self);

/* Posts a frame for @ticket, whose request it takes. */
void hl_server_answer (HlServer *self, HlTicket ticket);

/* When the next chore is due, by g_get_monotonic_time(); G_MAXINT64 if there is none. A chore is
 * follow-up work on the last request: the exact frame after a proxy, a second run for warm times,
 * or measuring the speed-up. */
gint64 hl_server_get_next_chore (const HlServer *self);
void hl_server_do_chore (HlServer *self, GCancellable *cancellable);

/* Runs one slice. Returns whether the task wants another. */
gboolean hl_server_run_task (HlServer *self, HlTask *task);
