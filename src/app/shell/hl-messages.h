/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Toasts, errors and questions. All their texts are plain, never markup. */

/* Where @window shows its toasts. It is set once, before the first of them. */
void hl_toasts_set_overlay (GtkWindow *window, AdwToastOverlay *overlay);

void hl_toast (GtkWindow *window, const char *message);

/* Adds the sentences in @remarks, and stays long enough to read them. With a NULL @message and no
 * remarks, it shows nothing. */
void hl_toast_with_remarks (GtkWindow *window, const char *message, const char *const *remarks);

/* Stays until it is read. A cancellation is not shown. */
void hl_show_error (GtkWindow *window, const char *heading, const GError *error);

typedef struct
{
  const char *id, *label;
  AdwResponseAppearance appearance;
} HlResponse;

/* The first response is the one that changes nothing. */
typedef struct
{
  const char *heading, *body;
  const char *default_id;
  HlResponse responses[3]; /* those that are not needed stay empty */
} HlQuestion;

/* @answered (nullable) is called exactly once, and may close the window. Closing the dialog or the
 * window gives the first response. The question holds a reference to @window, so @data may be
 * anything that the window owns. Returns the dialog, which is already shown. */
typedef void (*HlAnsweredFunc) (GtkWindow *window, const char *id, gpointer data);
AdwMessageDialog *
hl_ask (GtkWindow *window, const HlQuestion *question, HlAnsweredFunc answered, gpointer data);

/* Shows @remarks in a dialog, for when the window may close before a toast is read. Calls @read
 * afterwards, or at once if there are none. */
void hl_show_remarks (GtkWindow *window,
                      const char *heading,
                      const char *const *remarks,
                      HlAnsweredFunc read,
                      gpointer data);
