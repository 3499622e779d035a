/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/hl-explanation.h"

static void
clear_line (gpointer data)
{
  HlLine *line = data;

  g_free (line->text);
  g_free (line->factor);
}

GArray *
hl_explanation_new (const HlPixelQuestion *question)
{
  GArray *lines;

  if (question->step->type->explain == NULL)
    return NULL;
  lines = g_array_new (FALSE, FALSE, sizeof (HlLine));
  g_array_set_clear_func (lines, clear_line);
  question->step->type->explain (question, lines);
  return lines;
}

/* Takes the line's strings. */
static void
add (GArray *lines, HlLine line)
{
  g_array_append_val (lines, line);
}

void
hl_explanation_add_heading (GArray *lines, const char *heading)
{
  add (lines, (HlLine){ HL_LINE_HEADING, g_strdup (heading) });
}

void
hl_explanation_add_term (GArray *lines,
                         const char *lead,
                         const double colour[3],
                         double factor,
                         int digits)
{
  add (lines, (HlLine){ HL_LINE_TERM,
                        g_strdup (lead),
                        TRUE,
                        { colour[0], colour[1], colour[2] },
                        digits > 0 ? g_strdup_printf ("%.*f", digits, factor) : NULL });
}

void
hl_explanation_add_total (GArray *lines, const char *lead, const double colour[3])
{
  add (lines,
       (HlLine){ HL_LINE_TOTAL, g_strdup (lead), TRUE, { colour[0], colour[1], colour[2] } });
}

void
hl_explanation_add_luminance (GArray *lines,
                              const HlPixelValue *pixel,
                              const int weights[3],
                              const char *outcome)
{
  double total = 0;

  for (int i = 0; i < 3; i++)
    {
      add (lines,
           (HlLine){ HL_LINE_TERM, g_strdup_printf ("%s %*.*f × %.3f", i > 0 ? "+" : "\u00a0",
                                                    pixel->is_deep ? 5 : 3,
                                                    hl_pixel_value_count_decimals (pixel, i),
                                                    pixel->levels[i], weights[i] / 1000.0) });
      total += pixel->levels[i] * weights[i];
    }
  add (lines, (HlLine){ HL_LINE_TOTAL,
                        g_strdup_printf ("= %.3f%s%s", total / 1000, outcome != NULL ? " " : "",
                                         outcome != NULL ? outcome : "") });
}
