/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Calls @func once, when the next frame has been laid out and painted, if @widget is still
 * shown. */
void hl_after_paint (GtkWidget *widget, void (*func) (GtkWidget *widget));

/* Gives @widget the focus, and again after the next frame: if the previously focused widget was
 * hidden, GTK moves the focus on during that frame. */
void hl_focus_firmly (GtkWidget *widget);
