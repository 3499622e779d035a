/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Small things that several widgets do, and that GTK has no one call for. */

/* Hides @label while @text is NULL or empty. */
void hl_label_show_text (GtkLabel *label, const char *text);

/* For a button with a label. */
void hl_button_set_ellipsize (GtkWidget *button, PangoEllipsizeMode mode);

void hl_widget_set_css_class (GtkWidget *widget, const char *name, gboolean wanted);
void hl_widget_set_accessible_label (GtkWidget *widget, const char *label);

/* The CSS colour, for a widget that draws in it. */
GdkRGBA hl_widget_get_colour (GtkWidget *widget);

/* Reaches the controllers of this @type that GTK has given @widget. */
void hl_widget_set_controller_phase (GtkWidget *widget, GType type, GtkPropagationPhase phase);

/* Scrolls the viewport around @widget, which has been laid out, so that it shows. */
void hl_widget_scroll_into_view (GtkWidget *widget);

/* Whether @key is an arrow, on the keypad or not. @dx and @dy are set to −1, 0 or 1. */
gboolean hl_key_is_arrow (guint key, int *dx, int *dy);
