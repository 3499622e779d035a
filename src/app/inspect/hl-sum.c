/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-sum.h"

#include "engine/hl-stage-list.h"
#include "steps/course/hl-gaussian.h"

#include <glib/gi18n.h>
#include <math.h>

#define OPENING "<tt>"
#define LISTED_RADIUS 3 /* taps further out share a line */

static const int bt601_weights[] = { 299, 587, 114 };
static const int luminosity_weights[] = { 210, 710, 70 };

/* Colour × alpha, then alpha; all from 0 to 255. */
typedef struct
{
  double c[4];
} Value;

typedef struct
{
  const HlTrace *trace;
  const HlStep *step;
  HlGaussian gaussian;
  gboolean in_window; /* all taps at once, and not in two passes */
  int x, y;
  GString *text;
} Sum;

typedef Value (*TapFunc) (const Sum *self, int offset);

static void
add_scaled (Value *sum, Value value, double factor)
{
  for (int i = 0; i < 4; i++)
    sum->c[i] += factor * value.c[i];
}

/* Edges repeat the border pixel. */
static Value
get_neighbour (const Sum *self, int dx, int dy)
{
  HlRect window = self->trace->window;
  const guint8 *p =
      hl_image_pixel (self->trace->neighbours, CLAMP (self->x + dx - window.x, 0, window.width - 1),
                      CLAMP (self->y + dy - window.y, 0, window.height - 1));
  double alpha = p[3] / 255.0;

  return (Value){ { p[0] * alpha, p[1] * alpha, p[2] * alpha, p[3] } };
}

static double
get_weight (const Sum *self, int offset)
{
  return self->gaussian.weights[self->gaussian.radius + offset];
}

static Value
tap_across (const Sum *self, int offset)
{
  return get_neighbour (self, offset, 0);
}

static Value
tap_down (const Sum *self, int offset)
{
  Value sum = { 0 };

  for (int dx = -self->gaussian.radius; dx <= self->gaussian.radius; dx++)
    add_scaled (&sum, get_neighbour (self, dx, offset), get_weight (self, dx));
  return sum;
}

char *
hl_sum_swatch (double red, double green, double blue)
{
  return g_strdup_printf ("<span background='#%02x%02x%02x' bgalpha='100%%'>\u00a0\u00a0</span>",
                          (guint) lround (CLAMP (red, 0, 255)),
                          (guint) lround (CLAMP (green, 0, 255)),
                          (guint) lround (CLAMP (blue, 0, 255)));
}

static void
append_heading (Sum *self, const char *heading)
{
  g_autofree char *markup = g_markup_printf_escaped (
      "%s</tt><b>%s</b><tt>\n", self->text->len > strlen (OPENING) ? "\n" : "", heading);

  g_string_append (self->text, markup);
}

/* A @factor of NAN is left out. */
static void
append_line (Sum *self, const char *lead, Value value, double factor)
{
  g_autofree char *swatch = hl_sum_swatch (value.c[0], value.c[1], value.c[2]);

  g_string_append_printf (self->text, "%s %s %5.1f %5.1f %5.1f", lead, swatch, value.c[0],
                          value.c[1], value.c[2]);
  if (!isnan (factor))
    g_string_append_printf (self->text, " × %.*f", self->in_window ? 5 : 4, factor);
  g_string_append_c (self->text, '\n');
}

static void
append_total (Sum *self, Value value)
{
  g_string_append (self->text, "<b>");
  append_line (self, self->in_window ? "\u00a0   =" : "\u00a0=", value, NAN);
  g_string_insert (self->text, (gssize) self->text->len - 1, "</b>");
}

/* One line for the taps from @first to @last: their weighted mean, and their weight. */
static void
append_taps (Sum *self, TapFunc tap, int first, int last, Value *sum)
{
  g_autofree char *lead = first == last ? g_strdup_printf (first != 0 ? "%+d" : "\u00a0%d", first)
                                        : g_strdup ("\u00a0…");
  Value mean = { 0 };
  double weight = 0;

  for (int offset = first; offset <= last; offset++)
    weight += get_weight (self, offset);
  for (int offset = first; offset <= last && weight > 0; offset++)
    add_scaled (&mean, tap (self, offset), get_weight (self, offset) / weight);
  append_line (self, lead, mean, weight);
  add_scaled (sum, mean, weight);
}

static Value
append_pass (Sum *self, const char *heading, TapFunc tap)
{
  int radius = self->gaussian.radius;
  int listed = MIN (radius, LISTED_RADIUS);
  Value sum = { 0 };

  append_heading (self, heading);
  if (radius > listed)
    append_taps (self, tap, -radius, -listed - 1, &sum);
  for (int offset = -listed; offset <= listed; offset++)
    append_taps (self, tap, offset, offset, &sum);
  if (radius > listed)
    append_taps (self, tap, listed + 1, radius, &sum);
  append_total (self, sum);
  return sum;
}

static Value
append_across (Sum *self)
{
  return append_pass (self, _ ("Across: neighbours × weights"), tap_across);
}

static Value
append_down (Sum *self)
{
  return append_pass (self, _ ("Down: the rows’ sums × weights"), tap_down);
}

static Value
append_window (Sum *self)
{
  int radius = self->gaussian.radius;
  Value sum = { 0 }, rest = { 0 }, rest_mean = { 0 };
  double rest_weight = 0;

  append_heading (self, _ ("Window: neighbours at x, y × weights"));
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        g_autofree char *lead = g_strdup_printf ("%+d,%+d", dx, dy);
        double weight = get_weight (self, dx) * get_weight (self, dy);
        Value tap = get_neighbour (self, dx, dy);

        add_scaled (&sum, tap, weight);
        if (MAX (ABS (dx), ABS (dy)) <= LISTED_RADIUS)
          append_line (self, lead, tap, weight);
        else
          {
            add_scaled (&rest, tap, weight);
            rest_weight += weight;
          }
      }
  if (rest_weight > 0)
    {
      add_scaled (&rest_mean, rest, 1 / rest_weight);
      append_line (self, "\u00a0   …", rest_mean, rest_weight);
    }
  append_total (self, sum);
  return sum;
}

/* The name of what the step's parameter @name is set to; NULL if it has no such parameter. */
static const char *
get_choice (const HlStep *step, const char *name)
{
  int index = hl_step_find_param (step, name);

  if (index < 0 || hl_step_get_code (step) != NULL)
    return NULL;
  return step->type->params[index].choices[(int) hl_step_get_number (step, index)].name;
}

static double
get_value (const Sum *self, const char *name, double fallback)
{
  int index = hl_step_find_param (self->step, name);

  return index >= 0 ? hl_step_get_number (self->step, index) : fallback;
}

/* The weights are in thousandths. The total's line is left open, in bold. */
static int
append_weighted (Sum *self, const guint8 *rgba, const int weights[3])
{
  int total = 0;

  for (int i = 0; i < 3; i++)
    {
      g_string_append_printf (self->text, "%s %3d × %.3f\n", i > 0 ? "+" : "\u00a0", rgba[i],
                              weights[i] / 1000.0);
      total += rgba[i] * weights[i];
    }
  g_string_append_printf (self->text, "<b>= %.3f", total / 1000.0);
  return total;
}

static void
append_threshold (Sum *self, const guint8 *rgba)
{
  double threshold = get_value (self, "threshold", 0);
  gboolean passes = hl_pixel_get_luminance (rgba) > 1000 * threshold;

  append_heading (self, passes ? _ ("Luminance above the threshold: kept")
                               : _ ("Luminance not above the threshold: black"));
  append_weighted (self, rgba, bt601_weights);
  g_string_append_printf (self->text, " %s %.0f</b>\n", passes ? "&gt;" : "≤", threshold);
}

static void
append_grey (Sum *self, const guint8 *rgba)
{
  gboolean bt601 = g_str_equal (get_choice (self->step, "weights"), "bt601");
  int total;

  append_heading (self, bt601 ? _ ("Red, green and blue × weights, rounded")
                              : _ ("Red, green and blue × weights, rounded down"));
  total = append_weighted (self, rgba, bt601 ? bt601_weights : luminosity_weights);
  g_string_append_printf (self->text, " → %d</b>\n", (total + (bt601 ? 500 : 0)) / 1000);
}

static void
append_addition (Sum *self, const guint8 *rgba, Value glow)
{
  Value sum = { { rgba[0], rgba[1], rgba[2] } };
  double intensity = get_value (self, "intensity", 1);

  append_heading (self, _ ("Source + glow × intensity, up to 255"));
  append_line (self, "\u00a0\u00a0", sum, NAN);
  append_line (self, "\u00a0+", glow, intensity);
  for (int i = 0; i < 3; i++)
    sum.c[i] = MIN (sum.c[i] + intensity * glow.c[i], 255);
  append_total (self, sum);
}

static void
append_division (Sum *self, Value sum)
{
  Value straight = { 0 };

  if (sum.c[3] < 0.5 || sum.c[3] >= 254.5)
    return;
  add_scaled (&straight, sum, 255 / sum.c[3]);
  append_heading (self, _ ("Those were colour × alpha: divide by alpha"));
  append_line (self, self->in_window ? "\u00a0    " : "\u00a0\u00a0", sum, 255 / sum.c[3]);
  append_total (self, straight);
}

static gboolean
shows (const Sum *self, const char *stage)
{
  return self->trace->shown.step == self->trace->explained
         && g_str_equal (hl_step_get_stage (self->step, self->trace->shown.stage)->name, stage);
}

/* Only the textbook path has the window kernels. */
static gboolean
ran_in_window (const HlTrace *trace, const HlStep *step)
{
  const char *method = get_choice (step, "method");

  return trace->path == HL_PATH_TEXTBOOK && method != NULL && g_str_has_prefix (method, "window");
}

/* Later steps have moved the pixel, so the sum says whose it is. */
static void
append_step_title (Sum *self)
{
  g_autofree char *title = hl_stage_list_get_title (
      self->trace->recipe, hl_trace_get_step_reading (self->trace, "result")->id);
  g_autofree char *markup = g_markup_printf_escaped (
      "</tt><span alpha='70%%'>%s (%d, %d)</span><tt>", title, self->x, self->y);

  g_string_append (self->text, markup);
}

char *
hl_sum_explain (const HlTrace *trace)
{
  const HlReading *input = hl_trace_get_step_reading (trace, NULL);
  const HlStep *step = hl_recipe_get (trace->recipe, (guint) trace->explained);
  gboolean grey = g_str_equal (step->type->name, "grey");
  Sum self = {
    .trace = trace,
    .step = step,
    .in_window = ran_in_window (trace, step),
    .x = input->x,
    .y = input->y,
  };

  if (step->type->get_sigma != NULL)
    self.gaussian = hl_gaussian_new (step->type->get_sigma (step));
  else if (!grey)
    return NULL;

  self.text = g_string_new (OPENING);
  if (trace->explained != trace->shown.step)
    append_step_title (&self);
  if (grey)
    append_grey (&self, input->rgba);
  else if (shows (&self, "bright"))
    append_threshold (&self, input->rgba);
  else if (shows (&self, "horizontal"))
    append_across (&self);
  else if (shows (&self, "vertical"))
    append_down (&self);
  else if (hl_trace_get_step_reading (trace, "vertical") != NULL)
    append_addition (&self, input->rgba, append_down (&self));
  else if (self.in_window)
    append_division (&self, append_window (&self));
  else
    {
      append_across (&self);
      append_division (&self, append_down (&self));
    }
  g_string_truncate (self.text, self.text->len - 1);
  return g_string_free (g_string_append (self.text, "</tt>"), FALSE);
}
