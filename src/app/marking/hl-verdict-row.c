/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-verdict-row.h"

struct _HlVerdictRow
{
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *name, *title, *diagnosis, *pixels;
};

G_DEFINE_FINAL_TYPE (HlVerdictRow, hl_verdict_row, GTK_TYPE_LIST_BOX_ROW)

static void
on_state_changed (HlVerdictRow *self)
{
  gboolean open = gtk_list_box_row_is_selected (GTK_LIST_BOX_ROW (self));

  gtk_label_set_wrap (self->diagnosis, open);
  gtk_label_set_ellipsize (self->diagnosis, open ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  gtk_widget_set_visible (GTK_WIDGET (self->pixels),
                          open && *gtk_label_get_text (self->pixels) != '\0');
}

static void
hl_verdict_row_class_init (HlVerdictRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/marking/hl-verdict-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HlVerdictRow, icon);
  gtk_widget_class_bind_template_child (widget_class, HlVerdictRow, name);
  gtk_widget_class_bind_template_child (widget_class, HlVerdictRow, title);
  gtk_widget_class_bind_template_child (widget_class, HlVerdictRow, diagnosis);
  gtk_widget_class_bind_template_child (widget_class, HlVerdictRow, pixels);
  gtk_widget_class_bind_template_callback (widget_class, on_state_changed);
}

static void
hl_verdict_row_init (HlVerdictRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
hl_verdict_row_new (const HlVerdict *verdict)
{
  HlVerdictRow *self = g_object_new (HL_TYPE_VERDICT_ROW, NULL);
  g_autofree char *pixels = hl_difference_describe (&verdict->difference);
  g_autofree char *label = g_strjoin (": ", verdict->name, hl_verdict_get_title (verdict), NULL);
  g_autofree char *description = g_strjoin (" ", verdict->diagnosis, pixels, NULL);

  gtk_image_set_from_icon_name (self->icon,
                                verdict->ok ? "object-select-symbolic" : "dialog-error-symbolic");
  gtk_widget_add_css_class (GTK_WIDGET (self->icon), verdict->ok ? "success" : "error");
  gtk_label_set_text (self->name, verdict->name);
  gtk_label_set_text (self->title, hl_verdict_get_title (verdict));
  gtk_label_set_text (self->diagnosis, verdict->diagnosis);
  gtk_label_set_text (self->pixels, pixels != NULL ? pixels : "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  return GTK_WIDGET (self);
}
