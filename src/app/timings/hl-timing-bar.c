/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-timing-bar.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

struct _HlTimingBar
{
  GtkBox parent_instance;

  GtkLabel *name, *value;
  double fraction;
};

G_DEFINE_FINAL_TYPE (HlTimingBar, hl_timing_bar, GTK_TYPE_BOX)

static void
hl_timing_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  float width = (float) gtk_widget_get_width (widget);
  float length = ceilf ((float) HL_TIMING_BAR (widget)->fraction * width);
  float left = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? width - length : 0;
  const GdkRGBA colour = hl_widget_get_colour (widget);

  gtk_snapshot_append_color (snapshot, &colour,
                             &GRAPHENE_RECT_INIT (left, 0, length, gtk_widget_get_height (widget)));
  GTK_WIDGET_CLASS (hl_timing_bar_parent_class)->snapshot (widget, snapshot);
}

static void
hl_timing_bar_class_init (HlTimingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = hl_timing_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "timingbar");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/timings/hl-timing-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HlTimingBar, name);
  gtk_widget_class_bind_template_child (widget_class, HlTimingBar, value);
}

static void
hl_timing_bar_init (HlTimingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hl_timing_bar_set (HlTimingBar *self,
                   const char *name,
                   const char *value,
                   double fraction,
                   const char *style)
{
  if (!g_str_equal (name, gtk_label_get_label (self->name)))
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  gtk_label_set_label (self->name, name);
  /* A step's kernels begin alike, and are told apart by their ends. Fused steps are not. */
  gtk_label_set_ellipsize (self->name, strchr (name, '_') != NULL && strchr (name, '+') == NULL
                                           ? PANGO_ELLIPSIZE_START
                                           : PANGO_ELLIPSIZE_END);
  gtk_label_set_label (self->value, value);
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "horizontal", style, NULL });
  self->fraction = CLAMP (fraction, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
