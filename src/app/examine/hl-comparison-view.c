/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-comparison-view.h"

#include "app/canvas/hl-pixel-grid.h"
#include "app/examine/hl-layers.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _HlComparisonView
{
  GtkBox parent_instance;

  GtkLabel *verdict, *advice, *pixels, *most, *speed, *times;
  GtkToggleButton *shows_difference, *shows_other;
  GtkWidget *sides, *scale;
  GtkDrawingArea *colours;

  const HlComparerState *state;
  HlPreview *preview;
  HlCanvas *canvas;
  HlImage *substitute; /* that it has given to the preview; only compared */
  GdkTexture *layer;
  HlProjection projection; /* of the layer */
};

G_DEFINE_FINAL_TYPE (HlComparisonView, hl_comparison_view, GTK_TYPE_BOX)

static gboolean
has_difference (HlComparisonView *self)
{
  return self->state->errors != NULL && !self->state->comparison->same;
}

static void
draw_difference (HlComparisonView *self, GtkSnapshot *snapshot)
{
  g_autofree char *other_picture = hl_preview_describe (self->preview);
  const HlComparison *comparison = self->state->comparison;
  const float scale = hl_widget_get_screen_scale (GTK_WIDGET (self));
  HlProjection projection;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !has_difference (self) || other_picture != NULL
      || !gtk_toggle_button_get_active (self->shows_difference)
      || !hl_projection_init (&projection, self->canvas))
    return;
  if (!hl_projection_equal (&projection, &self->projection))
    g_clear_object (&self->layer);
  self->projection = projection;
  if (self->layer == NULL)
    self->layer = hl_layer_new_errors (&projection, hl_image_get_size (comparison->found),
                                       self->state->errors);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, 1 / scale, 1 / scale);
  hl_layer_draw (self->layer, snapshot, &projection);
  gtk_snapshot_restore (snapshot);
}

static void
draw_colours (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  for (int x = 0; x < width; x++)
    {
      const GdkRGBA colour = hl_layer_get_error_colour ((x + 1.0) / width);

      gdk_cairo_set_source_rgba (cr, &colour);
      cairo_rectangle (cr, x, 0, 1, height);
      cairo_fill (cr);
    }
}

static void
update_canvas (HlComparisonView *self)
{
  const gboolean was_shown =
      self->substitute != NULL && hl_preview_get_substitute (self->preview) == self->substitute;

  self->substitute = self->state->comparison != NULL && !self->state->is_busy
                             && gtk_toggle_button_get_active (self->shows_other)
                         ? self->state->comparison->expected
                         : NULL;
  if (self->substitute != NULL || was_shown)
    hl_preview_set_substitute (self->preview, self->substitute, _ ("The other result"));
  gtk_widget_set_visible (
      self->scale, has_difference (self) && gtk_toggle_button_get_active (self->shows_difference));
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static char *
sum_up (const HlComparerState *state)
{
  if (state->is_busy)
    return g_strdup (_ ("Comparing…"));
  if (state->comparison == NULL)
    return g_strdup (state->error != NULL ? _ ("Not compared") : NULL);
  if (state->comparison->same)
    return g_strdup (_ ("The same"));
  return state->comparison->diagnosis.causes != 0
             ? hl_causes_describe (state->comparison->diagnosis.causes)
             : g_strdup (_ ("They differ"));
}

static void
show_times (HlComparisonView *self)
{
  const HlRecipeTimes *times = self->state->times;
  const double speed_up = self->state->is_timed ? hl_recipes_get_speed_up (times) : NAN;
  g_autofree char *ratio = NULL, *own = NULL, *other = NULL, *speed = NULL, *both = NULL;

  if (!isnan (speed_up))
    {
      ratio = hl_quantity_ratio (MAX (speed_up, 1 / speed_up));
      own = hl_quantity_ms (times[0].kernel.median);
      other = hl_quantity_ms (times[1].kernel.median);
      /* Translators: %s is a ratio such as “1.5×”. */
      speed = g_strdup_printf (
          speed_up >= 1 ? _ ("Yours is %s as fast") : _ ("Yours takes %s as long"), ratio);
      /* Translators: two times such as “3.1 ms”, and how often each was measured. */
      both = g_strdup_printf (_ ("%s against %s, over all kernels; runs: %u"), own, other,
                              MIN (times[0].runs, times[1].runs));
    }
  hl_label_show_text (self->speed, speed);
  hl_label_show_text (self->times, both);
}

static void
update (HlComparisonView *self)
{
  const HlComparerState *state = self->state;
  const HlComparison *comparison = state->comparison;
  const gboolean is_same = comparison != NULL && comparison->same;
  g_autofree char *verdict = sum_up (state);
  g_autofree char *pixels = comparison != NULL ? hl_comparison_describe (comparison) : NULL;

  hl_label_show_text (self->verdict, verdict);
  hl_widget_set_css_class (GTK_WIDGET (self->verdict), "success", !state->is_busy && is_same);
  hl_widget_set_css_class (GTK_WIDGET (self->verdict), "error", !state->is_busy && !is_same);
  hl_label_show_text (self->advice, state->error != NULL ? state->error->message
                                    : comparison != NULL ? comparison->diagnosis.advice
                                                         : NULL);
  hl_label_show_text (self->pixels, pixels);
  gtk_widget_set_visible (self->sides, comparison != NULL);
  if (has_difference (self))
    {
      const int max_error = comparison->difference.max_error;
      g_autofree char *most =
          g_strdup_printf (ngettext ("%d level", "%d levels", (gulong) max_error), max_error);

      gtk_label_set_text (self->most, most);
    }
  show_times (self);
  g_clear_object (&self->layer);
  update_canvas (self);
}

static void
on_first_clicked (HlComparisonView *self)
{
  const HlPosition first = self->state->comparison->difference.first;

  hl_pixel_grid_zoom_to (self->canvas, first.x, first.y);
}

static void
hl_comparison_view_finalize (GObject *object)
{
  g_clear_object (&HL_COMPARISON_VIEW (object)->layer);

  G_OBJECT_CLASS (hl_comparison_view_parent_class)->finalize (object);
}

static void
hl_comparison_view_class_init (HlComparisonViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_comparison_view_finalize;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/examine/hl-comparison-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, sides);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, shows_difference);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, shows_other);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, scale);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, colours);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, most);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, verdict);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, advice);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, pixels);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, speed);
  gtk_widget_class_bind_template_child (widget_class, HlComparisonView, times);
  gtk_widget_class_bind_template_callback (widget_class, update_canvas);
  gtk_widget_class_bind_template_callback (widget_class, on_first_clicked);
}

static void
hl_comparison_view_init (HlComparisonView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->colours, draw_colours, NULL, NULL);
}

void
hl_comparison_view_follow (HlComparisonView *self,
                           HlComparer *comparer,
                           HlPreview *preview,
                           HlCanvas *canvas)
{
  self->state = hl_comparer_get_state (comparer);
  self->preview = preview;
  self->canvas = canvas;
  g_signal_connect_object (comparer, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "draw", G_CALLBACK (draw_difference), self, G_CONNECT_SWAPPED);
  update (self);
}
