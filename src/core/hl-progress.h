/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* How long work tells how far it is, and learns that it should stop. Any field may be NULL, and so
 * may a pointer to the whole. */
typedef struct
{
  GCancellable *cancellable;
  void (*report) (double fraction, gpointer data); /* 0..1, called on the working thread */
  gpointer data;
} HlProgress;

/* Reports @fraction. Returns FALSE, with G_IO_ERROR_CANCELLED, if the work should stop. */
static inline gboolean
hl_progress_update (const HlProgress *self, double fraction, GError **error)
{
  if (self == NULL)
    return TRUE;
  if (self->report != NULL)
    self->report (fraction, self->data);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}
