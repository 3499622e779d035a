/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-editor.h"

#include "app/editor/hl-problem-marks.h"
#include "app/editor/hl-starter-list.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "steps/kernel/hl-problems.h"

#include <glib/gi18n.h>

struct _HlEditor
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *name, *status;
  GtkWidget *save, *outdated_bar, *status_bar, *to_problem;
  HlCodeView *code;
  GtkSourceView *view; /* the code's */

  HlPreview *preview;
  HlKernels *kernels;
  HlKernelFile *file; /* the one that is shown */
  char *marked;       /* the message whose problems are marked in the view's buffer */
};

G_DEFINE_FINAL_TYPE (HlEditor, hl_editor, ADW_TYPE_BIN)

static GtkSourceBuffer *
get_buffer (HlEditor *self)
{
  return GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view)));
}

/* The others often follow from the first. They are marked, and listed in the tooltip. */
static char *
describe_problem (const GArray *problems)
{
  const HlProblem *first = &g_array_index (problems, HlProblem, 0);

  /* Translators: a line's number, then what the compiler said about it. */
  return g_strdup_printf (_ ("Line %d: %s"), first->line, first->text);
}

static char *
describe_run (HlEditor *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (hl_preview_get_document (self->preview));
  const HlReport *report = hl_preview_get_report (self->preview);
  int step = hl_kernels_find_step (self->kernels);

  if (step < 0 || !hl_recipe_get (recipe, (guint) step)->enabled)
    return g_strdup (_ ("Not running: its step is switched off"));
  if (hl_kernels_is_undone (self->kernels))
    return g_strdup (_ ("Undone: an earlier version runs until you redo or edit"));
  if (!hl_preview_is_settled (self->preview))
    return g_strdup (_ ("Running…"));
  for (guint i = 0; report != NULL && i < report->timings->len; i++)
    if (g_array_index (report->timings, HlTiming, i).step == step)
      {
        g_autofree char *time = hl_quantity_ms (g_array_index (report->timings, HlTiming, i).ms);

        /* Translators: %s is a time such as “3.1 ms”. */
        return g_strdup_printf (_ ("Ran in %s"), time);
      }
  return g_strdup (_ ("Not running: the canvas shows an earlier stage"));
}

static void
show_status (HlEditor *self, const char *name)
{
  const GError *problem = hl_kernels_get_problem (self->kernels);
  const GError *error = problem != NULL ? problem : hl_preview_get_error (self->preview);
  const char *message = error != NULL ? error->message : "";
  g_autofree char *prefix = g_strconcat (name, ":", NULL);
  /* Another step's kernel may be the one at fault. */
  g_autoptr (GArray) problems =
      hl_problems_parse (g_str_has_prefix (message, prefix) ? message : "");
  g_autofree char *text = problems->len > 0 ? describe_problem (problems)
                          : error != NULL   ? g_strdup (message)
                                            : describe_run (self);

  gtk_label_set_text (self->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), message);
  gtk_widget_set_visible (self->to_problem, problems->len > 0);
  hl_widget_set_css_class (self->status_bar, "error", error != NULL);
  if (g_strcmp0 (message, self->marked) != 0)
    hl_problem_marks_set (get_buffer (self), problems);
  g_free (self->marked);
  self->marked = g_strdup (message);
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

  g_set_object (&self->file, file);
  g_clear_pointer (&self->marked, g_free);
  gtk_stack_set_visible_child_name (self->stack, file != NULL ? "code" : "start");
  if (file != NULL)
    {
      gtk_text_view_set_buffer (GTK_TEXT_VIEW (self->view),
                                GTK_TEXT_BUFFER (hl_kernel_file_get_buffer (file)));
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
  if (file == NULL)
    return;

  name = g_filename_display_basename (hl_kernel_file_get_path (file));
  path = g_filename_display_name (hl_kernel_file_get_path (file));
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), path);
  gtk_widget_set_visible (self->save, hl_kernel_file_is_unsaved (file));
  gtk_widget_set_visible (self->outdated_bar, hl_kernel_file_is_outdated (file));
  show_status (self, name);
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
  g_free (HL_EDITOR (object)->marked);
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
  gtk_widget_class_bind_template_child (widget_class, HlEditor, save);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, outdated_bar);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, status_bar);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, to_problem);
  gtk_widget_class_bind_template_child (widget_class, HlEditor, code);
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
}

GtkWidget *
hl_editor_new (HlPreview *preview, HlKernels *kernels)
{
  HlEditor *self = g_object_new (HL_TYPE_EDITOR, NULL);

  self->preview = preview;
  self->kernels = kernels;
  g_signal_connect_object (self->kernels, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}
