/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-editor.h"

#include "app/editor/hl-problem-marks.h"
#include "app/editor/hl-starter-list.h"
#include "app/editor/hl-translation.h"
#include "app/model/hl-code-buffer.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define SIDE_BY_SIDE_WIDTH 800

struct _HlEditor
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *name, *status, *finding;
  GtkWidget *save, *outdated_bar, *status_bar, *to_problem, *translation_pane;
  GtkToggleButton *translate;
  GtkOrientable *panes;
  HlCodeView *code, *translation;
  GtkSourceView *view; /* the code's */

  HlPreview *preview;
  HlKernels *kernels;
  HlExaminer *examiner;
  HlKernelFile *file; /* the one that is shown */
  GArray *marked;     /* the HlCodeNotes that are marked in the view's buffer */
};

G_DEFINE_FINAL_TYPE (HlEditor, hl_editor, ADW_TYPE_BIN)

static GtkSourceBuffer *
get_buffer (HlEditor *self)
{
  return GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view)));
}

static const HlRecipe *
get_recipe (HlEditor *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

static gboolean
runs_file (HlEditor *self, int step)
{
  const HlStepFile *code = step >= 0 && (guint) step < hl_recipe_get_length (get_recipe (self))
                               ? hl_step_get_code (hl_recipe_get (get_recipe (self), (guint) step))
                               : NULL;

  return code != NULL && g_str_equal (code->path, hl_kernel_file_get_path (self->file));
}

static char *
describe_run (HlEditor *self)
{
  const HlRecipe *recipe = get_recipe (self);
  const HlReport *report = hl_preview_get_report (self->preview);
  int step = hl_kernels_find_step (self->kernels);

  if (step < 0 || !hl_recipe_get (recipe, (guint) step)->enabled)
    return g_strdup (_ ("Not running: its step is switched off"));
  if (hl_kernels_is_undone (self->kernels))
    return g_strdup (_ ("Undone: an earlier version runs until you redo or edit"));
  if (!hl_preview_is_settled (self->preview))
    return g_strdup (_ ("Running…"));
  for (guint i = 0; report != NULL && i < report->timings->len; i++)
    if (g_array_index (report->timings, HlTiming, i).step == step
        && g_strcmp0 (g_array_index (report->timings, HlTiming, i).stage, HL_CONVERSION) != 0)
      {
        g_autofree char *time = hl_quantity_ms (g_array_index (report->timings, HlTiming, i).ms);

        /* Translators: %s is a time such as “3.1 ms”. */
        return g_strdup_printf (_ ("Ran in %s"), time);
      }
  return g_strdup (_ ("Not running: the canvas shows an earlier stage"));
}

/* A finding's line is that of the text in the step. */
static gboolean
shows_examined_text (HlEditor *self)
{
  return hl_kernels_get_problem (self->kernels) == NULL && !hl_kernels_is_undone (self->kernels);
}

/* All that there is to say about the file. Another step may be the one that has failed. */
static GArray *
gather_notes (HlEditor *self)
{
  const GError *problem = hl_kernels_get_problem (self->kernels);
  const GError *error = hl_preview_get_error (self->preview);
  const HlReport *report = hl_preview_get_report (self->preview);
  GArray *notes = hl_code_notes_new ();

  if (problem != NULL)
    hl_code_notes_add_errors (notes, problem->message);
  else if (runs_file (self, hl_preview_get_failed_step (self->preview)))
    hl_code_notes_add_errors (notes, error->message);
  else if (error == NULL && report != NULL)
    for (guint i = 0; i < report->notes->len; i++)
      if (runs_file (self, ((const HlNotes *) report->notes->pdata[i])->step))
        hl_code_notes_add_remarks (notes, report->notes->pdata[i]);
  if (shows_examined_text (self))
    hl_examiner_add_notes (self->examiner, notes);
  return notes;
}

/* The chosen finding or else the first, and then what was not observed. */
static char *
describe_examination (HlEditor *self)
{
  const HlExamination *examination = hl_examiner_get_examination (self->examiner);
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);
  g_autofree char *text = NULL;
  const char *gap;

  if (examination == NULL || examination->launches->len == 0 || !shows_examined_text (self))
    return NULL;
  gap = ((const HlExaminedLaunch *) examination->launches->pdata[0])->gap;
  if (examination->findings->len == 0)
    return g_strdup (gap);
  if (finding == NULL)
    finding = examination->findings->pdata[0];
  text = hl_code_note_describe (
      &(HlCodeNote){ finding->place.file, finding->place.line, .text = finding->message },
      hl_kernel_file_get_path (self->file));
  return g_strjoin ("\n", text, gap, NULL);
}

static void
show_finding (HlEditor *self)
{
  g_autofree char *bytes = describe_examination (self);
  g_autofree char *text = bytes != NULL ? g_utf8_make_valid (bytes, -1) : NULL;

  hl_label_show_text (self->finding, text);
}

static void
on_cursor_moved (HlEditor *self)
{
  g_autofree char *name = g_filename_display_basename (hl_kernel_file_get_path (self->file));
  const HlFinding *chosen = hl_examiner_get_finding (self->examiner);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && shows_examined_text (self)
      && (chosen == NULL || chosen->place.line != hl_code_get_cursor_line (get_buffer (self))))
    hl_examiner_choose_finding (
        self->examiner, hl_examiner_find_on_line (self->examiner, name,
                                                  hl_code_get_cursor_line (get_buffer (self))));
}

static void
on_finding_chosen (HlEditor *self)
{
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (get_buffer (self));
  GtkTextIter at;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->file == NULL)
    return;
  show_finding (self);
  if (finding == NULL || finding->place.line == hl_code_get_cursor_line (get_buffer (self))
      || !hl_code_note_is_in (&(HlCodeNote){ finding->place.file },
                              hl_kernel_file_get_path (self->file)))
    return;
  gtk_text_buffer_get_iter_at_line (buffer, &at, finding->place.line - 1);
  gtk_text_buffer_place_cursor (buffer, &at);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (self->view),
                                      gtk_text_buffer_get_insert (buffer));
}

/* Later errors often follow from the first. They are marked, and listed in the tooltip. */
static void
show_status (HlEditor *self)
{
  const GError *problem = hl_kernels_get_problem (self->kernels);
  const GError *error = problem != NULL ? problem : hl_preview_get_error (self->preview);
  const char *path = hl_kernel_file_get_path (self->file);
  g_autoptr (GArray) notes = gather_notes (self);
  g_autofree char *text = error == NULL ? describe_run (self)
                          : notes->len > 0
                              ? hl_code_note_describe (&g_array_index (notes, HlCodeNote, 0), path)
                              : g_strdup (error->message);

  gtk_label_set_text (self->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), error != NULL ? error->message : NULL);
  hl_widget_set_css_class (self->status_bar, "error", error != NULL);
  if (self->marked != NULL && hl_code_notes_equal (notes, self->marked))
    return;
  gtk_widget_set_visible (self->to_problem,
                          hl_problem_marks_set (get_buffer (self), notes, path) > 0);
  g_clear_pointer (&self->marked, g_array_unref);
  self->marked = g_steal_pointer (&notes);
}

static void
show_translation (HlEditor *self)
{
  const char *path = hl_kernel_file_get_path (self->file);
  const gboolean exists = hl_translation_exists (get_recipe (self), path);
  const gboolean is_shown = exists && gtk_toggle_button_get_active (self->translate);

  gtk_widget_set_visible (GTK_WIDGET (self->translate), exists);
  if (is_shown && !gtk_widget_get_visible (self->translation_pane))
    gtk_orientable_set_orientation (self->panes,
                                    gtk_widget_get_width (GTK_WIDGET (self)) >= SIDE_BY_SIDE_WIDTH
                                        ? GTK_ORIENTATION_HORIZONTAL
                                        : GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_visible (self->translation_pane, is_shown);
  if (is_shown)
    hl_translation_show (self->translation, get_recipe (self), path);
}

static void
show_cursor (GtkWidget *view)
{
  GtkTextView *text = GTK_TEXT_VIEW (view);

  gtk_text_view_scroll_to_mark (text, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (text)),
                                0, TRUE, 0, 0.15);
}

static void
show_file (HlEditor *self, HlKernelFile *file)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  g_signal_handlers_disconnect_by_func (get_buffer (self), on_cursor_moved, self);
  g_set_object (&self->file, file);
  g_clear_pointer (&self->marked, g_array_unref);
  gtk_stack_set_visible_child_name (self->stack, file != NULL ? "code" : "start");
  if (file != NULL)
    {
      gtk_text_view_set_buffer (GTK_TEXT_VIEW (self->view),
                                GTK_TEXT_BUFFER (hl_kernel_file_get_buffer (file)));
      g_signal_connect_object (get_buffer (self), "notify::cursor-position",
                               G_CALLBACK (on_cursor_moved), self, G_CONNECT_SWAPPED);
      hl_after_paint (GTK_WIDGET (self->view), show_cursor);
    }
  /* A step that is removed in the sidebar should not take the focus from there. */
  if (file != NULL || (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))))
    hl_focus_firmly (GTK_WIDGET (self));
}

static void
update (HlEditor *self)
{
  HlKernelFile *file = hl_kernels_get_current (self->kernels);
  g_autofree char *name = NULL;
  g_autofree char *path = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (file != self->file)
    show_file (self, file);
  hl_examiner_set_step (self->examiner, self, hl_kernels_find_step (self->kernels));
  if (file == NULL)
    return;

  name = g_filename_display_basename (hl_kernel_file_get_path (file));
  path = g_filename_display_name (hl_kernel_file_get_path (file));
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), path);
  gtk_widget_set_visible (self->save, hl_kernel_file_is_unsaved (file));
  gtk_widget_set_visible (self->outdated_bar, hl_kernel_file_is_outdated (file));
  show_status (self);
  show_finding (self);
  show_translation (self);
}

static void
stop_examining (HlEditor *self)
{
  hl_examiner_set_step (self->examiner, self, -1);
}

/* Without a file, Ctrl+S is passed on and saves the picture. */
static gboolean
on_save_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  HlKernelFile *file = hl_kernels_get_current (HL_EDITOR (widget)->kernels);

  return file != NULL && gtk_widget_activate_action (widget, "win.save-kernel", NULL);
}

static void
on_reload (HlEditor *self)
{
  hl_kernel_file_reload (hl_kernels_get_current (self->kernels));
}

static void
go_to_problem (GtkWidget *widget, const char *action, GVariant *parameter)
{
  hl_problem_marks_go_to_next (HL_EDITOR (widget)->view);
}

static gboolean
hl_editor_grab_focus (GtkWidget *widget)
{
  HlEditor *self = HL_EDITOR (widget);

  return gtk_widget_grab_focus (hl_kernels_get_current (self->kernels) != NULL
                                    ? GTK_WIDGET (self->view)
                                    : gtk_stack_get_visible_child (self->stack));
}

static void
hl_editor_finalize (GObject *object)
{
  g_clear_object (&HL_EDITOR (object)->file);
  g_clear_pointer (&HL_EDITOR (object)->marked, g_array_unref);
  G_OBJECT_CLASS (hl_editor_parent_class)->finalize (object);
}

static void
hl_editor_class_init (HlEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_editor_finalize;
  widget_class->grab_focus = hl_editor_grab_focus;
  g_type_ensure (HL_TYPE_STARTER_LIST);
  g_type_ensure (HL_TYPE_CODE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/editor/hl-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, HlEditor, stack);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, name);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, status);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, finding);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, save);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, outdated_bar);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, status_bar);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, to_problem);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, code);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, translation);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, translation_pane);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, translate);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, panes);
  gtk_widget_class_bind_template_callback (widget_class, show_translation);
  gtk_widget_class_bind_template_callback (widget_class, on_reload);
  gtk_widget_class_install_action (widget_class, "editor.go-to-problem", NULL, go_to_problem);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F4, 0, "editor.go-to-problem", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, on_save_key, NULL);
}

static void
hl_editor_init (HlEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = hl_code_view_get_text (self->code);
  hl_widget_set_accessible_label (GTK_WIDGET (self->view), _ ("Kernel code"));
  hl_problem_marks_prepare (self->view);
  hl_translation_prepare (self->translation, self->view);
}

GtkWidget *
hl_editor_new (HlPreview *preview, HlKernels *kernels, HlExaminer *examiner)
{
  HlEditor *self = g_object_new (HL_TYPE_EDITOR, NULL);

  self->preview = preview;
  self->kernels = kernels;
  self->examiner = examiner;
  g_signal_connect_object (self->kernels, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (examiner, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (examiner, "finding-chosen", G_CALLBACK (on_finding_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (stop_examining), NULL);
  return GTK_WIDGET (self);
}
