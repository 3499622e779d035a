/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/inspect/hl-readings.h"

#include "app/inspect/hl-pixel-markup.h"
#include "engine/hl-stage-list.h"

#define FIRST_ROW 1 /* below the channels' names */

static GtkLabel *
get_cell (GtkGrid *grid, int column, int row)
{
  GtkWidget *label = gtk_grid_get_child_at (grid, column, row);

  if (label != NULL)
    return GTK_LABEL (label);
  label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "hexpand", column == 0, NULL);
  if (column == 0)
    gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  else
    gtk_widget_add_css_class (label, "monospace");
  gtk_grid_attach (grid, label, column, row, 1, 1);
  return GTK_LABEL (label);
}

static char *
describe_stage (const HlTrace *trace, guint index, gboolean shown)
{
  const HlReading *reading = &g_array_index (trace->readings, HlReading, index);
  const HlReading *last = &g_array_index (trace->readings, HlReading, trace->readings->len - 1);
  g_autofree char *title = hl_stage_list_get_title (trace->recipe, reading->id);
  g_autofree char *place = reading->x != last->x || reading->y != last->y
                               ? g_strdup_printf ("\n(%d, %d)", reading->x, reading->y)
                               : g_strdup ("");

  return g_markup_printf_escaped ("<span weight='%s'>%s</span><span alpha='70%%'>%s</span>",
                                  shown ? "bold" : "normal", title, place);
}

static char *
describe_channels (const guint8 *p, gboolean shown)
{
  g_autofree char *swatch = hl_pixel_markup_swatch (p[0], p[1], p[2]);

  return g_strdup_printf ("%s<span weight='%s'> %5d %5d %5d %5d</span>\n"
                          "%s<span alpha='70%%'> %.3f %.3f %.3f %.3f</span>",
                          swatch, shown ? "bold" : "normal", p[0], p[1], p[2], p[3], swatch,
                          p[0] / 255.0, p[1] / 255.0, p[2] / 255.0, p[3] / 255.0);
}

void
hl_readings_show (GtkGrid *grid, const HlTrace *trace)
{
  for (guint i = 0; i < trace->n_read; i++)
    {
      const HlReading *reading = &g_array_index (trace->readings, HlReading, i);
      gboolean shown = hl_stage_id_equal (reading->id, trace->shown);
      g_autofree char *stage = describe_stage (trace, i, shown);
      g_autofree char *channels = describe_channels (reading->rgba, shown);

      gtk_label_set_markup (get_cell (grid, 0, FIRST_ROW + (int) i), stage);
      gtk_label_set_markup (get_cell (grid, 1, FIRST_ROW + (int) i), channels);
    }
  while (gtk_grid_get_child_at (grid, 0, FIRST_ROW + (int) trace->n_read) != NULL)
    gtk_grid_remove_row (grid, FIRST_ROW + (int) trace->n_read);
}
