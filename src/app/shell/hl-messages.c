/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

#define TOAST_SECONDS 3
#define REMARK_SECONDS 10

#define OVERLAY_KEY "hl-toast-overlay" /* on the window */
#define SHOWN_KEY "hl-shown-toast"     /* on the overlay */

typedef struct
{
  GtkWindow *window;
  const char *first_id;
  HlAnsweredFunc answered; /* NULL once it has been called */
  gpointer data;
} Pending;

void
hl_toasts_set_overlay (GtkWindow *window, AdwToastOverlay *overlay)
{
  g_object_set_data (G_OBJECT (window), OVERLAY_KEY, overlay);
}

static void
forget_toast (GObject *overlay)
{
  g_object_set_data (overlay, SHOWN_KEY, NULL);
}

/* A full reference to the toast that @overlay shows, or else to a new one. That has a label of our
 * own, since a toast's title is markup and is cut short. */
static AdwToast *
obtain_toast (GObject *overlay)
{
  AdwToast *toast = g_object_get_data (overlay, SHOWN_KEY);
  GtkWidget *label;

  if (toast != NULL)
    return g_object_ref (toast);
  label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                        "max-width-chars", 70, NULL);
  toast = g_object_new (ADW_TYPE_TOAST, "custom-title", label, NULL);
  g_object_set_data (overlay, SHOWN_KEY, toast);
  g_signal_connect_swapped (toast, "dismissed", G_CALLBACK (forget_toast), overlay);
  return toast;
}

/* A toast that is still shown takes the new message, and adding it again restarts its time. To
 * replace it with another can crash libadwaita 1.2, if it is still sliding in. */
static void
show_toast (GtkWindow *window, const char *message, guint seconds)
{
  AdwToastOverlay *overlay = g_object_get_data (G_OBJECT (window), OVERLAY_KEY);
  AdwToast *toast = obtain_toast (G_OBJECT (overlay));

  /* The window tests read this line, since the toast may be gone before they look. */
  g_debug ("toast: %s", message);
  gtk_label_set_text (GTK_LABEL (adw_toast_get_custom_title (toast)), message);
  adw_toast_set_timeout (toast, seconds);
  adw_toast_overlay_add_toast (overlay, toast);
}

void
hl_toast (GtkWindow *window, const char *message)
{
  show_toast (window, message, TOAST_SECONDS);
}

void
hl_toast_with_remarks (GtkWindow *window, const char *message, const char *const *remarks)
{
  g_autofree char *joined = g_strjoinv (" ", (GStrv) remarks);
  g_autofree char *whole = message != NULL ? g_strconcat (message, " – ", joined, NULL) : NULL;

  if (*joined != '\0')
    show_toast (window, whole != NULL ? whole : joined, REMARK_SECONDS);
  else if (message != NULL)
    hl_toast (window, message);
}

/* Some versions of libadwaita respond a second time, as the dialog goes. */
static void
answer_once (Pending *pending, const char *id)
{
  HlAnsweredFunc answered = pending->answered;

  pending->answered = NULL;
  if (answered != NULL)
    answered (pending->window, id, pending->data);
}

static void
on_response (GtkWindow *dialog, const char *id, Pending *pending)
{
  /* GTK 4.8 crashes if a dialog is destroyed with its parent while it responds. */
  gtk_window_set_transient_for (dialog, NULL);
  answer_once (pending, id);
}

static void
end_question (gpointer data, GClosure *closure)
{
  g_autofree Pending *pending = data;

  answer_once (pending, pending->first_id);
  g_object_unref (pending->window);
}

AdwMessageDialog *
hl_ask (GtkWindow *window, const HlQuestion *question, HlAnsweredFunc answered, gpointer data)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, question->heading, question->body));
  const Pending pending = { g_object_ref (window), g_intern_string (question->responses[0].id),
                            answered, data };

  for (gsize i = 0; i < G_N_ELEMENTS (question->responses) && question->responses[i].id != NULL;
       i++)
    {
      const HlResponse *response = &question->responses[i];

      adw_message_dialog_add_response (dialog, response->id, response->label);
      adw_message_dialog_set_response_appearance (dialog, response->id, response->appearance);
    }
  adw_message_dialog_set_close_response (dialog, pending.first_id);
  adw_message_dialog_set_default_response (dialog, question->default_id);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_response),
                         g_memdup2 (&pending, sizeof pending), end_question, 0);
  /* "destroy-with-parent" would wait for the window's last reference, and the question holds
   * one. */
  g_signal_connect_object (window, "unrealize", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

void
hl_show_error (GtkWindow *window, const char *heading, const GError *error)
{
  const HlQuestion notice = { heading, error->message, "close", { { "close", _ ("_Close") } } };

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    hl_ask (window, &notice, NULL, NULL);
}

void
hl_show_remarks (GtkWindow *window,
                 const char *heading,
                 const char *const *remarks,
                 HlAnsweredFunc read,
                 gpointer data)
{
  g_autofree char *body = g_strjoinv (" ", (GStrv) remarks);
  const HlQuestion notice = { heading, body, "ok", { { "ok", _ ("_OK") } } };

  if (*body != '\0')
    hl_ask (window, &notice, read, data);
  else
    read (window, notice.default_id, data);
}
