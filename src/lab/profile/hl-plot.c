/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-plot.h"

#include <math.h>

static const struct
{
  double scale;
  gboolean bold;
  double opacity;
} faces[] = {
  [HL_FACE_TITLE] = { 1.45, TRUE, 1 },
  [HL_FACE_STRONG] = { 1, TRUE, 1 },
  [HL_FACE_PLAIN] = { 1, FALSE, 1 },
  [HL_FACE_SMALL] = { 0.88, FALSE, HL_PLOT_DIM },
};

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
hl_plot_init (HlPlot *self, cairo_t *cr, double width, double height, const HlChartStyle *style)
{
  double size = pango_units_to_double (pango_font_description_get_size (style->font));
  double em = pango_font_description_get_size_is_absolute (style->font) ? size : size * 96 / 72;

  *self = (HlPlot){ style, cr, create_context (cr), em, .right = width, .bottom = height };
  cairo_save (cr);
  cairo_set_line_width (cr, 1);
}

void
hl_plot_clear (HlPlot *self)
{
  cairo_restore (self->cr);
  g_object_unref (self->pango);
}

void
hl_plot_use_ink (const HlPlot *self, HlChartInk ink, double opacity)
{
  cairo_set_source_rgba (self->cr, ink.red, ink.green, ink.blue, opacity);
}

static PangoLayout *
lay_out (const HlPlot *self, HlFace face, const char *text, double width)
{
  PangoLayout *layout = pango_layout_new (self->pango);
  PangoFontDescription *font = pango_font_description_copy (self->style->font);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  pango_font_description_set_absolute_size (font, faces[face].scale * self->em * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     faces[face].bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, valid, -1);
  pango_layout_set_width (layout, pango_units_from_double (MAX (width, 1)));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  return layout;
}

HlSize
hl_plot_measure (const HlPlot *self, HlFace face, const char *text, double width)
{
  g_autoptr (PangoLayout) layout = lay_out (self, face, text, width);
  HlSize size;

  pango_layout_get_pixel_size (layout, &size.width, &size.height);
  return size;
}

double
hl_plot_write (const HlPlot *self,
               HlFace face,
               const char *text,
               double x,
               double y,
               double width,
               int direction)
{
  g_autoptr (PangoLayout) layout = lay_out (self, face, text, width);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  hl_plot_use_ink (self, self->style->text, faces[face].opacity);
  cairo_move_to (self->cr, x - width / 2, direction > 0 ? y : y - height);
  pango_cairo_show_layout (self->cr, layout);
  return y + direction * height;
}

void
hl_plot_draw_line (const HlPlot *self, double x1, double y1, double x2, double y2, double opacity)
{
  hl_plot_use_ink (self, self->style->text, opacity);
  cairo_move_to (self->cr, x1, y1);
  cairo_line_to (self->cr, x2, y2);
  cairo_stroke (self->cr);
}

int
hl_plot_count_decimals (double value, int digits)
{
  return value > 0 ? CLAMP (digits - 1 - (int) floor (log10 (value) + 1e-9), 0, 6) : 0;
}

double
hl_plot_choose_step (const HlPlot *self, double top)
{
  double least = top / CLAMP ((self->bottom - self->top) / (2 * self->em), 2, 9);
  double power = pow (10, floor (log10 (least)));

  return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void
hl_plot_draw_captions (HlPlot *self, const char *title, const char *conditions, const char *note)
{
  const double width = self->right;
  const double gap = HL_PLOT_GAP * self->em;
  double y = hl_plot_write (self, HL_FACE_TITLE, title, width / 2, 0, width, 1);

  y = hl_plot_write (self, HL_FACE_SMALL, conditions, width / 2, y + gap / 2, width, 1);
  self->top = y + 2 * gap;
  self->bottom =
      hl_plot_write (self, HL_FACE_SMALL, note, width / 2, self->bottom, width, -1) - gap;
}

void
hl_plot_draw_tick (const HlPlot *self, double y, const char *label)
{
  const double gap = HL_PLOT_GAP * self->em;
  HlSize size = hl_plot_measure (self, HL_FACE_SMALL, label, self->left);

  hl_plot_draw_line (self, self->left - gap / 2, y, self->left, y, HL_PLOT_DIM);
  hl_plot_write (self, HL_FACE_SMALL, label, self->left - gap - size.width / 2.0,
                 y - size.height / 2.0, self->left, 1);
}

void
hl_plot_draw_axes (const HlPlot *self, const char *upright_title)
{
  const double length = self->bottom - self->top;
  const double base = round (self->bottom) + 0.5;

  hl_plot_draw_line (self, self->left, base, self->right, base, HL_PLOT_DIM);
  hl_plot_draw_line (self, self->left, self->top, self->left, self->bottom, HL_PLOT_DIM);

  cairo_save (self->cr);
  cairo_translate (self->cr, 0, self->top + length / 2);
  cairo_rotate (self->cr, -G_PI / 2);
  hl_plot_write (self, HL_FACE_PLAIN, upright_title, 0, 0, length + 8 * self->em, 1);
  cairo_restore (self->cr);
}
