/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-outbox.h"

#include "core/hl-stats.h"

typedef struct
{
  HlFrame *frame;
  GArray *devices;
  char *notices;
  gboolean speed_up_changed;
  HlSpeedUp *speed_up;
} News;

struct _HlOutbox
{
  HlWorkerCallbacks callbacks;
  gpointer data;
  GMainContext *context;

  GMutex lock; /* for the rest */
  gboolean closed;
  GSource *delivery; /* while one is due */
  News news;
  GCond posted;
  guint64 answered; /* the serial of the last frame */
  double answer_ms;
};

static void
clear_news (News *news)
{
  g_clear_pointer (&news->frame, hl_frame_free);
  g_clear_pointer (&news->devices, g_array_unref);
  g_clear_pointer (&news->notices, g_free);
  g_clear_pointer (&news->speed_up, g_free);
}

HlOutbox *
hl_outbox_new (const HlWorkerCallbacks *callbacks, gpointer data)
{
  HlOutbox *self = g_atomic_rc_box_new0 (HlOutbox);

  self->callbacks = *callbacks;
  self->data = data;
  self->context = g_main_context_ref_thread_default ();
  g_mutex_init (&self->lock);
  g_cond_init (&self->posted);
  return self;
}

HlOutbox *
hl_outbox_ref (HlOutbox *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_outbox (gpointer data)
{
  HlOutbox *self = data;

  clear_news (&self->news);
  g_main_context_unref (self->context);
  g_cond_clear (&self->posted);
  g_mutex_clear (&self->lock);
}

void
hl_outbox_unref (HlOutbox *self)
{
  g_atomic_rc_box_release_full (self, clear_outbox);
}

void
hl_outbox_close (HlOutbox *self)
{
  g_mutex_lock (&self->lock);
  self->closed = TRUE;
  g_clear_pointer (&self->delivery, g_source_destroy);
  g_mutex_unlock (&self->lock);
}

/* Any callback may close the outbox. */
static gboolean
deliver (gpointer data)
{
  HlOutbox *self = data;
  News news;

  g_mutex_lock (&self->lock);
  news = self->news;
  self->news = (News){ 0 };
  g_clear_pointer (&self->delivery, g_source_destroy);
  g_mutex_unlock (&self->lock);

  if (news.devices != NULL && self->callbacks.devices != NULL)
    self->callbacks.devices ((const HlDeviceInfo *) news.devices->data, news.devices->len,
                             news.notices, self->data);
  if (news.speed_up_changed && self->callbacks.speed_up != NULL && !self->closed)
    self->callbacks.speed_up (news.speed_up, self->data);
  if (news.frame != NULL && self->callbacks.frame != NULL && !self->closed)
    self->callbacks.frame (g_steal_pointer (&news.frame), self->data);
  clear_news (&news);
  return G_SOURCE_REMOVE;
}

void
hl_outbox_await_frame (HlOutbox *self, guint64 serial, double ms)
{
  const gint64 deadline = g_get_monotonic_time () + (gint64) (ms * G_TIME_SPAN_MILLISECOND);
  gboolean is_due;

  g_mutex_lock (&self->lock);
  while (self->answered < serial && g_cond_wait_until (&self->posted, &self->lock, deadline))
    continue;
  is_due = self->delivery != NULL;
  g_mutex_unlock (&self->lock);
  if (!is_due)
    return;
  deliver (hl_outbox_ref (self));
  hl_outbox_unref (self);
}

double
hl_outbox_get_answer_ms (HlOutbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->answer_ms;
}

static void
send_and_unlock (HlOutbox *self)
{
  if (self->delivery == NULL && !self->closed)
    {
      g_autoptr (GSource) source = g_idle_source_new ();

      g_source_set_priority (source, G_PRIORITY_DEFAULT);
      g_source_set_callback (source, deliver, hl_outbox_ref (self),
                             (GDestroyNotify) hl_outbox_unref);
      g_source_attach (source, self->context);
      self->delivery = source;
    }
  g_mutex_unlock (&self->lock);
}

void
hl_outbox_post_frame (HlOutbox *self, HlFrame *frame)
{
  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->news.frame, hl_frame_free);
  self->news.frame = frame;
  if (frame->serial != self->answered)
    self->answer_ms = hl_now_ms () - frame->requested_ms;
  self->answered = frame->serial;
  g_cond_signal (&self->posted);
  send_and_unlock (self);
}

void
hl_outbox_post_devices (HlOutbox *self, const HlDevices *devices, const char *notices)
{
  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->news.devices, g_array_unref);
  g_free (self->news.notices);
  self->news.notices = g_strchomp (g_strdup (notices));
  self->news.devices = g_array_new (FALSE, FALSE, sizeof (HlDeviceInfo));
  for (guint i = 0; i < hl_devices_get_count (devices); i++)
    g_array_append_vals (self->news.devices, hl_devices_get_info (devices, i), 1);
  send_and_unlock (self);
}

void
hl_outbox_post_speed_up (HlOutbox *self, const HlSpeedUp *speed_up, GCancellable *cancellable)
{
  g_mutex_lock (&self->lock);
  if (!g_cancellable_is_cancelled (cancellable))
    {
      g_free (self->news.speed_up);
      self->news.speed_up = g_memdup2 (speed_up, sizeof *speed_up);
      self->news.speed_up_changed = TRUE;
    }
  send_and_unlock (self);
}
