/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-launch-code.h"

#include "app/editor/hl-problem-marks.h"
#include "app/model/hl-code-buffer.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-widgets.h"
#include "cl/hl-program.h"

#include <glib/gi18n.h>

struct _HlLaunchCode
{
  AdwBin parent_instance;

  GtkSourceView *view;
  GtkTextBuffer *buffer; /* the view's */

  HlSpotlight *spotlight;
  HlExaminer *examiner;
  char *path, *text;
  guint serial; /* of the state whose findings are marked */
  int line;     /* that the state last pointed at */
  gboolean is_following;
  double text_height;
};

G_DEFINE_FINAL_TYPE (HlLaunchCode, hl_launch_code, ADW_TYPE_BIN)

static void
show_code (HlLaunchCode *self, const HlExaminedLaunch *launch)
{
  const HlStep *step = hl_examiner_get_step (self->examiner);
  const HlStepFile *code = step != NULL ? hl_step_get_code (step) : NULL;
  const char *program = launch != NULL ? launch->program : NULL;
  g_autoptr (GArray) notes = hl_code_notes_new ();
  g_autofree char *text = code != NULL      ? g_utf8_make_valid (code->text, -1)
                          : program != NULL ? hl_program_get_source (program)
                                            : g_strdup ("");
  GtkTextIter start;

  g_free (self->path);
  self->path = g_strdup (code != NULL ? code->path : program != NULL ? program : "");
  if (g_strcmp0 (text, self->text) != 0)
    {
      hl_code_choose_language (GTK_SOURCE_BUFFER (self->buffer), text);
      gtk_text_buffer_set_text (self->buffer, text, -1);
      gtk_text_buffer_get_start_iter (self->buffer, &start);
      gtk_text_buffer_place_cursor (self->buffer, &start);
      g_free (self->text);
      self->text = g_steal_pointer (&text);
      self->line = 0;
    }
  hl_examiner_add_notes (self->examiner, notes);
  hl_problem_marks_set (GTK_SOURCE_BUFFER (self->buffer), notes, self->path);
}

static int
find_line (HlLaunchCode *self, const HlSpotlightState *state)
{
  const HlExamination *examination = hl_examiner_get_examination (self->examiner);
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);

  if (finding == NULL && examination != NULL && examination->findings->len > 0)
    finding = examination->findings->pdata[0];
  if (state->mode == HL_SHOW_FINDINGS && finding != NULL)
    return hl_code_note_is_in (&(HlCodeNote){ finding->place.file }, self->path)
               ? finding->place.line
               : 0;
  if (state->footprint == NULL)
    return 0;
  return state->mode == HL_SHOW_WARP ? state->access->line
                                     : hl_footprint_get_touch (state->footprint, 0)->line;
}

/* GTK may drop a request to scroll to a mark while it is still measuring the text. */
static void
show_cursor (GtkWidget *view)
{
  GtkAdjustment *position = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  GdkRectangle cursor;

  gtk_text_view_get_cursor_locations (GTK_TEXT_VIEW (view), NULL, &cursor, NULL);
  gtk_adjustment_set_value (position, cursor.y - gtk_adjustment_get_page_size (position) / 4);
}

/* Lines are wrapped and measured a few at a time, which moves the cursor's away. */
static void
on_text_measured (HlLaunchCode *self, GtkAdjustment *position)
{
  if (gtk_adjustment_get_upper (position) != self->text_height
      && gtk_widget_get_mapped (GTK_WIDGET (self)))
    hl_after_paint (GTK_WIDGET (self->view), show_cursor);
  self->text_height = gtk_adjustment_get_upper (position);
}

static void
update (HlLaunchCode *self)
{
  const HlSpotlightState *state = hl_spotlight_get_state (self->spotlight);
  GtkTextIter at;
  int line;

  if (!state->is_open)
    return;
  self->is_following = TRUE;
  if (self->path == NULL || state->launch == NULL || self->serial != state->serial)
    show_code (self, state->launch);
  self->serial = state->serial;
  line = find_line (self, state);
  gtk_source_view_set_highlight_current_line (self->view, line > 0);
  if (line > 0 && line != self->line
      && line != hl_code_get_cursor_line (GTK_SOURCE_BUFFER (self->buffer)))
    {
      gtk_text_buffer_get_iter_at_line (self->buffer, &at, line - 1);
      gtk_text_buffer_place_cursor (self->buffer, &at);
      hl_after_paint (GTK_WIDGET (self->view), show_cursor);
    }
  self->line = line;
  self->is_following = FALSE;
}

static void
on_cursor_moved (HlLaunchCode *self)
{
  const HlSpotlightState *state = hl_spotlight_get_state (self->spotlight);
  g_autofree char *name = NULL;
  const int line = hl_code_get_cursor_line (GTK_SOURCE_BUFFER (self->buffer));
  const HlFinding *finding;

  if (self->is_following || self->path == NULL)
    return;
  name = g_filename_display_basename (self->path);
  finding = hl_examiner_find_on_line (self->examiner, name, line);
  if (state->mode == HL_SHOW_WARP && state->footprint != NULL)
    for (guint i = 0; i < state->footprint->accesses->len; i++)
      if (hl_footprint_get_touch (state->footprint, i)->line == line)
        {
          hl_spotlight_set_access (self->spotlight, i);
          return;
        }
  hl_examiner_choose_finding (self->examiner, finding);
  if (finding != NULL)
    hl_spotlight_set_mode (self->spotlight, HL_SHOW_FINDINGS);
}

static void
hl_launch_code_finalize (GObject *object)
{
  g_free (HL_LAUNCH_CODE (object)->path);
  g_free (HL_LAUNCH_CODE (object)->text);

  G_OBJECT_CLASS (hl_launch_code_parent_class)->finalize (object);
}

static void
hl_launch_code_class_init (HlLaunchCodeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_launch_code_finalize;
}

static void
hl_launch_code_init (HlLaunchCode *self)
{
  g_autoptr (GtkSourceBuffer) buffer = hl_code_buffer_new ();
  HlCodeView *code = g_object_new (HL_TYPE_CODE_VIEW, NULL);

  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (code));
  self->view = hl_code_view_get_text (code);
  self->buffer = GTK_TEXT_BUFFER (buffer);
  gtk_source_buffer_set_highlight_matching_brackets (buffer, FALSE);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self->view), self->buffer);
  gtk_text_view_set_editable (GTK_TEXT_VIEW (self->view), FALSE);
  hl_widget_set_accessible_label (GTK_WIDGET (self->view), _ ("Examined code"));
  hl_problem_marks_prepare (self->view);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_text_measured), self, G_CONNECT_SWAPPED);
}

void
hl_launch_code_follow (HlLaunchCode *self, HlSpotlight *spotlight, HlExaminer *examiner)
{
  self->spotlight = spotlight;
  self->examiner = examiner;
  g_signal_connect_object (spotlight, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "notify::cursor-position", G_CALLBACK (on_cursor_moved),
                           self, G_CONNECT_SWAPPED);
}
