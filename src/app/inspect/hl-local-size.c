/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-local-size.h"

#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "core/hl-text.h"

#include <glib/gi18n.h>

#define MAX_TRIALS 4

typedef struct
{
  HlSize local;
  double ms;
} Trial;

struct _HlLocalSize
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkLabel *refusal, *history;

  HlPreview *preview;
  HlTiming timing;
  GArray *trials;    /* of that launch, the latest last */
  HlSize trial_size; /* the pixels that they computed */
};

G_DEFINE_FINAL_TYPE (HlLocalSize, hl_local_size, GTK_TYPE_BOX)

typedef struct
{
  guint step;
  HlSize group;
} Wish;

char *
hl_local_size_describe (HlSize size, guint dimensions)
{
  return dimensions == 1 ? g_strdup_printf ("%d", size.width) : hl_quantity_size (size);
}

static gboolean
try_on_device (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  const Wish *wish = g_task_get_task_data (task);
  const HlQuery query = { .stage = { (int) wish->step, G_MAXUINT },
                          .region = { 0, 0, 1, 1 },
                          .once = TRUE };
  GError *error = NULL;
  g_autoptr (HlImage) pixel =
      hl_pipeline_query (workspace->pipeline, workspace->recipe, &query, NULL, &error);

  if (pixel != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
  return G_SOURCE_REMOVE;
}

static HlRecipe *
copy_recipe (HlLocalSize *self)
{
  return hl_recipe_copy (hl_document_get_recipe (hl_preview_get_document (self->preview)));
}

static void
on_tried (GObject *object, GAsyncResult *result, gpointer data)
{
  HlLocalSize *self = HL_LOCAL_SIZE (object);
  const Wish *wish = g_task_get_task_data (G_TASK (result));
  g_autoptr (HlRecipe) recipe = NULL;
  g_autoptr (GError) error = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      hl_label_show_text (self->refusal, error->message);
      return;
    }
  recipe = copy_recipe (self);
  if (wish->step >= hl_recipe_get_length (recipe))
    return;
  hl_step_set_local_size (hl_recipe_edit (recipe, wish->step), wish->group);
  hl_document_set_recipe (hl_preview_get_document (self->preview), recipe, self);
}

static void
on_activate (HlLocalSize *self)
{
  HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (HlRecipe) recipe = copy_recipe (self);
  g_autoptr (GTask) task = NULL;
  Wish wish = { .step = (guint) self->timing.step };

  if (!hl_value_parse_size (gtk_editable_get_text (self->entry), &wish.group))
    {
      hl_label_show_text (
          self->refusal,
          _ ("Type a width and a height such as 16x16, or nothing to let Halation choose"));
      return;
    }
  hl_label_show_text (self->refusal, "");
  if (wish.step >= hl_recipe_get_length (recipe))
    return;
  hl_step_set_local_size (hl_recipe_edit (recipe, wish.step), wish.group);
  request.recipe = recipe;
  task = g_task_new (self, NULL, on_tried, NULL);
  g_task_set_task_data (task, g_memdup2 (&wish, sizeof wish), g_free);
  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, try_on_device, NULL,
                      NULL);
}

static void
add_trial (HlLocalSize *self, const HlTiming *timing)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = self->trials->len; i-- > 0;)
    if (hl_size_equal (g_array_index (self->trials, Trial, i).local, timing->local))
      g_array_remove_index (self->trials, i);
  if (self->trials->len == MAX_TRIALS)
    g_array_remove_index (self->trials, 0);
  g_array_append_vals (self->trials, &(Trial){ timing->local, timing->ms }, 1);

  for (guint i = 0; i < self->trials->len && self->trials->len > 1; i++)
    {
      const Trial *trial = &g_array_index (self->trials, Trial, i);
      g_autofree char *size = hl_local_size_describe (trial->local, timing->dimensions);
      g_autofree char *time = hl_quantity_ms (trial->ms);

      g_string_append_printf (text, "%s%s: %s", i > 0 ? "  ·  " : "", size, time);
    }
  hl_label_show_text (self->history, text->str);
}

void
hl_local_size_set_timing (HlLocalSize *self, const HlTiming *timing)
{
  const HlRecipe *recipe = hl_document_get_recipe (hl_preview_get_document (self->preview));
  const HlReport *report = hl_preview_get_report (self->preview);
  HlSize group = hl_step_get_local_size (hl_recipe_get (recipe, (guint) timing->step));

  if (g_strcmp0 (timing->name, self->timing.name) != 0 || timing->step != self->timing.step
      || g_strcmp0 (timing->program, self->timing.program) != 0)
    {
      g_autofree char *text = hl_local_size_describe (group, timing->dimensions);

      gtk_editable_set_text (self->entry, group.width > 0 ? text : "");
      hl_label_show_text (self->refusal, "");
      g_array_set_size (self->trials, 0);
    }
  if (g_strcmp0 (timing->stage, self->timing.stage) != 0)
    g_array_set_size (self->trials, 0);
  self->timing = *timing;

  /* Times can be compared only if they are for the same pixels. */
  if (report == NULL || report->proxy || hl_preview_get_error (self->preview) != NULL)
    return;
  if (!hl_size_equal (report->size, self->trial_size))
    g_array_set_size (self->trials, 0);
  self->trial_size = report->size;
  add_trial (self, timing);
}

/* Resets the size, which would otherwise go on slowing the step with nothing on screen to say why.
 */
static void
hl_local_size_unmap (GtkWidget *widget)
{
  HlLocalSize *self = HL_LOCAL_SIZE (widget);
  g_autoptr (HlRecipe) recipe = NULL;

  GTK_WIDGET_CLASS (hl_local_size_parent_class)->unmap (widget);
  if (!gtk_widget_get_visible (GTK_WIDGET (gtk_widget_get_root (widget))))
    return;
  self->timing.name = NULL;
  recipe = copy_recipe (self);
  hl_recipe_reset_transient (recipe);
  hl_document_set_recipe (hl_preview_get_document (self->preview), recipe, self);
}

static void
hl_local_size_finalize (GObject *object)
{
  g_array_unref (HL_LOCAL_SIZE (object)->trials);
  G_OBJECT_CLASS (hl_local_size_parent_class)->finalize (object);
}

static void
hl_local_size_class_init (HlLocalSizeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_local_size_finalize;
  widget_class->unmap = hl_local_size_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/inspect/hl-local-size.ui");
  gtk_widget_class_bind_template_child (widget_class, HlLocalSize, entry);
  gtk_widget_class_bind_template_child (widget_class, HlLocalSize, refusal);
  gtk_widget_class_bind_template_child (widget_class, HlLocalSize, history);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
hl_local_size_init (HlLocalSize *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hl_editable_select_on_enter (self->entry);
  self->trials = g_array_new (FALSE, FALSE, sizeof (Trial));
}

void
hl_local_size_set_preview (HlLocalSize *self, HlPreview *preview)
{
  self->preview = preview;
}
