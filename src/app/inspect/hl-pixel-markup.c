/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/inspect/hl-pixel-markup.h"

#include "engine/hl-stage-list.h"

#include <math.h>

char *
hl_pixel_markup_swatch (double red, double green, double blue)
{
  return g_strdup_printf ("<span background='#%02x%02x%02x' bgalpha='100%%'>\u00a0\u00a0</span>",
                          (guint) lround (CLAMP (red, 0, 255)),
                          (guint) lround (CLAMP (green, 0, 255)),
                          (guint) lround (CLAMP (blue, 0, 255)));
}

/* Later steps have moved the pixel, so the sum says whose it is. */
static char *
mark_up_title (const HlTrace *trace)
{
  const HlStageId result =
      hl_recipe_resolve (trace->recipe, (HlStageId){ trace->explained, G_MAXUINT });
  const HlReading *input = hl_trace_get_input (trace);
  g_autofree char *title = hl_stage_list_get_title (trace->recipe, result);

  return g_markup_printf_escaped ("<span alpha='70%%'>%s (%d, %d)</span>", title, input->x,
                                  input->y);
}

static void
append_line (GString *markup, const HlLine *line)
{
  g_autofree char *text = g_markup_escape_text (line->text, -1);
  const double *c = line->colour;

  if (markup->len > 0)
    g_string_append (markup, "<tt>\n</tt>");
  g_string_append (markup, line->kind != HL_LINE_TERM ? "<b>" : "");
  g_string_append (markup, line->kind != HL_LINE_HEADING ? "<tt>" : "");
  g_string_append (markup, text);
  if (line->has_colour)
    {
      g_autofree char *swatch = hl_pixel_markup_swatch (c[0], c[1], c[2]);

      g_string_append_printf (markup, " %s %5.1f %5.1f %5.1f", swatch, c[0], c[1], c[2]);
    }
  if (line->factor != NULL)
    g_string_append_printf (markup, " × %s", line->factor);
  g_string_append (markup, line->kind != HL_LINE_HEADING ? "</tt>" : "");
  g_string_append (markup, line->kind != HL_LINE_TERM ? "</b>" : "");
}

char *
hl_pixel_markup_explain (const HlTrace *trace)
{
  g_autoptr (GArray) lines = hl_trace_explain (trace);
  g_autofree char *title = NULL;
  GString *markup;

  if (lines == NULL)
    return NULL;
  if (trace->explained != trace->shown.step)
    title = mark_up_title (trace);
  markup = g_string_new (title);
  for (guint i = 0; i < lines->len; i++)
    {
      const HlLine *line = &g_array_index (lines, HlLine, i);

      if (i > 0 && line->kind == HL_LINE_HEADING)
        g_string_append (markup, "<tt>\n</tt>");
      append_line (markup, line);
    }
  return g_string_free (markup, FALSE);
}
