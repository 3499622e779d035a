/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/inspect/hl-excerpt-view.h"

#include "app/model/hl-code-buffer.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-widgets.h"
#include "steps/hl-excerpt.h"
#include "steps/kernel/source/hl-spans.h"

/* Black on this suits a light or a dark page, which the colours of syntax would not. */
#define HIGHLIGHT "#f9f06b"

struct _HlExcerptView
{
  AdwBin parent_instance;

  GtkTextView *view;
  GtkTextBuffer *buffer; /* the view's */
  char *source;          /* a bundled file's name, or the text of the user's */
  char *name;
  GStrv phrases;
  double text_height;
};

G_DEFINE_FINAL_TYPE (HlExcerptView, hl_excerpt_view, ADW_TYPE_BIN)

/* GTK may drop a request to scroll to a mark while it is still measuring the text. */
static void
scroll_to_cursor (GtkWidget *widget)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  GdkRectangle cursor;

  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)),
                            cursor.y > 0 ? cursor.y + gtk_text_view_get_top_margin (view) : 0);
}

/* Lines are wrapped and measured a few at a time, which moves the kernel away. Newer GTKs also
 * signal a change when the user only scrolls. */
static void
on_text_measured (HlExcerptView *self, GtkAdjustment *position)
{
  const double height = gtk_adjustment_get_upper (position);

  if (height != self->text_height && gtk_widget_get_mapped (GTK_WIDGET (self)))
    hl_after_paint (GTK_WIDGET (self->view), scroll_to_cursor);
  self->text_height = height;
}

static void
mark_phrase (HlExcerptView *self, const char *phrase)
{
  GtkTextTag *rest =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (self->buffer), "rest");
  GtkTextIter start, end;

  gtk_text_buffer_get_start_iter (self->buffer, &end);
  while (*phrase != '\0' && gtk_text_iter_forward_search (&end, phrase, 0, &start, &end, NULL))
    {
      gtk_text_iter_set_line_offset (&start, 0);
      gtk_text_iter_forward_line (&end);
      if (!gtk_text_iter_has_tag (&start, rest))
        gtk_text_buffer_apply_tag_by_name (self->buffer, "highlight", &start, &end);
    }
}

static void
mark_phrases (HlExcerptView *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name (self->buffer, "highlight", &start, &end);
  for (guint i = 0; self->phrases != NULL && self->phrases[i] != NULL; i++)
    mark_phrase (self, self->phrases[i]);
}

/* Lines count from 1. */
static void
show (HlExcerptView *self, const char *text, int first_line, int last_line)
{
  GtkTextIter start, end;

  hl_code_choose_language (GTK_SOURCE_BUFFER (self->buffer), text);
  gtk_text_buffer_set_text (self->buffer, text, -1);
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_apply_tag_by_name (self->buffer, "rest", &start, &end);
  gtk_text_buffer_get_iter_at_line (self->buffer, &start, first_line - 1);
  gtk_text_buffer_get_iter_at_line (self->buffer, &end, last_line);
  gtk_text_buffer_remove_tag_by_name (self->buffer, "rest", &start, &end);
  gtk_text_buffer_place_cursor (self->buffer, &start);
  mark_phrases (self);
  scroll_to_cursor (GTK_WIDGET (self->view));
}

/* Every frame asks again, which must not undo the user's scrolling. */
static gboolean
change_subject (HlExcerptView *self, const char *source, const char *name)
{
  if (g_strcmp0 (source, self->source) == 0 && g_strcmp0 (name, self->name) == 0)
    return FALSE;
  g_free (self->source);
  g_free (self->name);
  self->source = g_strdup (source);
  self->name = g_strdup (name);
  return TRUE;
}

void
hl_excerpt_view_show_function (HlExcerptView *self, const char *file, const char *name)
{
  g_autofree char *text = NULL;
  int n_lines = 0;

  if (!change_subject (self, file, name))
    return;
  if (file != NULL)
    text = hl_excerpt_new (file, name, &n_lines);
  gtk_source_view_set_show_line_numbers (GTK_SOURCE_VIEW (self->view), FALSE);
  show (self, text != NULL ? text : "", 1, n_lines);
}

void
hl_excerpt_view_show_kernel (HlExcerptView *self, const char *text, const char *kernel)
{
  g_autofree char *valid = NULL;
  g_autoptr (GArray) spans = NULL;
  HlKernelSpan span = { .first_line = 1, .last_line = G_MAXINT };

  if (!change_subject (self, text, kernel))
    return;
  valid = g_utf8_make_valid (text, -1);
  spans = hl_spans_find_kernels (valid);
  for (guint i = 0; i < spans->len; i++)
    if (g_str_equal (g_array_index (spans, HlKernelSpan, i).kernel, kernel))
      span = g_array_index (spans, HlKernelSpan, i);
  gtk_source_view_set_show_line_numbers (GTK_SOURCE_VIEW (self->view), TRUE);
  show (self, valid, span.first_line, span.last_line);
}

void
hl_excerpt_view_highlight (HlExcerptView *self, const char *const *phrases)
{
  g_strfreev (self->phrases);
  self->phrases = g_strdupv ((GStrv) phrases);
  mark_phrases (self);
}

void
hl_excerpt_view_set_label (HlExcerptView *self, const char *label)
{
  hl_widget_set_accessible_label (GTK_WIDGET (self->view), label);
}

static gboolean
hl_excerpt_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_EXCERPT_VIEW (widget)->view));
}

static void
hl_excerpt_view_finalize (GObject *object)
{
  HlExcerptView *self = HL_EXCERPT_VIEW (object);

  g_free (self->source);
  g_free (self->name);
  g_strfreev (self->phrases);
  G_OBJECT_CLASS (hl_excerpt_view_parent_class)->finalize (object);
}

static void
hl_excerpt_view_class_init (HlExcerptViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_excerpt_view_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = hl_excerpt_view_grab_focus;
}

static void
hl_excerpt_view_init (HlExcerptView *self)
{
  g_autoptr (GtkSourceBuffer) buffer = hl_code_buffer_new ();
  HlCodeView *code = g_object_new (HL_TYPE_CODE_VIEW, NULL);

  self->view = GTK_TEXT_VIEW (hl_code_view_get_text (code));
  self->buffer = GTK_TEXT_BUFFER (buffer);
  gtk_source_buffer_set_highlight_matching_brackets (buffer, FALSE);
  gtk_text_buffer_create_tag (self->buffer, "rest", "foreground", "gray50", "weight",
                              PANGO_WEIGHT_NORMAL, NULL);
  gtk_text_buffer_create_tag (self->buffer, "highlight", "paragraph-background", HIGHLIGHT,
                              "foreground", "black", NULL);
  gtk_text_view_set_buffer (self->view, self->buffer);
  gtk_text_view_set_editable (self->view, FALSE);
  gtk_text_view_set_accepts_tab (self->view, FALSE);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_text_measured), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (code));
}
