/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-histogram.h"

#include "app/model/hl-live-query.h"
#include "app/sidebar/hl-histogram-counts.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define ABOVE_WHITE_WIDTH 4 /* in levels */

struct _HlHistogram
{
  GtkWidget parent_instance;

  GtkWidget *label;
  HlParamRow *row;
  HlDocument *document;
  HlLiveQuery *query;
  HlCounts counts;
  double threshold;
};

G_DEFINE_FINAL_TYPE (HlHistogram, hl_histogram, GTK_TYPE_WIDGET)

static gpointer
prepare_counts (GtkWidget *widget, int first_changed)
{
  HlHistogram *self = HL_HISTOGRAM (widget);
  int step = (int) hl_param_row_get_step (self->row);
  HlHistogramCounts *counting;

  if (first_changed >= step || hl_param_row_is_stale (self->row))
    return NULL;
  counting = g_new0 (HlHistogramCounts, 1);
  counting->input = step == 0 ? HL_STAGE_SOURCE : (HlStageId){ step - 1, G_MAXUINT };
  counting->by_peak = (hl_param_row_get_param (self->row)->flags & HL_PARAM_PEAK) != 0;
  return counting;
}

static char *
format_percent (const HlCounts *counts, gsize count)
{
  const double percent = 100.0 * (double) count / (double) counts->total;

  /* A few lights in a large photo are not "0.0 %". */
  return g_strdup_printf ("%.*f", count == 0 ? 0 : (int) MAX (1, ceil (-log10 (percent))), percent);
}

static void
update_share (HlHistogram *self)
{
  const HlCounts *counts = &self->counts;
  g_autofree char *passes = NULL, *above = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  gsize passing = 0;

  if (counts->total == 0)
    return;
  for (int level = 0; level <= HL_ABOVE_WHITE; level++)
    if (level > self->threshold)
      passing += counts->bins[level];
  passes = format_percent (counts, passing);
  above = format_percent (counts, counts->bins[HL_ABOVE_WHITE]);
  g_string_printf (text,
                   counts->estimated
                       /* Translators: the share of pixels that are above the threshold. */
                       ? _ ("About %s %% of pixels pass")
                       : _ ("%s %% of pixels pass"),
                   passes);
  if (counts->bins[HL_ABOVE_WHITE] > 0)
    {
      g_string_append_c (text, '\n');
      /* Translators: the share of pixels that are brighter than the screen can show. */
      g_string_append_printf (text, _ ("%s %% are above white"), above);
    }
  gtk_label_set_text (GTK_LABEL (self->label), text->str);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
show_counts (GtkWidget *widget, gpointer job)
{
  HlHistogram *self = HL_HISTOGRAM (widget);
  const HlHistogramCounts *counting = job;

  if (counting->counts.total > 0)
    self->counts = counting->counts;
  update_share (self);
}

static void
forget_counts (HlHistogram *self)
{
  self->counts.total = 0;
  gtk_label_set_text (GTK_LABEL (self->label), "");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_threshold (HlHistogram *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  double threshold;

  if (hl_param_row_is_stale (self->row))
    return;
  threshold = hl_step_get_number (hl_recipe_get (recipe, hl_param_row_get_step (self->row)),
                                  hl_param_row_get_index (self->row));
  if (threshold != self->threshold)
    {
      self->threshold = threshold;
      update_share (self);
    }
}

/* The square root keeps a few bright lights in sight beside a dark sky. */
static double
get_height (HlHistogram *self, int bin, gsize tallest)
{
  return MIN (1, sqrt ((double) self->counts.bins[bin] / (double) tallest));
}

static void
draw_bins (HlHistogram *self, cairo_t *cr, int first, int last, gsize tallest)
{
  cairo_move_to (cr, first, 0);
  for (int level = first; level <= last; level++)
    {
      double height = get_height (self, level, tallest);

      cairo_line_to (cr, level, height);
      cairo_line_to (cr, level + 1, height);
    }
  cairo_line_to (cr, last + 1, 0);
  cairo_fill (cr);
}

static void
hl_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlHistogram *self = HL_HISTOGRAM (widget);
  float width = (float) gtk_widget_get_width (widget);
  float height = (float) gtk_widget_get_height (widget);
  float chart_height = height - (float) gtk_widget_get_height (self->label);
  int last_dark = (int) CLAMP (self->threshold, 0, HL_LEVELS - 1);
  gsize tallest = 1;
  const GdkRGBA bright = hl_widget_get_colour (widget);
  const GdkRGBA dark = hl_widget_get_colour (self->label);
  cairo_t *cr;

  if (self->counts.total == 0)
    return;
  /* Clipped blacks and whites would dwarf the rest. */
  for (int level = 1; level < HL_LEVELS - 1; level++)
    tallest = MAX (tallest, self->counts.bins[level]);

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
    cairo_transform (cr, &(cairo_matrix_t){ .xx = -1, .yy = 1, .x0 = width });
  cairo_translate (cr, 0, height);
  cairo_scale (cr, width / HL_LEVELS, -MAX (chart_height, 1));
  cairo_set_source_rgba (cr, dark.red, dark.green, dark.blue, 0.25);
  draw_bins (self, cr, 0, last_dark, tallest);
  gdk_cairo_set_source_rgba (cr, &bright);
  draw_bins (self, cr, last_dark + 1, HL_LEVELS - 1, tallest);
  cairo_rectangle (cr, last_dark, 0, 1, 1);
  /* The light above white is a block at the end. */
  cairo_rectangle (cr, HL_LEVELS - ABOVE_WHITE_WIDTH, 0, ABOVE_WHITE_WIDTH,
                   get_height (self, HL_ABOVE_WHITE, tallest));
  cairo_fill (cr);
  cairo_destroy (cr);
  gtk_widget_snapshot_child (widget, self->label, snapshot);
}

static void
hl_histogram_dispose (GObject *object)
{
  HlHistogram *self = HL_HISTOGRAM (object);

  g_clear_pointer (&self->query, hl_live_query_free);
  g_clear_pointer (&self->label, gtk_widget_unparent);
  G_OBJECT_CLASS (hl_histogram_parent_class)->dispose (object);
}

static void
hl_histogram_class_init (HlHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_histogram_dispose;
  widget_class->snapshot = hl_histogram_snapshot;
  gtk_widget_class_set_css_name (widget_class, "histogram");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
hl_histogram_init (HlHistogram *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "xalign", 1.0, "justify",
                              GTK_JUSTIFY_RIGHT, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_set_parent (self->label, GTK_WIDGET (self));
  hl_widget_set_accessible_label (GTK_WIDGET (self), _ ("Brightness histogram"));
}

void
hl_histogram_add_to (HlPreview *preview, HlParamRow *row)
{
  static const HlLiveQueryFuncs funcs = { prepare_counts, hl_histogram_counts_work, show_counts,
                                          hl_histogram_counts_free };
  HlHistogram *self;

  if ((hl_param_row_get_param (row)->flags & (HL_PARAM_LUMINANCE | HL_PARAM_PEAK)) == 0)
    return;
  self = g_object_new (HL_TYPE_HISTOGRAM, NULL);
  self->row = row;
  self->document = hl_preview_get_document (preview);
  self->query = hl_live_query_new (GTK_WIDGET (self), preview, &funcs);
  g_signal_connect_object (self->document, "recipe-changed", G_CALLBACK (follow_threshold), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (forget_counts), self,
                           G_CONNECT_SWAPPED);
  follow_threshold (self);
  hl_param_row_add_chart (row, GTK_WIDGET (self));
}
