/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-gaussian-explain.h"

#include "steps/course/hl-gaussian.h"

#include <glib/gi18n-lib.h>

#define LISTED_RADIUS 3 /* taps further out share a line */
#define PASS_DIGITS 4
#define WINDOW_DIGITS 5

typedef struct
{
  const HlPixelQuestion *question;
  HlGaussian gaussian;
  HlMixing mixing;
  GArray *lines;
} Sum;

static void
add_scaled (HlMix *sum, HlMix mix, double factor)
{
  for (int i = 0; i < 4; i++)
    sum->c[i] += factor * mix.c[i];
}

/* Edges repeat the border pixel. */
static HlMix
get_neighbour (const Sum *self, int dx, int dy)
{
  const HlImage *image = self->question->neighbours;
  const HlPixelValue value =
      hl_pixel_value_at (image, CLAMP (self->question->x + dx, 0, image->width - 1),
                         CLAMP (self->question->y + dy, 0, image->height - 1));
  const double *p = value.levels;
  const double alpha = p[3] / 255;

  return (HlMix){ { p[0] * alpha, p[1] * alpha, p[2] * alpha, p[3] } };
}

static double
get_weight (const Sum *self, int offset)
{
  return self->gaussian.weights[self->gaussian.radius + offset];
}

static HlMix
get_tap (const Sum *self, int offset)
{
  HlMix row = { 0 };

  if (self->mixing == HL_MIXING_ACROSS)
    return get_neighbour (self, offset, 0);
  for (int dx = -self->gaussian.radius; dx <= self->gaussian.radius; dx++)
    add_scaled (&row, get_neighbour (self, dx, offset), get_weight (self, dx));
  return row;
}

/* One line for the taps from @first to @last: their weighted mean, and their weight. */
static void
add_taps (const Sum *self, int first, int last, HlMix *sum)
{
  g_autofree char *lead = first == last ? g_strdup_printf (first != 0 ? "%+d" : "\u00a0%d", first)
                                        : g_strdup ("\u00a0…");
  HlMix mean = { 0 };
  double weight = 0;

  for (int offset = first; offset <= last; offset++)
    weight += get_weight (self, offset);
  for (int offset = first; offset <= last && weight > 0; offset++)
    add_scaled (&mean, get_tap (self, offset), get_weight (self, offset) / weight);
  hl_explanation_add_term (self->lines, lead, mean.c, weight, PASS_DIGITS);
  add_scaled (sum, mean, weight);
}

static HlMix
add_pass (const Sum *self)
{
  const int radius = self->gaussian.radius;
  const int listed = MIN (radius, LISTED_RADIUS);
  HlMix sum = { 0 };

  hl_explanation_add_heading (self->lines, self->mixing == HL_MIXING_ACROSS
                                               ? _ ("Across: neighbours × weights")
                                               : _ ("Down: the rows’ sums × weights"));
  if (radius > listed)
    add_taps (self, -radius, -listed - 1, &sum);
  for (int offset = -listed; offset <= listed; offset++)
    add_taps (self, offset, offset, &sum);
  if (radius > listed)
    add_taps (self, listed + 1, radius, &sum);
  hl_explanation_add_total (self->lines, "\u00a0=", sum.c);
  return sum;
}

static HlMix
add_window (const Sum *self)
{
  const int radius = self->gaussian.radius;
  HlMix sum = { 0 }, rest = { 0 }, rest_mean = { 0 };
  double rest_weight = 0;

  hl_explanation_add_heading (self->lines, _ ("Window: neighbours at x, y × weights"));
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        g_autofree char *lead = g_strdup_printf ("%+d,%+d", dx, dy);
        double weight = get_weight (self, dx) * get_weight (self, dy);
        HlMix tap = get_neighbour (self, dx, dy);

        add_scaled (&sum, tap, weight);
        if (MAX (ABS (dx), ABS (dy)) <= LISTED_RADIUS)
          hl_explanation_add_term (self->lines, lead, tap.c, weight, WINDOW_DIGITS);
        else
          {
            add_scaled (&rest, tap, weight);
            rest_weight += weight;
          }
      }
  if (rest_weight > 0)
    {
      add_scaled (&rest_mean, rest, 1 / rest_weight);
      hl_explanation_add_term (self->lines, "\u00a0   …", rest_mean.c, rest_weight, WINDOW_DIGITS);
    }
  hl_explanation_add_total (self->lines, "\u00a0   =", sum.c);
  return sum;
}

HlMix
hl_gaussian_explain (const HlPixelQuestion *question, double sigma, HlMixing mixing, GArray *lines)
{
  const Sum self = { question, hl_gaussian_new (sigma), mixing, lines };

  return mixing == HL_MIXING_WINDOW ? add_window (&self) : add_pass (&self);
}

void
hl_gaussian_explain_division (HlMix sum, HlMixing mixing, GArray *lines)
{
  const gboolean wide = mixing == HL_MIXING_WINDOW;
  HlMix straight = { 0 };

  if (sum.c[3] < 0.5 || sum.c[3] >= 254.5)
    return;
  add_scaled (&straight, sum, 255 / sum.c[3]);
  hl_explanation_add_heading (lines, _ ("Those were colour × alpha: divide by alpha"));
  hl_explanation_add_term (lines, wide ? "\u00a0    " : "\u00a0\u00a0", sum.c, 255 / sum.c[3],
                           wide ? WINDOW_DIGITS : PASS_DIGITS);
  hl_explanation_add_total (lines, wide ? "\u00a0   =" : "\u00a0=", straight.c);
}
