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
describe_channels (const HlPixelValue *value, gboolean shown)
{
  const double *p = value->levels;
  g_autofree char *swatch = hl_pixel_markup_swatch (p[0], p[1], p[2]);
  g_autoptr (GString) levels = g_string_new (NULL);
  g_autoptr (GString) shares = g_string_new (NULL);

  for (int c = 0; c < 4; c++)
    {
      const double share = p[c] / 255;

      g_string_append_printf (levels, " %5.*f", hl_pixel_value_count_decimals (value, c), p[c]);
      /* A sign or a second digit takes the place of a decimal. */
      g_string_append_printf (shares, " %5.*f", share < 0 || share >= 10 ? 2 : 3, share);
    }
  return g_strdup_printf ("%s<span weight='%s'>%s</span>\n%s<span alpha='70%%'>%s</span>", swatch,
                          shown ? "bold" : "normal", levels->str, swatch, shares->str);
}

void
hl_readings_show (GtkGrid *grid, const HlTrace *trace)
{
  for (guint i = 0; i < trace->n_read; i++)
    {
      const HlReading *reading = &g_array_index (trace->readings, HlReading, i);
      gboolean shown = hl_stage_id_equal (reading->id, trace->shown);
      g_autofree char *stage = describe_stage (trace, i, shown);
      g_autofree char *channels = describe_channels (&reading->value, shown);

      gtk_label_set_markup (get_cell (grid, 0, FIRST_ROW + (int) i), stage);
      gtk_label_set_markup (get_cell (grid, 1, FIRST_ROW + (int) i), channels);
    }
  while (gtk_grid_get_child_at (grid, 0, FIRST_ROW + (int) trace->n_read) != NULL)
    gtk_grid_remove_row (grid, FIRST_ROW + (int) trace->n_read);
}
