/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GtkSourceView can change its height while it paints, and GTK warns if that moves a scroll bar
 * which it has laid out already. So the bar has an adjustment of its own, which follows the text's
 * between frames. */

#include "app/widgets/hl-code-view.h"

#include "app/widgets/hl-widgets.h"

struct _HlCodeView
{
  AdwBin parent_instance;

  GtkSourceView *text;
  GtkWidget *bar;
  GtkAdjustment *text_position, *bar_position;

  guint follow_id;
  gboolean following; /* the bar is being set from the text */
};

G_DEFINE_FINAL_TYPE (HlCodeView, hl_code_view, ADW_TYPE_BIN)

static gboolean
follow_text (gpointer data)
{
  HlCodeView *self = data;
  GtkAdjustment *text = self->text_position;
  double height = gtk_adjustment_get_upper (text);
  double page = gtk_adjustment_get_page_size (text);

  self->following = TRUE;
  gtk_adjustment_configure (self->bar_position, gtk_adjustment_get_value (text), 0, height,
                            gtk_adjustment_get_step_increment (text),
                            gtk_adjustment_get_page_increment (text), page);
  self->following = FALSE;
  gtk_widget_set_visible (self->bar, height > page);
  self->follow_id = 0;
  return G_SOURCE_REMOVE;
}

static void
queue_following (HlCodeView *self)
{
  if (self->follow_id == 0)
    self->follow_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, follow_text, self, NULL);
}

static void
on_bar_moved (HlCodeView *self)
{
  if (!self->following)
    gtk_adjustment_set_value (self->text_position, gtk_adjustment_get_value (self->bar_position));
}

/* It widens under the pointer, as a scrolled window's own does. */
static void
on_hover_changed (GtkEventControllerMotion *motion)
{
  hl_widget_set_css_class (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (motion)),
                           "hovering", gtk_event_controller_motion_contains_pointer (motion));
}

static void
hl_code_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (hl_code_view_parent_class)->dispose (object);
  /* Last, because disposing of the text can schedule it again. */
  g_clear_handle_id (&HL_CODE_VIEW (object)->follow_id, g_source_remove);
}

static void
hl_code_view_class_init (HlCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_code_view_dispose;

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/widgets/hl-code-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HlCodeView, text);
  gtk_widget_class_bind_template_child (widget_class, HlCodeView, bar);
  gtk_widget_class_bind_template_child (widget_class, HlCodeView, text_position);
  gtk_widget_class_bind_template_child (widget_class, HlCodeView, bar_position);
  gtk_widget_class_bind_template_callback (widget_class, queue_following);
  gtk_widget_class_bind_template_callback (widget_class, on_bar_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_hover_changed);
}

static void
hl_code_view_init (HlCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkSourceView *
hl_code_view_get_text (HlCodeView *self)
{
  return self->text;
}
