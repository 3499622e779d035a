/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"
#include "engine/hl-speed-up.h"

/* The one thread that owns OpenCL for a window. Its functions are called, and its callbacks
 * arrive, on the main context that was the thread's default when it was made. */
typedef struct _HlWorker HlWorker;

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

/* What a task may use while it runs on the worker's thread. */
typedef struct
{
  HlDevices *devices;
  HlTarget target; /* for the task's request */
  HlImage *source; /* that request's */
  const HlRecipe *recipe;
  HlPipeline *pipeline; /* for that source and target, shared with the frames */
} HlWorkspace;

/* One slice of a task. Frames are served between slices, so keep each short. It ends the task by
 * returning a result through @task, and then returns G_SOURCE_REMOVE; G_SOURCE_CONTINUE asks for
 * another slice. */
typedef gboolean (*HlTaskFunc) (GTask *task, const HlWorkspace *workspace, gpointer data);

HlWorker *hl_worker_new (const HlWorkerCallbacks *callbacks, gpointer data);

/* Never waits for a kernel: the thread ends by itself, and no more callbacks arrive. Tasks that
 * have not ended fail with G_IO_ERROR_CANCELLED. */
void hl_worker_free (HlWorker *self);

/* Replaces any request that is still waiting. Returns its serial. */
guint64 hl_worker_request (HlWorker *self, const HlRequest *request);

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
