/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-source-view.h"

#include "app/inspect/hl-local-size.h"
#include "app/model/hl-code-buffer.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "cl/hl-program.h"
#include "engine/hl-stage-list.h"
#include "steps/kernel/hl-starters.h"
#include "steps/kernel/source/hl-spans.h"

#include <glib/gi18n.h>

struct _HlSourceView
{
  AdwBin parent_instance;

  GtkLabel *title, *launch, *notice;
  GtkWidget *notice_bar, *to_textbook, *copy, *local_size;
  HlCodeView *code;
  GtkTextView *view; /* the code's */

  HlPreview *preview;
  GtkSourceBuffer *buffer; /* the view's */
  GArray *starters;
  char *source;       /* as it was built */
  const char *kernel; /* the one that the view has scrolled to */
  double text_height;
};

G_DEFINE_FINAL_TYPE (HlSourceView, hl_source_view, ADW_TYPE_BIN)

/* The last launch that made stage @id. If the stage has none, the last launch before it. */
static const HlTiming *
find_timing (const HlRecipe *recipe, HlStageId id, const HlReport *report)
{
  const HlTiming *nearest = NULL;

  for (guint i = report->timings->len; i-- > 0;)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);

      if (hl_stage_list_is_made_by (recipe, id, timing))
        return timing;
      if (nearest == NULL && timing->step >= 0 && timing->step <= id.step)
        nearest = timing;
    }
  return nearest;
}

static char *
get_source (const HlStep *step, const HlTiming *timing)
{
  g_autofree char *prelude = NULL;
  g_autofree char *program = NULL;

  if (hl_step_get_code (step) != NULL)
    return g_utf8_make_valid (hl_step_get_code (step)->text, -1);
  if (timing->program == NULL)
    return NULL;
  prelude = hl_program_get_prelude (timing->program);
  program = hl_program_get_source (timing->program);
  return g_strconcat (prelude != NULL ? prelude : "", "\n", program, NULL);
}

/* GTK may drop a request to scroll to a mark while it is still measuring the text. */
static void
scroll_to_cursor (GtkWidget *widget)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  GdkRectangle cursor;

  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)),
                            cursor.y + gtk_text_view_get_top_margin (view));
}

/* Lines are wrapped and measured a few at a time, which moves the kernel away. Newer GTKs also
 * signal a change when the user only scrolls. */
static void
on_text_measured (HlSourceView *self, GtkAdjustment *position)
{
  const double height = gtk_adjustment_get_upper (position);

  if (height != self->text_height && gtk_widget_get_mapped (GTK_WIDGET (self)))
    hl_after_paint (GTK_WIDGET (self->view), scroll_to_cursor);
  self->text_height = height;
}

/* The rest of the program stays within reach, in grey. */
static void
point_out (HlSourceView *self, const char *kernel)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  g_autoptr (GArray) spans = hl_spans_find_kernels (self->source);
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_apply_tag_by_name (buffer, "rest", &start, &end);
  for (guint i = 0; i < spans->len; i++)
    {
      const HlKernelSpan *span = &g_array_index (spans, HlKernelSpan, i);

      if (!g_str_equal (span->kernel, kernel))
        continue;
      gtk_text_buffer_get_iter_at_line (buffer, &start, span->first_line - 1);
      gtk_text_buffer_get_iter_at_line (buffer, &end, span->last_line);
      gtk_text_buffer_remove_tag_by_name (buffer, "rest", &start, &end);
    }
  gtk_text_buffer_place_cursor (buffer, &start);
  scroll_to_cursor (GTK_WIDGET (self->view));
}

static void
show_code (HlSourceView *self, const char *source, const char *kernel)
{
  if (g_strcmp0 (source, self->source) != 0)
    {
      g_free (self->source);
      self->source = g_strdup (source);
      self->kernel = NULL;
      hl_code_choose_language (self->buffer, source);
      gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), source, -1);
    }
  if (g_strcmp0 (kernel, self->kernel) != 0)
    point_out (self, kernel);
  self->kernel = kernel;
}

static char *
describe_range (HlSize size, int depth, guint dimensions)
{
  g_autofree char *plane = hl_local_size_describe (size, dimensions);

  return dimensions == 3 ? g_strdup_printf ("%s × %d", plane, depth) : g_steal_pointer (&plane);
}

static char *
describe_launch (const HlTiming *timing)
{
  g_autofree char *global =
      describe_range (timing->global, timing->global_depth, timing->dimensions);
  g_autofree char *local = describe_range (timing->local, timing->local_depth, timing->dimensions);
  g_autofree char *time = hl_quantity_ms (timing->ms);

  /* Translators: OpenCL's global and local work sizes, then a time such as “3.1 ms”. */
  return g_strdup_printf (_ ("Global size %s · local size %s · %s"), global, local, time);
}

static gboolean
can_copy (HlSourceView *self, const char *kernel)
{
  for (guint i = 0; i < self->starters->len; i++)
    if (g_str_equal (g_array_index (self->starters, HlStarter, i).name, kernel))
      return TRUE;
  return FALSE;
}

static const char *
get_notice (const HlTiming *timing)
{
  if (timing == NULL)
    return _ ("No kernel has run up to this stage. Page Down goes to the next one.");
  if (timing->program == NULL)
    return _ ("Sequential C made this stage, without a kernel.");
  return _ ("This is the tuned kernel, written for speed.");
}

/* The last report is of some earlier run. The local size stays on offer, since it may be the cause.
 */
static void
show_failed_kernel (HlSourceView *self, const HlStep *step, int index)
{
  const HlTiming timing = { .step = index, .name = hl_step_get_title (step), .dimensions = 2 };
  g_autofree char *source = get_source (step, &timing);

  gtk_label_set_text (self->title, timing.name);
  gtk_label_set_text (self->launch, _ ("This kernel did not run"));
  gtk_widget_set_visible (self->notice_bar, FALSE);
  gtk_widget_set_visible (self->copy, FALSE);
  gtk_widget_set_visible (self->local_size, TRUE);
  show_code (self, source, timing.name);
  hl_local_size_set_timing (HL_LOCAL_SIZE (self->local_size), &timing);
}

static void
update (HlSourceView *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (hl_preview_get_document (self->preview));
  const HlReport *report = hl_preview_get_report (self->preview);
  HlStageId id = hl_recipe_resolve (recipe, hl_preview_get_stage (self->preview));
  const int failed = hl_preview_get_failed_step (self->preview);
  const HlTiming *timing;
  const HlStep *step;
  g_autofree char *stage = NULL;
  g_autofree char *source = NULL;
  g_autofree char *launch = NULL;
  gboolean textbook, editable;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (failed >= 0 && hl_step_get_code (hl_recipe_get (recipe, (guint) failed)) != NULL)
    {
      show_failed_kernel (self, hl_recipe_get (recipe, (guint) failed), failed);
      return;
    }
  if (report == NULL)
    return;
  timing = find_timing (recipe, id, report);
  step = timing != NULL ? hl_recipe_get (recipe, (guint) timing->step) : NULL;
  source = timing != NULL ? get_source (step, timing) : NULL;
  textbook =
      source != NULL && timing->program != NULL && g_str_has_prefix (timing->program, "textbook/");
  editable = textbook || (step != NULL && hl_step_get_code (step) != NULL);

  stage = hl_stage_list_get_title (recipe, id);
  launch = source != NULL ? describe_launch (timing) : g_strdup ("");
  gtk_label_set_text (self->title, source != NULL ? timing->name : stage);
  gtk_label_set_text (self->launch, launch);
  gtk_label_set_text (self->notice, editable ? "" : get_notice (timing));
  gtk_widget_set_visible (self->notice_bar, !editable);
  gtk_widget_set_visible (self->to_textbook, report->path != HL_PATH_TEXTBOOK);
  gtk_widget_set_visible (self->local_size, editable);
  gtk_widget_set_visible (self->copy, textbook && can_copy (self, timing->name));
  show_code (self, source != NULL ? source : "", source != NULL ? timing->name : "");
  if (textbook)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self->copy), "s", timing->name);
  if (editable)
    hl_local_size_set_timing (HL_LOCAL_SIZE (self->local_size), timing);
}

static gboolean
hl_source_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_SOURCE_VIEW (widget)->view));
}

static void
hl_source_view_finalize (GObject *object)
{
  HlSourceView *self = HL_SOURCE_VIEW (object);

  g_array_unref (self->starters);
  g_free (self->source);
  G_OBJECT_CLASS (hl_source_view_parent_class)->finalize (object);
}

static void
hl_source_view_class_init (HlSourceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_source_view_finalize;
  widget_class->grab_focus = hl_source_view_grab_focus;
  g_type_ensure (HL_TYPE_LOCAL_SIZE);
  g_type_ensure (HL_TYPE_CODE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/inspect/hl-source-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, title);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, launch);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, notice);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, to_textbook);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, copy);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, local_size);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, code);
}

static void
hl_source_view_init (HlSourceView *self)
{
  g_autoptr (GtkSourceBuffer) buffer = hl_code_buffer_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = GTK_TEXT_VIEW (hl_code_view_get_text (self->code));
  gtk_text_view_set_editable (self->view, FALSE);
  gtk_text_view_set_accepts_tab (self->view, FALSE);
  hl_widget_set_accessible_label (GTK_WIDGET (self->view), _ ("Kernel source"));
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_text_measured), self, G_CONNECT_SWAPPED);
  self->buffer = buffer;
  self->starters = hl_starters_list ();
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (buffer), "rest", "foreground", "gray50", "weight",
                              PANGO_WEIGHT_NORMAL, NULL);
  gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (buffer));
}

GtkWidget *
hl_source_view_new (HlPreview *preview)
{
  HlSourceView *self = g_object_new (HL_TYPE_SOURCE_VIEW, NULL);

  self->preview = preview;
  hl_local_size_set_preview (HL_LOCAL_SIZE (self->local_size), self->preview);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}
