/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-sparkline.h"

#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "core/hl-stats.h"

#include <glib/gi18n.h>
#include <math.h>

#define CAPACITY 48

struct _HlSparkline
{
  GtkWidget parent_instance;

  double values[CAPACITY];
  guint count;
};

G_DEFINE_FINAL_TYPE (HlSparkline, hl_sparkline, GTK_TYPE_WIDGET)

static void
hl_sparkline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlSparkline *self = HL_SPARKLINE (widget);
  float width = (float) gtk_widget_get_width (widget);
  float height = (float) gtk_widget_get_height (widget);
  float pitch = MAX (3, ceilf (width / CAPACITY));
  guint shown = MIN (self->count, (guint) (width / pitch));
  const double *values = self->values + self->count - shown;
  double max = hl_stats_of (values, shown).max;
  const GdkRGBA colour = hl_widget_get_colour (widget);

  for (guint i = 0; i < shown && max > 0; i++)
    {
      float column = ceilf ((float) (values[i] / max) * height);

      gtk_snapshot_append_color (
          snapshot, &colour, &GRAPHENE_RECT_INIT (pitch * i, height - column, pitch - 1, column));
    }
}

static void
hl_sparkline_class_init (HlSparklineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = hl_sparkline_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sparkline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
hl_sparkline_init (HlSparkline *self)
{
}

void
hl_sparkline_add (HlSparkline *self, double ms)
{
  if (self->count == CAPACITY)
    memmove (self->values, self->values + 1, --self->count * sizeof *self->values);
  self->values[self->count++] = ms;
}

void
hl_sparkline_clear (HlSparkline *self)
{
  self->count = 0;
}

void
hl_sparkline_update (HlSparkline *self)
{
  HlStats stats = hl_stats_of (self->values, self->count);
  g_autofree char *min = hl_quantity_ms (stats.min);
  g_autofree char *max = hl_quantity_ms (stats.max);
  /* Translators: the shortest and the longest of the recent times. */
  g_autofree char *range = g_strdup_printf (_ ("Lately from %s to %s"), min, max);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->count > 0 ? range : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
