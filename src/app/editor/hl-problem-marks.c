/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/editor/hl-problem-marks.h"

#define TEXT_KEY "hl-text"

/* The name is that of a category of marks, and of their words' tag. */
static const struct
{
  const char *name;
  GdkRGBA colour;
} looks[HL_N_SEVERITIES] = {
  [HL_SEVERITY_REMARK] = { "remark", { 0.21f, 0.52f, 0.89f, 1 } },
  [HL_SEVERITY_WARNING] = { "warning", { 0.90f, 0.65f, 0.04f, 1 } },
  [HL_SEVERITY_ERROR] = { "error", { 0.88f, 0.11f, 0.14f, 1 } },
};

static gboolean
on_query_tooltip (GtkTextView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GSList) marks = NULL;
  GtkTextIter at;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, x, y, NULL, &y);
  gtk_text_view_get_line_at_y (view, &at, y, NULL);
  if (by_keyboard)
    gtk_text_buffer_get_iter_at_mark (buffer, &at, gtk_text_buffer_get_insert (buffer));
  marks = gtk_source_buffer_get_source_marks_at_line (GTK_SOURCE_BUFFER (buffer),
                                                      gtk_text_iter_get_line (&at), NULL);
  for (const GSList *link = marks; link != NULL; link = link->next)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "",
                            (const char *) g_object_get_data (link->data, TEXT_KEY));
  gtk_tooltip_set_text (tooltip, text->str);
  return marks != NULL;
}

void
hl_problem_marks_prepare (GtkSourceView *view)
{
  for (HlSeverity severity = 0; severity < HL_N_SEVERITIES; severity++)
    {
      g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();
      GdkRGBA tint = looks[severity].colour;

      tint.alpha = severity == HL_SEVERITY_REMARK ? 0.12f : 0.2f;
      gtk_source_mark_attributes_set_background (attributes, &tint);
      gtk_source_view_set_mark_attributes (view, looks[severity].name, attributes, (int) severity);
    }
  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

static GtkTextTag *
get_tag (GtkTextBuffer *buffer, HlSeverity severity)
{
  GtkTextTag *tag =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), looks[severity].name);

  if (tag != NULL)
    return tag;
  return gtk_text_buffer_create_tag (buffer, looks[severity].name, "underline",
                                     PANGO_UNDERLINE_ERROR, "underline-rgba",
                                     &looks[severity].colour, "weight", PANGO_WEIGHT_BOLD, NULL);
}

static gboolean
ends_word (gunichar character, gpointer data)
{
  return !g_unichar_isalnum (character) && character != '_';
}

/* The text may have changed since it was built, so the column may no longer exist. */
static void
find_word (GtkTextBuffer *buffer, const HlCodeNote *note, GtkTextIter *start, GtkTextIter *end)
{
  gtk_text_buffer_get_iter_at_line (buffer, start, MAX (note->line - 1, 0));
  while (gtk_text_iter_get_line_index (start) < note->column - 1
         && !gtk_text_iter_ends_line (start))
    gtk_text_iter_forward_char (start);
  if (gtk_text_iter_ends_line (start) && !gtk_text_iter_starts_line (start))
    gtk_text_iter_backward_char (start);
  *end = *start;
  gtk_text_iter_forward_find_char (end, ends_word, NULL, NULL);
}

guint
hl_problem_marks_set (GtkSourceBuffer *buffer, const GArray *notes, const char *path)
{
  GtkTextBuffer *text = GTK_TEXT_BUFFER (buffer);
  GtkTextIter start, end;
  guint count = 0;

  gtk_text_buffer_get_bounds (text, &start, &end);
  for (HlSeverity severity = 0; severity < HL_N_SEVERITIES; severity++)
    gtk_text_buffer_remove_tag (text, get_tag (text, severity), &start, &end);
  gtk_source_buffer_remove_source_marks (buffer, &start, &end, NULL);
  for (guint i = 0; i < notes->len; i++)
    {
      const HlCodeNote *note = &g_array_index (notes, HlCodeNote, i);
      GtkSourceMark *mark;

      if (!hl_code_note_is_in (note, path))
        continue;
      find_word (text, note, &start, &end);
      gtk_text_buffer_apply_tag (text, get_tag (text, note->severity), &start, &end);
      mark =
          gtk_source_buffer_create_source_mark (buffer, NULL, looks[note->severity].name, &start);
      g_object_set_data_full (G_OBJECT (mark), TEXT_KEY, g_strdup (note->text), g_free);
      count++;
    }
  return count;
}

void
hl_problem_marks_go_to_next (GtkSourceView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_mark (buffer, &at, gtk_text_buffer_get_insert (buffer));
  if (!gtk_source_buffer_forward_iter_to_source_mark (GTK_SOURCE_BUFFER (buffer), &at, NULL))
    {
      GtkTextIter cursor = at;

      gtk_text_buffer_get_start_iter (buffer, &at);
      if (!gtk_source_buffer_forward_iter_to_source_mark (GTK_SOURCE_BUFFER (buffer), &at, NULL))
        at = cursor;
    }
  gtk_text_buffer_place_cursor (buffer, &at);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (view), gtk_text_buffer_get_insert (buffer));
  gtk_widget_grab_focus (GTK_WIDGET (view));
}
