/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-worker.h"

#include "core/hl-stats.h"
#include "engine/hl-server.h"

/* Shared by its owner and its thread, and freed by whichever lets go last. */
struct _HlWorker
{
  HlOutbox *outbox;
  guint64 serial;      /* the owner's */
  double requested_ms; /* likewise: when that request was made */
  gboolean started;    /* likewise: a first frame has been shown */

  GMutex lock; /* for the rest */
  GCond changed;
  gboolean closed;
  HlTicket ticket; /* its request is NULL unless one is waiting */
  GQueue tasks;
  GCancellable *chore; /* what a new request interrupts; never a slider's frame */
};

static void
clear_worker (gpointer data)
{
  HlWorker *self = data;

  g_clear_pointer (&self->ticket.request, hl_request_free);
  hl_outbox_unref (self->outbox);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

/* Each of these is called with the lock held, and works without it. */

static void
serve_request (HlWorker *self, HlServer *server)
{
  HlTicket ticket = self->ticket;

  self->ticket.request = NULL;
  g_mutex_unlock (&self->lock);
  hl_server_answer (server, ticket);
  g_mutex_lock (&self->lock);
}

static void
serve_chore (HlWorker *self, HlServer *server)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  self->chore = cancellable;
  g_mutex_unlock (&self->lock);
  hl_server_do_chore (server, cancellable);
  g_mutex_lock (&self->lock);
  self->chore = NULL;
}

static void
serve_task (HlWorker *self, HlServer *server)
{
  HlTask *task = g_queue_pop_head (&self->tasks);

  g_mutex_unlock (&self->lock);
  if (!hl_server_run_task (server, task))
    g_clear_pointer (&task, hl_task_free);
  g_mutex_lock (&self->lock);
  if (task != NULL)
    g_queue_push_tail (&self->tasks, task);
}

static gpointer
work (gpointer data)
{
  HlWorker *self = data;
  HlServer *server = hl_server_new (self->outbox);

  g_mutex_lock (&self->lock);
  while (!self->closed)
    {
      gint64 chore = hl_server_get_next_chore (server);

      if (self->ticket.request != NULL)
        serve_request (self, server);
      else if (chore <= g_get_monotonic_time ())
        serve_chore (self, server);
      else if (self->tasks.length > 0)
        serve_task (self, server);
      else if (chore < G_MAXINT64)
        g_cond_wait_until (&self->changed, &self->lock, chore);
      else
        g_cond_wait (&self->changed, &self->lock);
    }
  g_mutex_unlock (&self->lock);

  g_queue_clear_full (&self->tasks, (GDestroyNotify) hl_task_free);
  hl_server_free (server);
  g_atomic_rc_box_release_full (self, clear_worker);
  return NULL;
}

HlWorker *
hl_worker_new (const HlWorkerCallbacks *callbacks, gpointer data)
{
  HlWorker *self = g_atomic_rc_box_new0 (HlWorker);

  self->outbox = hl_outbox_new (callbacks, data);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_thread_unref (g_thread_new ("hl-worker", work, g_atomic_rc_box_acquire (self)));
  return self;
}

void
hl_worker_free (HlWorker *self)
{
  hl_outbox_close (self->outbox);
  g_mutex_lock (&self->lock);
  self->closed = TRUE;
  g_cancellable_cancel (self->chore);
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear_worker);
}

guint64
hl_worker_request (HlWorker *self, const HlRequest *request)
{
  HlTicket ticket = { hl_request_copy (request), ++self->serial, hl_now_ms () };

  self->requested_ms = ticket.requested_ms;
  /* The thread may be seconds from its first frame, loading a driver and building kernels. */
  if (!self->started)
    {
      HlFrame *frame = hl_frame_new_preparing (request);

      frame->serial = ticket.serial;
      frame->requested_ms = ticket.requested_ms;
      hl_outbox_post_frame (self->outbox, frame);
      self->started = TRUE;
    }

  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->ticket.request, hl_request_free);
  self->ticket = ticket;
  g_cancellable_cancel (self->chore);
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
  return ticket.serial;
}

void
hl_worker_await_frame (HlWorker *self, double patience_ms)
{
  if (hl_outbox_get_answer_ms (self->outbox) < patience_ms)
    hl_outbox_await_frame (self->outbox, self->serial,
                           self->requested_ms + patience_ms - hl_now_ms ());
}

void
hl_worker_run_task (HlWorker *self,
                    const HlRequest *request,
                    GTask *task,
                    HlTaskFunc func,
                    gpointer data,
                    GDestroyNotify destroy)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->tasks, hl_task_new (request, task, func, data, destroy));
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
}

static gboolean
render (GTask *task, const HlWorkspace *workspace, gpointer stage)
{
  GError *error = NULL;
  HlImage *image = hl_pipeline_render (workspace->pipeline, workspace->recipe, *(HlStageId *) stage,
                                       g_task_get_cancellable (task), &error);

  if (image != NULL)
    g_task_return_pointer (task, image, (GDestroyNotify) hl_image_unref);
  else
    g_task_return_error (task, error);
  return G_SOURCE_REMOVE;
}

void
hl_worker_render_async (HlWorker *self,
                        const HlRequest *request,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  hl_worker_run_task (self, request, task, render,
                      g_memdup2 (&request->stage, sizeof request->stage), g_free);
}

HlImage *
hl_worker_render_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
