/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <gtk/gtk.h>

/* How a part gives its window "win." actions and keys. @window is a GtkApplicationWindow. */

void hl_actions_add (GtkWindow *window, const GActionEntry *entries, int count, gpointer data);

/* These stay disabled until @document has a picture. */
void hl_actions_add_for_picture (GtkWindow *window,
                                 HlDocument *document,
                                 const GActionEntry *entries,
                                 int count,
                                 gpointer data);

GSimpleAction *hl_actions_get (GtkWindow *window, const char *name);

/* Keys, separated by "|", for an action such as "win.page::profile". The focused widget sees them
 * first, unless the shortcut is an overriding one. */
void hl_shortcut_add (GtkWindow *window, const char *trigger, const char *detailed_action);
void
hl_shortcut_add_overriding (GtkWindow *window, const char *trigger, const char *detailed_action);
