/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIM 0.72
#define FAINT 0.13

/* Lengths in here are in ems, and y grows downwards. */
#define GAP 0.5
#define MAX_BAR_WIDTH 8
#define FIGURES_HEIGHT 3

typedef struct
{
  const HlBenchmarkResults *results;
  const HlChartStyle *style;
  cairo_t *cr;
  PangoContext *pango;
  double em;
  HlScore *scores;
  double step, top_ms;             /* of the time axis: between ticks, and at its end */
  double left, right, top, bottom; /* of the plot */
} Chart;

typedef struct
{
  double scale;
  gboolean bold;
  double opacity;
} Face;

static const Face title_face = { 1.45, TRUE, 1 };
static const Face strong_face = { 1, TRUE, 1 };
static const Face plain_face = { 1, FALSE, 1 };
static const Face small_face = { 0.88, FALSE, DIM };

static void
use_ink (const Chart *self, HlInk ink, double opacity)
{
  cairo_set_source_rgba (self->cr, ink.red, ink.green, ink.blue, opacity);
}

/* Centred, and wrapped to @width. Text is never markup. */
static PangoLayout *
lay_out (const Chart *self, const Face *face, const char *text, double width)
{
  PangoLayout *layout = pango_layout_new (self->pango);
  PangoFontDescription *font = pango_font_description_copy (self->style->font);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  pango_font_description_set_absolute_size (font, face->scale * self->em * PANGO_SCALE);
  pango_font_description_set_weight (font, face->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, valid, -1);
  pango_layout_set_width (layout, pango_units_from_double (MAX (width, 1)));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  return layout;
}

static HlSize
measure (const Chart *self, const Face *face, const char *text, double width)
{
  g_autoptr (PangoLayout) layout = lay_out (self, face, text, width);
  HlSize size;

  pango_layout_get_pixel_size (layout, &size.width, &size.height);
  return size;
}

/* Writes around @x, downwards from @y; or, with a @direction of −1, so that it ends there. Returns
 * its other edge. */
static double
write_text (const Chart *self,
            const Face *face,
            const char *text,
            double x,
            double y,
            double width,
            int direction)
{
  g_autoptr (PangoLayout) layout = lay_out (self, face, text, width);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  use_ink (self, self->style->text, face->opacity);
  cairo_move_to (self->cr, x - width / 2, direction > 0 ? y : y - height);
  pango_cairo_show_layout (self->cr, layout);
  return y + direction * height;
}

static void
draw_line (const Chart *self, double x1, double y1, double x2, double y2, double opacity)
{
  use_ink (self, self->style->text, opacity);
  cairo_move_to (self->cr, x1, y1);
  cairo_line_to (self->cr, x2, y2);
  cairo_stroke (self->cr);
}

/* The decimals that show so many significant digits of @value. */
static int
count_decimals (double value, int digits)
{
  return value > 0 ? CLAMP (digits - 1 - (int) floor (log10 (value) + 1e-9), 0, 6) : 0;
}

static char *
describe_conditions (const HlBenchmarkResults *results)
{
  GString *text = g_string_new (NULL);

  /* Sequential C runs on the processor that a CPU device names, if there is one. */
  for (guint i = 0; i < results->lanes->len; i++)
    {
      const HlDeviceInfo *device = &hl_benchmark_results_get_lane (results, i)->device;
      g_autofree char *type = hl_benchmark_results_name_device (results, i);
      gboolean named_later = FALSE;

      for (guint j = i + 1; j < results->lanes->len; j++)
        {
          const HlDeviceInfo *other = &hl_benchmark_results_get_lane (results, j)->device;

          named_later |=
              other->index == device->index || (device->index < 0 && other->type == HL_DEVICE_CPU);
        }
      if (!named_later)
        g_string_append_printf (text, "%s (%s)\n", device->name, type);
    }
  g_string_append_printf (text,
                          g_dngettext (GETTEXT_PACKAGE, "%d × %d pixels, %'u run each",
                                       "%d × %d pixels, mean of %'u runs each", results->runs),
                          results->size.width, results->size.height, results->runs);
  return g_string_free (text, FALSE);
}

/* Draws what lies above and below the axes, and leaves the plot what is between. */
static void
draw_captions (Chart *self, double width, double height)
{
  const HlBenchmarkResults *results = self->results;
  g_autofree char *conditions = describe_conditions (results);
  g_autofree char *note = g_strjoin (
      "\n", _ ("Error bars: ± one standard deviation. Warm-up runs and transfers are left out."),
      results->note, NULL);

  self->top = write_text (self, &title_face, results->title, width / 2, 0, width, 1);
  self->top = write_text (self, &small_face, conditions, width / 2, self->top + GAP / 2 * self->em,
                          width, 1);
  self->bottom = write_text (self, &small_face, note, width / 2, height, width, -1);
  self->top += 2 * GAP * self->em;
  self->bottom -= GAP * self->em;
}

static double
get_slot_width (const Chart *self)
{
  return (self->right - self->left) / self->results->lanes->len;
}

static double
get_slot_centre (const Chart *self, guint index)
{
  return self->left + (index + 0.5) * get_slot_width (self);
}

static double
get_y (const Chart *self, double ms)
{
  return self->bottom - (self->bottom - self->top) * MAX (ms, 0) / self->top_ms;
}

static void
draw_lane_axis (Chart *self)
{
  const HlBenchmarkResults *results = self->results;
  double width = get_slot_width (self) - GAP * self->em;
  int height = 0;

  self->bottom = write_text (self, &plain_face, results->axis, (self->left + self->right) / 2,
                             self->bottom, self->right - self->left, -1);
  for (guint i = 0; i < results->lanes->len; i++)
    {
      g_autofree char *detail = hl_benchmark_results_describe_lane (results, i);
      const char *title = hl_benchmark_results_get_lane (results, i)->title;

      height = MAX (height, measure (self, &strong_face, title, width).height
                                + measure (self, &small_face, detail, width).height);
    }
  self->bottom = round (self->bottom - height - 2 * GAP * self->em);

  for (guint i = 0; i < results->lanes->len; i++)
    {
      g_autofree char *detail = hl_benchmark_results_describe_lane (results, i);
      double x = get_slot_centre (self, i);
      double y = write_text (self, &strong_face, hl_benchmark_results_get_lane (results, i)->title,
                             x, self->bottom + GAP * self->em, width, 1);

      write_text (self, &small_face, detail, x, y, width, 1);
    }
}

static double
get_tallest_ms (const Chart *self)
{
  double tallest = 0;

  for (guint i = 0; i < self->results->lanes->len; i++)
    tallest = MAX (tallest, self->scores[i].ms.mean + self->scores[i].ms.deviation);
  return tallest > 0 ? tallest : 1;
}

/* Ends the axis high enough for the figures above the tallest bar, with round ticks. */
static void
scale_time_axis (Chart *self)
{
  double height = MAX (self->bottom - self->top, 6 * self->em);
  double least_step, power;

  self->top_ms = get_tallest_ms (self) * height / (height - FIGURES_HEIGHT * self->em);
  least_step = self->top_ms / CLAMP (height / (2 * self->em), 2, 9);
  power = pow (10, floor (log10 (least_step)));
  self->step = power * (least_step <= 2 * power ? 2 : least_step <= 5 * power ? 5 : 10);
}

/* It leaves a gap for the figures above a bar. */
static void
draw_grid_line (const Chart *self, double y)
{
  double x = self->left;

  for (guint i = 0; i < self->results->lanes->len; i++)
    {
      double above = get_y (self, self->scores[i].ms.mean + self->scores[i].ms.deviation) - y;
      double gap = MIN (get_slot_width (self), 1.2 * MAX_BAR_WIDTH * self->em) / 2;

      if (above > 0 && above < FIGURES_HEIGHT * self->em)
        {
          draw_line (self, x, y, get_slot_centre (self, i) - gap, y, FAINT);
          x = get_slot_centre (self, i) + gap;
        }
    }
  draw_line (self, x, y, self->right, y, FAINT);
}

static void
draw_time_axis (const Chart *self)
{
  double length = self->bottom - self->top;

  for (int i = 0; i * self->step <= self->top_ms; i++)
    {
      g_autofree char *tick =
          g_strdup_printf ("%'.*f", count_decimals (self->step, 1), i * self->step);
      HlSize size = measure (self, &small_face, tick, self->left);
      double y = round (get_y (self, i * self->step)) + 0.5;

      if (i > 0)
        draw_grid_line (self, y);
      draw_line (self, self->left - GAP / 2 * self->em, y, i > 0 ? self->left : self->right, y,
                 DIM);
      write_text (self, &small_face, tick, self->left - GAP * self->em - size.width / 2.0,
                  y - size.height / 2.0, self->left, 1);
    }
  draw_line (self, self->left, self->top, self->left, self->bottom, DIM);

  cairo_save (self->cr);
  cairo_translate (self->cr, 0, self->top + length / 2);
  cairo_rotate (self->cr, -G_PI / 2);
  write_text (self, &plain_face, _ ("Mean kernel time (ms)"), 0, 0, length + 8 * self->em, 1);
  cairo_restore (self->cr);
}

static void
draw_bar (const Chart *self, guint index)
{
  const HlScore *score = &self->scores[index];
  int decimals = count_decimals (score->ms.mean, 3);
  double slot = get_slot_width (self);
  double width = round (MIN (0.6 * slot, MAX_BAR_WIDTH * self->em));
  double x = round (get_slot_centre (self, index)) + 0.5;
  double y = get_y (self, score->ms.mean);
  double high = get_y (self, score->ms.mean + score->ms.deviation);
  double low = get_y (self, score->ms.mean - score->ms.deviation);
  double cap = GAP * self->em;
  g_autofree char *mean = g_strdup_printf (_ ("%'.*f ms"), decimals, score->ms.mean);
  g_autofree char *spread = g_strdup_printf ("± %'.*f", decimals, score->ms.deviation);
  /* Translators: how many times faster than sequential C. */
  g_autofree char *speed_up = g_strdup_printf (
      _ ("%'.*f× the speed of C"), count_decimals (score->speed_up, 2), score->speed_up);

  use_ink (self, self->style->bars, 1);
  cairo_rectangle (self->cr, round (x - width / 2), y, width, self->bottom - y);
  cairo_fill (self->cr);

  draw_line (self, x, high, x, low, 1);
  draw_line (self, x - cap, high, x + cap, high, 1);
  draw_line (self, x - cap, low, x + cap, low, 1);

  y = write_text (self, &small_face, score->speed_up > 0 && index > 0 ? speed_up : spread, x,
                  high - GAP / 2 * self->em, slot, -1);
  write_text (self, &strong_face, mean, x, y, slot, -1);
}

/* Text that is laid out alike at any scale, as it must be to look the same in every format. */
static PangoContext *
create_context (cairo_t *cr)
{
  PangoContext *context = pango_cairo_create_context (cr);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

void
hl_chart_draw (const HlBenchmarkResults *results,
               cairo_t *cr,
               double width,
               double height,
               const HlChartStyle *style)
{
  g_autofree HlScore *scores = g_new (HlScore, results->lanes->len);
  double size = pango_units_to_double (pango_font_description_get_size (style->font));
  double em = pango_font_description_get_size_is_absolute (style->font) ? size : size * 96 / 72;
  Chart self = { results, style, cr, create_context (cr), em, scores };

  for (guint i = 0; i < results->lanes->len; i++)
    scores[i] = hl_benchmark_results_score (results, i);
  self.left = round ((get_tallest_ms (&self) < 0.1 ? 5.5 : 4.5) * em) + 0.5;
  self.right = width;

  cairo_save (cr);
  cairo_set_line_width (cr, 1);
  draw_captions (&self, width, height);
  draw_lane_axis (&self);
  scale_time_axis (&self);
  draw_time_axis (&self);
  for (guint i = 0; i < results->lanes->len; i++)
    draw_bar (&self, i);
  cairo_restore (cr);
  g_object_unref (self.pango);
}
