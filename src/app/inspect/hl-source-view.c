/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-source-view.h"

#include "app/inspect/hl-excerpt-view.h"
#include "app/inspect/hl-local-size.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "engine/hl-stage-list.h"
#include "steps/kernel/hl-starters.h"

#include <glib/gi18n.h>

struct _HlSourceView
{
  AdwBin parent_instance;

  GtkLabel *title, *launch, *notice;
  GtkWidget *notice_bar, *to_textbook, *copy, *local_size, *choices, *loop_column;
  HlExcerptView *code, *loop;

  HlLayout *layout;
  HlPreview *preview;
  GArray *starters;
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

static GVariant *
get_state (HlSourceView *self, const char *action)
{
  return g_action_group_get_action_state (G_ACTION_GROUP (hl_layout_get_window (self->layout)),
                                          action);
}

static gboolean
is_chosen (HlSourceView *self, const char *choice)
{
  g_autoptr (GVariant) state = get_state (self, "code");

  return g_str_equal (g_variant_get_string (state, NULL), choice);
}

/* What goes around the code. */
typedef struct
{
  const char *title;
  const HlTiming *timing; /* the launch of the kernel that is shown, if it ran */
  const char *notice;
  gboolean built_in, offers_textbook, offers_copy, offers_local_size;
} Frame;

static void
show_frame (HlSourceView *self, const Frame *frame)
{
  const gboolean beside = frame->built_in && is_chosen (self, "beside");
  g_autofree char *launch =
      frame->timing != NULL && frame->notice == NULL ? describe_launch (frame->timing) : NULL;

  gtk_label_set_text (self->title, frame->title);
  hl_label_show_text (self->launch, launch);
  hl_label_show_text (self->notice, frame->notice);
  gtk_widget_set_visible (self->notice_bar, frame->notice != NULL);
  gtk_widget_set_visible (self->to_textbook, frame->offers_textbook);
  gtk_widget_set_visible (self->choices, frame->built_in);
  gtk_widget_set_visible (self->copy, frame->offers_copy);
  gtk_widget_set_visible (self->local_size, frame->offers_local_size);
  gtk_widget_set_visible (self->loop_column, beside);
  hl_layout_set_tool_wide (self->layout, beside);
  if (frame->offers_copy)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self->copy), "s", frame->title);
  if (frame->offers_local_size)
    hl_local_size_set_timing (HL_LOCAL_SIZE (self->local_size), frame->timing);
}

static void
show_nothing (HlSourceView *self, const HlRecipe *recipe, HlStageId id)
{
  g_autofree char *stage = hl_stage_list_get_title (recipe, id);

  hl_excerpt_view_show_function (self->code, NULL, NULL);
  show_frame (
      self, &(Frame){ stage,
                      .notice = _ (
                          "No kernel has run up to this stage. Page Down goes to the next one.") });
}

/* The local size stays on offer when the kernel fails, since it may be the cause. */
static void
show_own (HlSourceView *self, const HlStep *step, const HlTiming *timing, const char *notice)
{
  hl_excerpt_view_show_kernel (self->code, hl_step_get_code (step)->text, timing->name);
  show_frame (self, &(Frame){ timing->name, timing, notice, .offers_local_size = TRUE });
}

static void
show_tuned (HlSourceView *self, const HlTiming *timing)
{
  /* One kernel runs any row of photo steps. */
  g_autofree char *title = g_str_equal (timing->kernel, timing->name)
                               ? g_strdup (timing->kernel)
                               : g_strdup_printf ("%s: %s", timing->kernel, timing->name);

  hl_excerpt_view_show_function (self->code, timing->program, timing->kernel);
  show_frame (self, &(Frame){ title, timing, .built_in = TRUE });
}

/* @timing is of whatever made the stage. */
static void
show_textbook (HlSourceView *self, HlStageCode code, const HlTiming *timing)
{
  const gboolean ran = timing->program != NULL && g_str_has_prefix (timing->program, "textbook/");
  const char *kernel = ran ? timing->name : code.kernel;
  const char *other = timing->program != NULL ? _ ("The tuned kernel made this stage")
                                              : _ ("Sequential C made this stage");

  hl_excerpt_view_show_function (self->code, ran ? timing->program : code.program, kernel);
  hl_excerpt_view_show_function (self->loop, code.c_file, code.c_function);
  show_frame (self, &(Frame){ kernel, timing, ran ? NULL : other, .built_in = TRUE,
                              .offers_textbook = !ran, .offers_copy = can_copy (self, kernel),
                              .offers_local_size = ran });
}

/* Nothing has run, so there is no tuned kernel to show. */
static void
show_neutral (HlSourceView *self, HlStageCode code)
{
  hl_excerpt_view_show_function (self->code, code.program, code.kernel);
  hl_excerpt_view_show_function (self->loop, code.c_file, code.c_function);
  show_frame (
      self, &(Frame){ code.kernel,
                      .notice = _ ("With these values the step changes nothing, so it is not run"),
                      .built_in = TRUE, .offers_copy = can_copy (self, code.kernel) });
}

static gboolean
is_left_out (HlSourceView *self, HlStageId id, const HlTiming *timing)
{
  g_autoptr (GArray) schedule = NULL;

  if (id.step < 0 || (timing != NULL && timing->step == id.step))
    return FALSE;
  schedule = hl_preview_make_schedule (self->preview);
  return hl_schedule_get (schedule, id.step)->is_idle;
}

static void
update (HlSourceView *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (hl_preview_get_document (self->preview));
  const HlReport *report = hl_preview_get_report (self->preview);
  const HlStageId id = hl_recipe_resolve (recipe, hl_preview_get_stage (self->preview));
  const int failed = hl_preview_get_failed_step (self->preview);
  const HlTiming *timing = report != NULL ? find_timing (recipe, id, report) : NULL;
  const HlStep *step = failed >= 0 ? hl_recipe_get (recipe, (guint) failed) : NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (step != NULL && hl_step_get_code (step) != NULL)
    {
      show_own (self, step,
                &(HlTiming){ .step = failed, .name = hl_step_get_title (step), .dimensions = 2 },
                _ ("This kernel did not run"));
      return;
    }

  if (report != NULL && is_left_out (self, id, timing))
    {
      step = hl_recipe_get (recipe, (guint) id.step);
      show_neutral (self, step->type->get_stage_code (step, id.stage));
      return;
    }

  step = timing != NULL ? hl_recipe_get (recipe, (guint) timing->step) : NULL;
  if (step == NULL)
    show_nothing (self, recipe, id);
  else if (hl_step_get_code (step) != NULL)
    show_own (self, step, timing, NULL);
  else if (is_chosen (self, "tuned") && report->path == HL_PATH_TUNED && timing->program != NULL)
    show_tuned (self, timing);
  else
    show_textbook (self,
                   step->type->get_stage_code (
                       step, timing->step == id.step ? id.stage : hl_step_count_stages (step) - 1),
                   timing);
}

static void
highlight (HlSourceView *self)
{
  g_autoptr (GVariant) state = get_state (self, "highlight");
  g_autofree const char **phrases = g_variant_get_strv (state, NULL);

  hl_excerpt_view_highlight (self->code, phrases);
  hl_excerpt_view_highlight (self->loop, phrases);
}

static void
hl_source_view_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_source_view_parent_class)->unmap (widget);
  if (gtk_widget_get_visible (GTK_WIDGET (gtk_widget_get_root (widget))))
    hl_layout_set_tool_wide (HL_SOURCE_VIEW (widget)->layout, FALSE);
}

static gboolean
hl_source_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_SOURCE_VIEW (widget)->code));
}

static void
hl_source_view_finalize (GObject *object)
{
  HlSourceView *self = HL_SOURCE_VIEW (object);

  g_array_unref (self->starters);
  G_OBJECT_CLASS (hl_source_view_parent_class)->finalize (object);
}

static void
hl_source_view_class_init (HlSourceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_source_view_finalize;
  widget_class->grab_focus = hl_source_view_grab_focus;
  widget_class->unmap = hl_source_view_unmap;
  g_type_ensure (HL_TYPE_LOCAL_SIZE);
  g_type_ensure (HL_TYPE_EXCERPT_VIEW);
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
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, choices);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, loop_column);
  gtk_widget_class_bind_template_child (widget_class, HlSourceView, loop);
}

static void
hl_source_view_init (HlSourceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hl_excerpt_view_set_label (self->code, _ ("Kernel source"));
  hl_excerpt_view_set_label (self->loop, _ ("Sequential C"));
  self->starters = hl_starters_list ();
}

GtkWidget *
hl_source_view_new (HlLayout *layout, HlPreview *preview)
{
  HlSourceView *self = g_object_new (HL_TYPE_SOURCE_VIEW, NULL);
  GtkWindow *window = hl_layout_get_window (layout);

  self->layout = layout;
  self->preview = preview;
  hl_local_size_set_preview (HL_LOCAL_SIZE (self->local_size), self->preview);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "action-state-changed::code", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "action-state-changed::highlight", G_CALLBACK (highlight), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  highlight (self);
  return GTK_WIDGET (self);
}

/* Only a run tells which tuned kernel suits the device and the picture. */
static void
change_code (GSimpleAction *action, GVariant *state, gpointer window)
{
  g_simple_action_set_state (action, state);
  if (g_str_equal (g_variant_get_string (state, NULL), "tuned"))
    g_action_group_change_action_state (window, "path", state);
}

void
hl_source_view_add_actions (GtkWindow *window)
{
  static const GActionEntry actions[] = {
    { "code", NULL, "s", "'textbook'", change_code },
    { "highlight", NULL, "as", "@as []" },
  };

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), window);
}
