/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-buffer-chart.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BARS 256
#define MAX_WRITTEN_OUT 4

/* Each bar reaches from zero to the extremes of its share of the numbers, so no peak is lost. */
typedef struct
{
  guint count;
  double lows[MAX_BARS], highs[MAX_BARS];
  double min, max;
} Bars;

static Bars *
gather_bars (const GArray *numbers)
{
  Bars *bars = g_new (Bars, 1);

  *bars = (Bars){ .count = MIN (numbers->len, MAX_BARS), .min = INFINITY, .max = -INFINITY };
  for (gsize i = 0; i < numbers->len; i++)
    {
      const double number = g_array_index (numbers, double, i);
      const gsize bar = i * bars->count / numbers->len;

      if (!isfinite (number))
        continue;
      bars->lows[bar] = MIN (bars->lows[bar], number);
      bars->highs[bar] = MAX (bars->highs[bar], number);
      bars->min = MIN (bars->min, number);
      bars->max = MAX (bars->max, number);
    }
  return bars;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Bars *bars = data;
  const GdkRGBA colour = hl_widget_get_colour (GTK_WIDGET (area));
  const double top = MAX (bars->max, 0), span = top - MIN (bars->min, 0);
  const double pitch = (double) width / bars->count;

  for (guint i = 0; i < bars->count && span > 0 && isfinite (span); i++)
    cairo_rectangle (cr, i * pitch, (top - bars->highs[i]) / span * height,
                     pitch >= 4 ? pitch - 1 : pitch,
                     (bars->highs[i] - bars->lows[i]) / span * height);
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_fill (cr);
}

static char *
describe (const HlNamedBuffer *buffer, const Bars *bars)
{
  g_autofree char *name = g_utf8_make_valid (buffer->name, -1);
  GString *text = g_string_new (NULL);

  if (buffer->numbers->len > MAX_WRITTEN_OUT)
    /* Translators: a buffer's name, its length, and its least and greatest number. */
    g_string_printf (text, _ ("@%s: %u numbers, from %.7g to %.7g"), name, buffer->numbers->len,
                     bars->min, bars->max);
  else
    {
      g_string_printf (text, "@%s:", name);
      for (guint i = 0; i < buffer->numbers->len; i++)
        g_string_append_printf (text, " %.10g", g_array_index (buffer->numbers, double, i));
    }
  return g_string_free (text, FALSE);
}

GtkWidget *
hl_buffer_chart_new (const HlNamedBuffer *buffer)
{
  g_autofree Bars *bars = gather_bars (buffer->numbers);
  g_autofree char *caption = describe (buffer, bars);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_widget_add_css_class (box, "buffer-chart");
  if (buffer->numbers->len > MAX_WRITTEN_OUT)
    {
      GtkWidget *area =
          g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, g_steal_pointer (&bars),
                                      g_free);
      gtk_widget_add_css_class (area, "bars");
      hl_widget_set_accessible_label (area, caption);
      gtk_box_append (GTK_BOX (box), area);
    }
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", caption, "xalign", 0.0,
                                               "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  return box;
}
