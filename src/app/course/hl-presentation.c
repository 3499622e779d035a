/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/course/hl-presentation.h"

#include "app/shell/hl-actions.h"
#include "app/sidebar/hl-histogram.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"

/* What the action keeps for as long as the window lives. */
typedef struct
{
  GtkWindow *window;
  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlKernels *kernels;
  HlPresentation *running; /* or NULL */
} Presenter;

struct _HlPresentation
{
  GtkBox parent_instance;

  GtkBox *sliders;

  const Presenter *presenter;
  GtkEventController *keys; /* on the window */
  HlRecipe *demo;           /* the steps that it began with */
  gboolean had_stages, was_fullscreen;
};

G_DEFINE_FINAL_TYPE (HlPresentation, hl_presentation, GTK_TYPE_BOX)

typedef struct
{
  guint step, index;
  const HlParam *param;
} Slider;

/* A second step of a kind, such as a quarter turn, would only repeat a label. */
static GArray *
find_sliders (const HlRecipe *recipe)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *sliders = g_array_new (FALSE, FALSE, sizeof (Slider));

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);
      const gboolean shown =
          step->enabled
          && (g_hash_table_add (seen, (gpointer) step->type) || hl_step_get_code (step) != NULL);
      guint count;
      const HlParam *params = hl_step_get_params (step, &count);

      for (guint j = 0; j < count && shown; j++)
        if (params[j].flags & HL_PARAM_MAIN)
          g_array_append_vals (sliders, &(Slider){ i, j, &params[j] }, 1);
    }
  return sliders;
}

static gboolean
has_rows (HlPresentation *self, const GArray *sliders)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->sliders));

  for (guint i = 0; i < sliders->len; i++, child = gtk_widget_get_next_sibling (child))
    if (child == NULL || hl_param_row_is_stale (HL_PARAM_ROW (child))
        || hl_param_row_get_step (HL_PARAM_ROW (child)) != g_array_index (sliders, Slider, i).step)
      return FALSE;
  return child == NULL;
}

static void
update_rows (HlPresentation *self)
{
  HlPreview *preview = self->presenter->preview;
  g_autoptr (GArray) sliders =
      find_sliders (hl_document_get_recipe (hl_preview_get_document (preview)));
  GtkWidget *row;

  if (has_rows (self, sliders))
    return;
  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->sliders))) != NULL)
    gtk_box_remove (self->sliders, row);
  for (guint i = 0; i < sliders->len; i++)
    {
      const Slider *slider = &g_array_index (sliders, Slider, i);

      row = hl_param_row_new (preview, slider->step, slider->index);
      hl_param_row_use_long_label (HL_PARAM_ROW (row));
      hl_histogram_add_to (preview, HL_PARAM_ROW (row));
      gtk_box_append (self->sliders, row);
    }
}

static void
set_action (GtkWindow *window, const char *name, gboolean state)
{
  g_action_group_change_action_state (G_ACTION_GROUP (window), name, g_variant_new_boolean (state));
}

static void
reset (HlPresentation *self)
{
  const Presenter *presenter = self->presenter;

  hl_kernels_carry_edits (presenter->kernels, self->demo);
  hl_document_set_recipe (hl_preview_get_document (presenter->preview), self->demo, NULL);
  hl_preview_set_stage (presenter->preview, HL_STAGE_FINAL);
  set_action (presenter->window, "split", FALSE);
  hl_canvas_set_zoom (presenter->canvas, 0);
}

/* Runs before the focused widget sees the key, so R resets even from a number field. Only the
 * kernel editor keeps its letters. */
static gboolean
on_key (HlPresentation *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self->presenter->window));

  if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0
      || (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL))
    return GDK_EVENT_PROPAGATE;
  if (gdk_keyval_to_lower (key) == GDK_KEY_r && !hl_widget_is_text_editor (focus))
    reset (self);
  else if (key == GDK_KEY_Escape)
    set_action (self->presenter->window, "present", FALSE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static HlPresentation *
begin (const Presenter *presenter)
{
  GtkWindow *window = presenter->window;
  HlPresentation *self = g_object_new (HL_TYPE_PRESENTATION, NULL);
  g_autoptr (GVariant) stages = g_action_group_get_action_state (G_ACTION_GROUP (window), "stages");
  HlDocument *document = hl_preview_get_document (presenter->preview);

  self->presenter = presenter;
  self->demo = hl_recipe_copy (hl_document_get_recipe (document));
  self->had_stages = g_variant_get_boolean (stages);
  self->was_fullscreen = gtk_window_is_fullscreen (window);
  self->keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (self->keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (self->keys, "key-pressed", G_CALLBACK (on_key), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (update_rows), self,
                           G_CONNECT_SWAPPED);
  update_rows (self);

  gtk_widget_add_controller (GTK_WIDGET (window), self->keys);
  hl_layout_set_presenting (presenter->layout, GTK_WIDGET (self));
  set_action (window, "stages", TRUE);
  gtk_window_fullscreen (window);
  hl_focus_firmly (GTK_WIDGET (self));
  return self;
}

static void
end (HlPresentation *self)
{
  GtkWindow *window = self->presenter->window;
  HlStageId stage = hl_preview_get_stage (self->presenter->preview);

  if (!self->was_fullscreen)
    gtk_window_unfullscreen (window);
  set_action (window, "stages", self->had_stages || !hl_stage_id_equal (stage, HL_STAGE_FINAL));
  gtk_widget_remove_controller (GTK_WIDGET (window), self->keys);
  hl_layout_set_presenting (self->presenter->layout, NULL);
}

static void
change_state (GSimpleAction *action, GVariant *state, gpointer data)
{
  Presenter *presenter = data;

  g_simple_action_set_state (action, state);
  if (g_variant_get_boolean (state) && presenter->running == NULL)
    presenter->running = begin (presenter);
  else if (!g_variant_get_boolean (state) && presenter->running != NULL)
    end (g_steal_pointer (&presenter->running));
}

/* Focuses the first row's slider, its last child, so that the arrow keys work at once. */
static gboolean
hl_presentation_grab_focus (GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (HL_PRESENTATION (widget)->sliders));

  return row != NULL && gtk_widget_grab_focus (gtk_widget_get_last_child (row));
}

static void
hl_presentation_finalize (GObject *object)
{
  hl_recipe_free (HL_PRESENTATION (object)->demo);
  G_OBJECT_CLASS (hl_presentation_parent_class)->finalize (object);
}

static void
hl_presentation_class_init (HlPresentationClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_presentation_finalize;
  widget_class->grab_focus = hl_presentation_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/course/hl-presentation.ui");
  gtk_widget_class_bind_template_child (widget_class, HlPresentation, sliders);
  gtk_widget_class_bind_template_callback (widget_class, reset);
}

static void
hl_presentation_init (HlPresentation *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hl_presentation_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas, HlKernels *kernels)
{
  static const GActionEntry actions[] = { { "present", .state = "false",
                                            .change_state = change_state } };
  GtkWindow *window = hl_layout_get_window (layout);
  Presenter *presenter = g_new (Presenter, 1);

  *presenter = (Presenter){ window, layout, preview, canvas, kernels };
  g_object_set_data_full (G_OBJECT (window), "hl-presenter", presenter, g_free);
  hl_actions_add_for_picture (window, hl_preview_get_document (preview), actions,
                              G_N_ELEMENTS (actions), presenter);
  hl_shortcut_add (window, "F11", "win.present");
}
