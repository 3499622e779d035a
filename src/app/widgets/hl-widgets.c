/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/widgets/hl-widgets.h"

#define VIEW_MARGIN 12

void
hl_label_show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_label (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && text[0] != '\0');
}

void
hl_button_set_ellipsize (GtkWidget *button, PangoEllipsizeMode mode)
{
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), mode);
}

void
hl_editable_select_if_focused (GtkEditable *field)
{
  if (gtk_widget_is_focus (GTK_WIDGET (gtk_editable_get_delegate (field))))
    gtk_editable_select_region (field, 0, -1);
}

void
hl_editable_select_on_enter (GtkEditable *field)
{
  g_signal_connect_object (gtk_editable_get_delegate (field), "activate",
                           G_CALLBACK (hl_editable_select_if_focused), field,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

gboolean
hl_widget_is_text_editor (GtkWidget *widget)
{
  return GTK_IS_TEXT_VIEW (widget) && gtk_text_view_get_editable (GTK_TEXT_VIEW (widget));
}

/* Fractional scales came with GTK 4.12. Asking for the property by its name works on whichever GTK
 * the program finds when it runs. */
float
hl_widget_get_screen_scale (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = native != NULL ? gtk_native_get_surface (native) : NULL;
  double scale = gtk_widget_get_scale_factor (widget);

  if (surface != NULL && g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale"))
    g_object_get (surface, "scale", &scale, NULL);
  return (float) scale;
}

void
hl_widget_set_css_class (GtkWidget *widget, const char *name, gboolean wanted)
{
  if (wanted)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
hl_widget_set_accessible_label (GtkWidget *widget, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

GdkRGBA
hl_widget_get_colour (GtkWidget *widget)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  return colour;
}

void
hl_widget_set_controller_phase (GtkWidget *widget, GType type, GtkPropagationPhase phase)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (G_TYPE_CHECK_INSTANCE_TYPE (controller, type))
        gtk_event_controller_set_propagation_phase (controller, phase);
    }
}

/* @start is measured from the edge of what shows now. */
static void
reveal (GtkAdjustment *adjustment, double start, double length)
{
  start += gtk_adjustment_get_value (adjustment);
  gtk_adjustment_clamp_page (adjustment, start - VIEW_MARGIN, start + length + VIEW_MARGIN);
}

void
hl_widget_scroll_into_view (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (widget, viewport, &bounds))
    return;
  reveal (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (viewport)), bounds.origin.x,
          bounds.size.width);
  reveal (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), bounds.origin.y,
          bounds.size.height);
}

gboolean
hl_key_is_arrow (guint key, int *dx, int *dy)
{
  *dx = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right)
        - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  *dy =
      (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
  return *dx != 0 || *dy != 0;
}

void
hl_menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autofree char *valid = g_utf8_make_valid (label, -1);
  g_autoptr (GString) escaped = g_string_new (valid);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (escaped, "_", "__", 0);
  item = g_menu_item_new (escaped->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void
hl_drop_down_offer (GtkDropDown *drop_down, GStrvBuilder *builder, guint selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  const guint count = g_list_model_get_n_items (G_LIST_MODEL (list));
  g_auto (GStrv) names = g_strv_builder_end (builder);
  gboolean is_same = g_strv_length (names) == count;

  for (guint i = 0; is_same && i < count; i++)
    is_same = g_str_equal (names[i], gtk_string_list_get_string (list, i));
  if (!is_same)
    gtk_string_list_splice (list, 0, count, (const char *const *) names);
  gtk_drop_down_set_selected (drop_down, selected);
}
