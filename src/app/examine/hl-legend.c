/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-legend.h"

struct _HlLegend
{
  GtkBox parent_instance;

  GtkWidget *swatch, *label;
  HlInk ink;
};

G_DEFINE_FINAL_TYPE (HlLegend, hl_legend, GTK_TYPE_BOX)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  hl_ink_draw_swatch (HL_LEGEND (data)->ink, cr, width, height);
}

static void
hl_legend_class_init (HlLegendClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "legend");
}

static void
hl_legend_init (HlLegend *self)
{
  self->swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "valign", GTK_ALIGN_CENTER, NULL);
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1,
                              "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (self->swatch, "swatch");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->swatch), draw_swatch, self, NULL);
  gtk_box_append (GTK_BOX (self), self->swatch);
  gtk_box_append (GTK_BOX (self), self->label);
}

void
hl_legend_set (HlLegend *self, HlInk ink, const char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  if (text != NULL)
    gtk_label_set_text (GTK_LABEL (self->label), text);
  if (ink != self->ink)
    gtk_widget_queue_draw (self->swatch);
  self->ink = ink;
}
