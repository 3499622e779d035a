/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Helpers that several widgets share. */

/* Hides @label while @text is NULL or empty. */
void hl_label_show_text (GtkLabel *label, const char *text);

/* For a button with a label. */
void hl_button_set_ellipsize (GtkWidget *button, PangoEllipsizeMode mode);

/* Appends an item whose @label is a user's text, in which an underscore marks no mnemonic. */
void hl_menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Gives the GtkStringList of @drop_down the names in @builder, but only if they are new, since that
 * would disturb an open list. */
void hl_drop_down_offer (GtkDropDown *drop_down, GStrvBuilder *builder, guint selected);

/* Selects a field's text, so that the next value typed replaces it: now, or after each Enter. */
void hl_editable_select_if_focused (GtkEditable *field);
void hl_editable_select_on_enter (GtkEditable *field);

/* Whether @widget (nullable) is a text view that can be typed in. */
gboolean hl_widget_is_text_editor (GtkWidget *widget);

/* The screen's pixels for each of @widget's, such as 1.25. */
float hl_widget_get_screen_scale (GtkWidget *widget);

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
