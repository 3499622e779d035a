/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/editor/hl-problem-marks.h"

#include "steps/kernel/hl-problems.h"

#define CATEGORY "problem" /* of the marks; their tag has the same name */

void
hl_problem_marks_prepare (GtkSourceView *view)
{
  g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();

  gtk_source_mark_attributes_set_background (attributes, &(GdkRGBA){ 0.88f, 0.11f, 0.14f, 0.2f });
  gtk_source_view_set_mark_attributes (view, CATEGORY, attributes, 0);
}

static GtkTextTag *
get_tag (GtkTextBuffer *buffer)
{
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), CATEGORY);

  if (tag != NULL)
    return tag;
  return gtk_text_buffer_create_tag (buffer, CATEGORY, "underline", PANGO_UNDERLINE_ERROR,
                                     "underline-rgba", &(GdkRGBA){ 0.88f, 0.11f, 0.14f, 1 },
                                     "weight", PANGO_WEIGHT_BOLD, NULL);
}

static gboolean
ends_word (gunichar character, gpointer data)
{
  return !g_unichar_isalnum (character) && character != '_';
}

/* The text may have changed since it was built, so the column may no longer exist. */
static void
find_word (GtkTextBuffer *buffer, const HlProblem *problem, GtkTextIter *start, GtkTextIter *end)
{
  gtk_text_buffer_get_iter_at_line (buffer, start, MAX (problem->line - 1, 0));
  while (gtk_text_iter_get_line_index (start) < problem->column - 1
         && !gtk_text_iter_ends_line (start))
    gtk_text_iter_forward_char (start);
  if (gtk_text_iter_ends_line (start) && !gtk_text_iter_starts_line (start))
    gtk_text_iter_backward_char (start);
  *end = *start;
  gtk_text_iter_forward_find_char (end, ends_word, NULL, NULL);
}

void
hl_problem_marks_set (GtkSourceBuffer *buffer, const GArray *problems)
{
  GtkTextBuffer *text = GTK_TEXT_BUFFER (buffer);
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (text, &start, &end);
  gtk_text_buffer_remove_tag (text, get_tag (text), &start, &end);
  gtk_source_buffer_remove_source_marks (buffer, &start, &end, CATEGORY);
  for (guint i = 0; i < problems->len; i++)
    {
      find_word (text, &g_array_index (problems, HlProblem, i), &start, &end);
      gtk_text_buffer_apply_tag (text, get_tag (text), &start, &end);
      gtk_source_buffer_create_source_mark (buffer, NULL, CATEGORY, &start);
    }
}

void
hl_problem_marks_go_to_next (GtkSourceView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_mark (buffer, &at, gtk_text_buffer_get_insert (buffer));
  if (!gtk_source_buffer_forward_iter_to_source_mark (GTK_SOURCE_BUFFER (buffer), &at, CATEGORY))
    {
      GtkTextIter cursor = at;

      gtk_text_buffer_get_start_iter (buffer, &at);
      if (!gtk_source_buffer_forward_iter_to_source_mark (GTK_SOURCE_BUFFER (buffer), &at,
                                                          CATEGORY))
        at = cursor;
    }
  gtk_text_buffer_place_cursor (buffer, &at);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (view), gtk_text_buffer_get_insert (buffer));
  gtk_widget_grab_focus (GTK_WIDGET (view));
}
