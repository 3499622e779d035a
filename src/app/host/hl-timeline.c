/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/host/hl-timeline.h"

#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define LEAST_BAR 2

struct _HlTimeline
{
  GtkBox parent_instance;

  GtkLabel *summary, *moments;
  GtkListBox *list;

  GArray *events; /* of HlHostEvent */
};

G_DEFINE_FINAL_TYPE (HlTimeline, hl_timeline, GTK_TYPE_BOX)

/* An event's moments, as shares of the whole axis. */
typedef struct
{
  double queued, started, ended;
} Span;

static void
draw_span (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Span *span = data;
  const GdkRGBA colour = hl_widget_get_colour (GTK_WIDGET (area));
  const double length = width - LEAST_BAR;

  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_rectangle (cr, length * span->queued, 0, LEAST_BAR, height);
  cairo_rectangle (cr, length * span->queued, (height - LEAST_BAR) / 2.0,
                   length * (span->started - span->queued), LEAST_BAR);
  cairo_fill (cr);
  cairo_rectangle (cr, length * span->started, 0,
                   MAX (length * (span->ended - span->started), LEAST_BAR), height);
  cairo_fill (cr);
}

static char *
describe_moments (const HlHostEvent *event)
{
  g_autofree char *queued = hl_quantity_ms (event->queued);
  g_autofree char *started = hl_quantity_ms (event->started);
  g_autofree char *ended = hl_quantity_ms (event->ended);

  /* Translators: an OpenCL command, and three times since the first. */
  return g_strdup_printf (_ ("%s: queued at %s, started at %s, ended at %s"), event->label, queued,
                          started, ended);
}

static void
add_row (HlTimeline *self, const HlHostEvent *event, double total_ms)
{
  const Span span = { event->queued / total_ms, event->started / total_ms,
                      event->ended / total_ms };
  g_autofree char *ms = hl_quantity_ms (event->ended - event->started);
  g_autofree char *moments = describe_moments (event);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "label", event->label, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
  GtkWidget *track = gtk_drawing_area_new ();
  GtkWidget *duration = gtk_label_new (ms);
  GtkWidget *grid = gtk_grid_new ();
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (track), draw_span,
                                  g_memdup2 (&span, sizeof span), g_free);
  gtk_widget_add_css_class (track, event->is_kernel ? "kernel-span" : "transfer-span");
  gtk_widget_add_css_class (duration, "numeric");
  gtk_grid_attach (GTK_GRID (grid), name, 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), duration, 1, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), track, 0, 1, 2, 1);
  hl_widget_set_accessible_label (row, moments);
  gtk_list_box_append (self->list, row);
}

static void
on_row_selected (HlTimeline *self, GtkListBoxRow *row)
{
  const HlHostEvent *event;
  g_autofree char *moments = NULL;

  if (row == NULL)
    return;
  event = &g_array_index (self->events, HlHostEvent, gtk_list_box_row_get_index (row));
  moments = describe_moments (event);
  gtk_label_set_text (self->moments, moments);
  g_signal_emit_by_name (self, "chosen", event->line);
}

static char *
summarise (const HlHostCode *code, double total_ms)
{
  g_autofree char *total = hl_quantity_ms (total_ms);

  if (code->device.timed_by_host)
    return g_strdup_printf (_ ("“%s” does not time its events."), code->device.name);
  /* Translators: a time, and a device. */
  return g_strdup_printf (_ ("%s from left to right, on %s. A line is a command that waits in the "
                             "queue, and a bar is one that runs."),
                          total, code->device.name);
}

void
hl_timeline_set_code (HlTimeline *self, const HlHostCode *code)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  const int selected = row != NULL ? gtk_list_box_row_get_index (row) : 0;
  g_autofree char *summary = NULL;
  double total_ms = DBL_MIN;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->events, g_array_unref);
  self->events = g_array_ref (code->events);

  for (guint i = 0; i < self->events->len; i++)
    total_ms = MAX (total_ms, g_array_index (self->events, HlHostEvent, i).ended);
  for (guint i = 0; i < self->events->len && !code->device.timed_by_host; i++)
    add_row (self, &g_array_index (self->events, HlHostEvent, i), total_ms);
  summary = summarise (code, total_ms);
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->moments, "");
  gtk_list_box_select_row (self->list,
                           gtk_list_box_get_row_at_index (
                               self->list, selected < (int) self->events->len ? selected : 0));
}

static void
hl_timeline_finalize (GObject *object)
{
  g_clear_pointer (&HL_TIMELINE (object)->events, g_array_unref);

  G_OBJECT_CLASS (hl_timeline_parent_class)->finalize (object);
}

static void
hl_timeline_class_init (HlTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_timeline_finalize;

  g_signal_new ("chosen", HL_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_INT);
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/host/hl-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, HlTimeline, summary);
  gtk_widget_class_bind_template_child (widget_class, HlTimeline, moments);
  gtk_widget_class_bind_template_child (widget_class, HlTimeline, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
hl_timeline_init (HlTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
