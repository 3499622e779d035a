/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/present/hl-presentation-bar.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlPresentationBar
{
  GtkBox parent_instance;

  GtkLabel *title, *caption, *problem, *position;
  GtkWidget *back, *close, *scenes, *next;
  GtkMenuButton *tools;
};

G_DEFINE_FINAL_TYPE (HlPresentationBar, hl_presentation_bar, GTK_TYPE_BOX)

static gboolean
hl_presentation_bar_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (HL_PRESENTATION_BAR (widget)->next);
}

static void
hl_presentation_bar_class_init (HlPresentationBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = hl_presentation_bar_grab_focus;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/present/hl-presentation-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, title);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, caption);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, problem);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, position);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, back);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, close);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, scenes);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, next);
  gtk_widget_class_bind_template_child (widget_class, HlPresentationBar, tools);
}

static void
hl_presentation_bar_init (HlPresentationBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

HlPresentationBar *
hl_presentation_bar_new (GMenuModel *tools_menu)
{
  HlPresentationBar *self = g_object_new (HL_TYPE_PRESENTATION_BAR, NULL);

  gtk_menu_button_set_menu_model (self->tools, tools_menu);
  return self;
}

void
hl_presentation_bar_set_place (HlPresentationBar *self, const char *page, const char *tool)
{
  gtk_widget_set_visible (self->back, page != NULL);
  gtk_widget_set_visible (self->close, page == NULL && tool != NULL);
  if (!gtk_widget_get_visible (self->scenes))
    gtk_label_set_text (self->title, page != NULL ? page : tool != NULL ? tool : "");
}

void
hl_presentation_bar_set_scene (HlPresentationBar *self, const HlSceneText *text)
{
  /* Translators: a scene's number, and how many its lesson has. */
  g_autofree char *position = g_strdup_printf (_ ("%u of %u"), text->number, text->count);

  gtk_widget_set_visible (self->scenes, TRUE);
  gtk_label_set_text (self->position, position);
  gtk_label_set_text (self->title, text->title);
  hl_label_show_text (self->caption, text->caption);
  hl_label_show_text (self->problem, text->problem);
}
