/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-pause.h"

/* Longer than the gaps within a drag. */
#define PAUSE_MS 250

struct _HlPause
{
  HlPreview *preview;
  const HlPauseFuncs *funcs;
  gpointer data;
  gboolean is_awaited;
  GCancellable *cancellable; /* NULL until this pause has begun */
  guint timeout_id;
};

static void
on_timeout (gpointer data)
{
  HlPause *self = data;

  self->timeout_id = 0;
  self->cancellable = g_cancellable_new ();
  self->funcs->begun (self->data, self->cancellable);
}

static void
restart_timeout (HlPause *self)
{
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  if (self->is_awaited && self->cancellable == NULL && hl_preview_is_settled (self->preview))
    self->timeout_id = g_timeout_add_once (PAUSE_MS, on_timeout, self);
}

void
hl_pause_stop (HlPause *self)
{
  self->is_awaited = FALSE;
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

void
hl_pause_await (HlPause *self)
{
  hl_pause_stop (self);
  self->is_awaited = TRUE;
  restart_timeout (self);
}

static void
on_edit (HlPause *self)
{
  if (!self->is_awaited)
    return;
  hl_pause_await (self);
  self->funcs->interrupted (self->data);
}

HlPause *
hl_pause_new (HlPreview *preview, const HlPauseFuncs *funcs, gpointer data)
{
  HlDocument *document = hl_preview_get_document (preview);
  HlPause *self = g_new (HlPause, 1);

  *self = (HlPause){ g_object_ref (preview), funcs, data };
  g_signal_connect_swapped (document, "source-changed", G_CALLBACK (on_edit), self);
  g_signal_connect_swapped (document, "recipe-changed", G_CALLBACK (on_edit), self);
  g_signal_connect_swapped (preview, "wish-changed", G_CALLBACK (on_edit), self);
  g_signal_connect_swapped (preview, "notify::state", G_CALLBACK (restart_timeout), self);
  return self;
}

void
hl_pause_free (HlPause *self)
{
  hl_pause_stop (self);
  g_signal_handlers_disconnect_by_data (hl_preview_get_document (self->preview), self);
  g_signal_handlers_disconnect_by_data (self->preview, self);
  g_object_unref (self->preview);
  g_free (self);
}
