/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-outbox.h"
#include "engine/hl-workspace.h"

/* The one thread that owns OpenCL for a window. Its functions are called, and its callbacks
 * arrive, on the main context that was the thread's default when it was made. */
typedef struct _HlWorker HlWorker;

HlWorker *hl_worker_new (const HlWorkerCallbacks *callbacks, gpointer data);

/* Never waits for a kernel: the thread ends by itself, and no more callbacks arrive. Tasks that
 * have not ended fail with G_IO_ERROR_CANCELLED. */
void hl_worker_free (HlWorker *self);

/* Replaces any request that is still waiting. Returns its serial. */
guint64 hl_worker_request (HlWorker *self, const HlRequest *request);

/* If the last request was answered within @patience_ms, gives the newest one as long, and delivers
 * its frame without going back to the main loop. */
void hl_worker_await_frame (HlWorker *self, double patience_ms);

/* Queues a task for the source, recipe and wish of @request. Tasks are never overwritten, and take
 * turns slice by slice. If the target cannot be had, or the task is cancelled, it fails without
 * another call to @func. @destroy frees @data on the worker's thread, so @data may hold
 * pipelines. */
void hl_worker_run_task (HlWorker *self,
                         const HlRequest *request,
                         GTask *task,
                         HlTaskFunc func,
                         gpointer data,
                         GDestroyNotify destroy);

/* A task for the request's stage, whole and exact: what is saved or copied. */
void hl_worker_render_async (HlWorker *self,
                             const HlRequest *request,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer data);
HlImage *hl_worker_render_finish (GAsyncResult *result, GError **error);
