/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-window-private.h"

#include <glib/gi18n.h>

#define TOAST_SECONDS 3
#define REMARK_SECONDS 10

/* A label of our own, since a toast's title is markup and is cut short. */
static AdwToast *
make_toast (const char *message)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 70, NULL);

  return g_object_new (ADW_TYPE_TOAST, "custom-title", label, NULL);
}

void
hl_window_toast (HlWindow *self, const char *message)
{
  AdwToast *toast = make_toast (message);

  /* It answers what the user just did, so it must not wait behind an older one. */
  if (self->last_toast != NULL)
    adw_toast_dismiss (self->last_toast);
  g_set_weak_pointer (&self->last_toast, toast);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_timeout (toast, TOAST_SECONDS);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
hl_window_toast_remarks (HlWindow *self, const char *const *remarks)
{
  g_autofree char *message = g_strjoinv (" ", (GStrv) remarks);

  if (*message == '\0')
    return;
  hl_window_toast (self, message);
  adw_toast_set_timeout (self->last_toast, REMARK_SECONDS);
}

void
hl_window_show_error (HlWindow *self, const char *heading, const GError *error)
{
  GtkWidget *dialog;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  dialog = adw_message_dialog_new (GTK_WINDOW (self), heading, error->message);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}
