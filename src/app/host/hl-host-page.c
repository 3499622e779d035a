/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/host/hl-host-page.h"

#include "app/host/hl-timeline.h"
#include "app/model/hl-code-buffer.h"
#include "app/model/hl-live-query.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-code-view.h"
#include "app/widgets/hl-widgets.h"
#include "lab/host/hl-host-code.h"

#include <glib/gi18n.h>

/* Steps that take longer are not run in a way that cannot be stopped. */
#define MAX_UNSTOPPABLE_MS 1000

struct _HlHostPage
{
  AdwBin parent_instance;

  GtkStack *views;
  GtkLabel *problem;
  HlCodeView *code_view;
  HlTimeline *timeline;

  HlLiveQuery *query;
  GCancellable *cancellable; /* of the last job */
  HlHostCode *code;          /* that is shown, with the recipe that it is for */
  HlRecipe *recipe;
  gboolean is_stale; /* the last job's result is not what is shown */
  guint scroll_id;
  HlPreview *preview;
};

G_DEFINE_FINAL_TYPE (HlHostPage, hl_host_page, ADW_TYPE_BIN)

typedef struct
{
  GCancellable *cancellable;
  HlRecipe *recipe;
  HlHostCode *code;
  GError *problem;
  guint n_runs;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  g_clear_pointer (&job->recipe, hl_recipe_free);
  g_clear_pointer (&job->code, hl_host_code_free);
  g_clear_error (&job->problem);
  g_free (job);
}

static gpointer
prepare (GtkWidget *widget, int first_changed)
{
  HlHostPage *self = HL_HOST_PAGE (widget);
  Job *job;

  if (first_changed == G_MAXINT && !self->is_stale)
    return NULL;
  self->is_stale = FALSE;
  job = g_new0 (Job, 1);
  job->cancellable = g_cancellable_new ();
  job->recipe = hl_recipe_copy (hl_document_get_recipe (hl_preview_get_document (self->preview)));
  g_set_object (&self->cancellable, job->cancellable);
  gtk_stack_set_visible_child_name (self->views, "working");
  return job;
}

static gboolean
has_proved_quick (const HlHostCode *code)
{
  double sum = 0;

  for (guint i = 0; i < code->events->len; i++)
    sum += g_array_index (code->events, HlHostEvent, i).ended
           - g_array_index (code->events, HlHostEvent, i).started;
  return sum < MAX_UNSTOPPABLE_MS && !code->device.timed_by_host;
}

/* The last run is the one shown. Like the written program it does not wait between kernels, once an
 * earlier run has proved them quick; the first may not, since it builds them. */
static gboolean
work (gpointer data, const HlWorkspace *workspace, GError **error)
{
  Job *job = data;
  g_autoptr (HlHostCode) earlier = g_steal_pointer (&job->code);
  HlDevice *device = workspace->target.device;
  const gboolean is_quick = earlier != NULL && has_proved_quick (earlier);

  if (device == NULL)
    device = hl_devices_open (workspace->devices, NULL, NULL, &job->problem);
  if (device != NULL)
    job->code = hl_host_code_new (device, workspace->source, job->recipe,
                                  is_quick ? NULL : job->cancellable, &job->problem);
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error) && job->code != NULL
         && !is_quick && (++job->n_runs == 1 || has_proved_quick (job->code));
}

static GtkTextView *
get_text (HlHostPage *self)
{
  return GTK_TEXT_VIEW (hl_code_view_get_text (self->code_view));
}

static void
show_problem (HlHostPage *self, const GError *problem)
{
  gtk_label_set_text (self->problem, problem->message);
  gtk_stack_set_visible_child_name (self->views, "problem");
}

static void
show (GtkWidget *widget, gpointer data)
{
  HlHostPage *self = HL_HOST_PAGE (widget);
  Job *job = data;

  self->is_stale |= g_cancellable_is_cancelled (job->cancellable);
  if (self->is_stale)
    return;
  if (job->problem != NULL)
    show_problem (self, job->problem);
  if (job->code == NULL)
    return;

  g_clear_pointer (&self->code, hl_host_code_free);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  self->code = g_steal_pointer (&job->code);
  self->recipe = g_steal_pointer (&job->recipe);
  gtk_stack_set_visible_child_name (self->views, "code");
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (get_text (self)),
                            hl_host_code_get_file (self->code, 0)->text, -1);
  hl_timeline_set_code (self->timeline, self->code);
}

/* Steps that fail on the canvas are not run again. */
static void
show_failure (HlHostPage *self)
{
  if (hl_preview_get_error (self->preview) == NULL)
    return;
  self->is_stale = TRUE;
  show_problem (self, hl_preview_get_error (self->preview));
}

/* The cursor goes low enough that the call's arguments, which are set before it, show too. */
static void
scroll_to_cursor (gpointer data)
{
  HlHostPage *self = data;
  GtkAdjustment *position = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_text (self)));
  GdkRectangle cursor;

  self->scroll_id = 0;
  gtk_text_view_get_cursor_locations (get_text (self), NULL, &cursor, NULL);
  gtk_adjustment_set_value (position, cursor.y - 0.65 * gtk_adjustment_get_page_size (position));
}

/* A new text's lines have their heights only once the view is shown and has nothing left to do. */
static void
queue_scrolling (GtkWidget *widget)
{
  HlHostPage *self = HL_HOST_PAGE (widget);

  if (self->scroll_id == 0)
    self->scroll_id = g_idle_add_once (scroll_to_cursor, self);
}

static void
on_event_chosen (HlHostPage *self, int line)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (get_text (self));
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_line (buffer, &start, line);
  gtk_text_buffer_place_cursor (buffer, &start);
  hl_after_paint (GTK_WIDGET (self), queue_scrolling);
}

static void
save_into (GtkWindow *window, const char *folder, gpointer data)
{
  HlHostPage *self = data;
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *message = g_strdup_printf (_ ("Saved host.c and the kernels in “%s”"), name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  const gboolean saved =
      hl_host_code_save (self->code, self->recipe, folder, HL_BACKUP_UNLESS_OWN, builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  hl_toast_with_remarks (window, saved ? message : NULL, (const char *const *) remarks);
  if (!saved)
    hl_show_error (window, _ ("Could Not Save"), error);
}

static void
on_save_clicked (HlHostPage *self)
{
  hl_choose (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
             hl_chooser_new_for_folder (_ ("Save Host Code"), _ ("_Save")), save_into, self);
}

static void
hl_host_page_unmap (GtkWidget *widget)
{
  g_cancellable_cancel (HL_HOST_PAGE (widget)->cancellable);

  GTK_WIDGET_CLASS (hl_host_page_parent_class)->unmap (widget);
}

static void
hl_host_page_dispose (GObject *object)
{
  HlHostPage *self = HL_HOST_PAGE (object);

  g_clear_pointer (&self->query, hl_live_query_free);
  g_clear_pointer (&self->code, hl_host_code_free);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->scroll_id, g_source_remove);

  G_OBJECT_CLASS (hl_host_page_parent_class)->dispose (object);
}

static void
hl_host_page_class_init (HlHostPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_host_page_dispose;
  widget_class->unmap = hl_host_page_unmap;

  g_type_ensure (HL_TYPE_CODE_VIEW);
  g_type_ensure (HL_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/host/hl-host-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HlHostPage, views);
  gtk_widget_class_bind_template_child (widget_class, HlHostPage, problem);
  gtk_widget_class_bind_template_child (widget_class, HlHostPage, code_view);
  gtk_widget_class_bind_template_child (widget_class, HlHostPage, timeline);
  gtk_widget_class_bind_template_callback (widget_class, on_event_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
hl_host_page_init (HlHostPage *self)
{
  g_autoptr (GtkSourceBuffer) buffer = hl_code_buffer_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_source_buffer_set_language (buffer, gtk_source_language_manager_get_language (
                                              gtk_source_language_manager_get_default (), "c"));
  g_object_set (get_text (self), "buffer", buffer, "editable", FALSE, "highlight-current-line",
                TRUE, "accepts-tab", FALSE, NULL);
  hl_widget_set_accessible_label (GTK_WIDGET (get_text (self)), _ ("Host code"));
}

static void
fill_holder (AdwBin *holder, HlPreview *preview)
{
  static const HlLiveQueryFuncs funcs = { prepare, work, show, free_job };
  HlHostPage *self;

  if (adw_bin_get_child (holder) != NULL)
    return;
  self = g_object_new (HL_TYPE_HOST_PAGE, NULL);
  self->preview = preview;
  self->query = hl_live_query_new (GTK_WIDGET (self), preview, &funcs);
  g_signal_connect_object (preview, "frame", G_CALLBACK (show_failure), self, G_CONNECT_SWAPPED);
  show_failure (self);
  adw_bin_set_child (holder, GTK_WIDGET (self));
}

void
hl_host_page_add_to (HlLayout *layout, HlPreview *preview)
{
  GtkWidget *holder = adw_bin_new ();

  g_signal_connect_object (holder, "map", G_CALLBACK (fill_holder), preview, G_CONNECT_AFTER);
  hl_layout_add_page (layout, "host-code", _ ("Host Code"), holder);
}
