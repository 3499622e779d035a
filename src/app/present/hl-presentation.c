/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/present/hl-presentation.h"

#include "app/present/hl-slider-list.h"
#include "app/present/hl-type-size.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"

/* The column beside the picture, in em. */
#define MIN_COLUMN 23
#define ROOMY_COLUMN 31
#define MAX_COLUMN 36

struct _HlPresentation
{
  GObject parent_instance;

  GtkWindow *window; /* which owns it */
  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlKernels *kernels;
  HlTimings *timings;

  /* The rest holds while it runs, which is while there is a bar. */
  HlPresentationBar *bar;
  HlSliderList *sliders;
  HlTypeSize *type_size;
  GtkEventController *keys; /* on the window */
  HlRecipe *demo;           /* the steps that it began with; NULL in a lesson */
  HlSize window_size;       /* large type can make it grow before it is full screen */
  gboolean had_stages, was_fullscreen;
};

static guint reset_signal, ended_signal;

G_DEFINE_FINAL_TYPE (HlPresentation, hl_presentation, G_TYPE_OBJECT)

static void
set_action (HlPresentation *self, const char *name, gboolean state)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), name,
                                      g_variant_new_boolean (state));
}

static gboolean
get_action (HlPresentation *self, const char *name)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->window), name);

  return g_variant_get_boolean (state);
}

/* The column takes what the picture leaves. It goes by the source, so that no slider moves it. */
static int
get_column_width (HlPresentation *self)
{
  const HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  const HlSize screen = hl_type_size_get_screen (self->type_size);
  const int em = hl_type_size_get_em (self->type_size);
  HlSize bar;
  int picture;

  /* These can use any room. */
  if (get_action (self, "side-by-side")
      || (self->demo == NULL && !hl_canvas_is_fitted (self->canvas)))
    return MIN_COLUMN * em;
  gtk_widget_measure (GTK_WIDGET (self->bar), GTK_ORIENTATION_HORIZONTAL, -1, &bar.width, NULL,
                      NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->bar), GTK_ORIENTATION_VERTICAL,
                      MAX (bar.width, screen.width), &bar.height, NULL, NULL, NULL);
  picture = (screen.height - bar.height) * source->width / source->height;
  return CLAMP (screen.width - picture, MIN_COLUMN * em, MAX_COLUMN * em);
}

static void
arrange (HlPresentation *self)
{
  const char *tool = hl_layout_get_tool_title (self->layout);
  gboolean has_room;
  int width;

  if (self->bar == NULL)
    return;
  hl_presentation_bar_set_place (self->bar, hl_layout_get_page_title (self->layout), tool);
  hl_timings_set_shape (self->timings, tool != NULL ? HL_TIMINGS_BRIEF : HL_TIMINGS_TALL);
  if (tool == NULL)
    width = get_column_width (self);
  else
    width = hl_type_size_is_enlarged (self->type_size) ? 0 : -1;
  has_room =
      width >= ROOMY_COLUMN * hl_type_size_get_em (self->type_size) && !get_action (self, "stages");
  hl_layout_set_controls_width (self->layout, width, has_room);
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlPresentation *self = data;

  if (self->demo == NULL)
    {
      g_signal_emit (self, reset_signal, 0);
      return;
    }
  hl_kernels_carry_edits (self->kernels, self->demo);
  hl_document_set_recipe (hl_preview_get_document (self->preview), self->demo, NULL);
  hl_preview_set_stage (self->preview, HL_STAGE_FINAL);
  set_action (self, "split", FALSE);
  hl_canvas_set_zoom (self->canvas, 0);
}

/* Clickers send Page Up and Page Down, or arrows. A slider or a field keeps its arrows. */
static const char *
find_lesson_action (guint key, GtkWidget *focus)
{
  int dx, dy;

  if (key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down)
    return "win.next-scene";
  if (key == GDK_KEY_Page_Up || key == GDK_KEY_KP_Page_Up)
    return "win.previous-scene";
  if (!hl_key_is_arrow (key, &dx, &dy) || (focus != NULL && !GTK_IS_BUTTON (focus)))
    return NULL;
  return dx + dy > 0 ? "win.next-scene" : "win.previous-scene";
}

/* Runs before the focused widget sees the key, so R resets even from a number field. Only the
 * kernel editor keeps its letters. */
static gboolean
on_key (HlPresentation *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self->window));
  const char *action = NULL;

  if ((modifiers & GDK_ALT_MASK) != 0
      || (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL))
    return GDK_EVENT_PROPAGATE;
  if ((modifiers & GDK_CONTROL_MASK) != 0)
    return hl_type_size_take_key (self->type_size, key);

  if (key == GDK_KEY_Escape)
    action = "win.present";
  else if (gdk_keyval_to_lower (key) == GDK_KEY_r && !hl_widget_is_text_editor (focus))
    action = "win.reset-demo";
  else if (self->demo == NULL)
    action = find_lesson_action (key, focus);
  return action != NULL && gtk_widget_activate_action (GTK_WIDGET (self->window), action, NULL);
}

static void
begin (HlPresentation *self)
{
  self->demo = hl_recipe_copy (hl_document_get_recipe (hl_preview_get_document (self->preview)));
  self->had_stages = get_action (self, "stages");
  self->was_fullscreen = gtk_window_is_fullscreen (self->window);
  gtk_window_get_default_size (self->window, &self->window_size.width, &self->window_size.height);
  /* This measures the window at once, so it must not find the type's size half changed. */
  gtk_window_fullscreen (self->window);
  self->type_size = hl_type_size_new (self->window);
  self->sliders = hl_slider_list_new (self->preview);
  self->bar = hl_presentation_bar_new (hl_layout_get_tools_menu (self->layout));
  self->keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (self->keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->type_size, "changed", G_CALLBACK (arrange), self);

  gtk_widget_add_controller (GTK_WIDGET (self->window), self->keys);
  hl_layout_set_presenting (self->layout, GTK_WIDGET (self->bar), GTK_WIDGET (self->sliders));
  hl_canvas_set_filling (self->canvas, TRUE);
  set_action (self, "stages", TRUE);
  hl_focus_firmly (GTK_WIDGET (self->sliders));
}

static void
end (HlPresentation *self)
{
  const HlStageId stage = hl_preview_get_stage (self->preview);

  self->bar = NULL;
  if (!self->was_fullscreen)
    gtk_window_unfullscreen (self->window);
  set_action (self, "stages", self->had_stages || !hl_stage_id_equal (stage, HL_STAGE_FINAL));
  gtk_widget_remove_controller (GTK_WIDGET (self->window), self->keys);
  hl_canvas_set_filling (self->canvas, FALSE);
  hl_timings_set_shape (self->timings, HL_TIMINGS_WIDE);
  hl_layout_set_presenting (self->layout, NULL, NULL);
  g_clear_object (&self->type_size);
  gtk_window_set_default_size (self->window, self->window_size.width, self->window_size.height);
  g_clear_pointer (&self->demo, hl_recipe_free);
  g_signal_emit (self, ended_signal, 0);
}

static void
change_state (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlPresentation *self = data;

  g_simple_action_set_state (action, state);
  if (g_variant_get_boolean (state) && self->bar == NULL)
    begin (self);
  else if (!g_variant_get_boolean (state) && self->bar != NULL)
    end (self);
}

static void
hl_presentation_finalize (GObject *object)
{
  HlPresentation *self = HL_PRESENTATION (object);

  g_clear_object (&self->type_size);
  g_clear_pointer (&self->demo, hl_recipe_free);
  G_OBJECT_CLASS (hl_presentation_parent_class)->finalize (object);
}

static void
hl_presentation_class_init (HlPresentationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_presentation_finalize;
  reset_signal = g_signal_new ("reset", HL_TYPE_PRESENTATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  ended_signal = g_signal_new ("ended", HL_TYPE_PRESENTATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
hl_presentation_init (HlPresentation *self)
{
}

HlPresentation *
hl_presentation_new (HlLayout *layout,
                     HlPreview *preview,
                     HlCanvas *canvas,
                     HlKernels *kernels,
                     HlTimings *timings)
{
  static const GActionEntry actions[] = {
    { "present", .state = "false", .change_state = change_state },
    { "reset-demo", on_reset },
  };
  HlPresentation *self = g_object_new (HL_TYPE_PRESENTATION, NULL);
  HlDocument *document = hl_preview_get_document (preview);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->preview = preview;
  self->canvas = canvas;
  self->kernels = kernels;
  self->timings = timings;
  g_signal_connect_object (layout, "changed", G_CALLBACK (arrange), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "source-changed", G_CALLBACK (arrange), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "action-state-changed::side-by-side", G_CALLBACK (arrange),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "action-state-changed::stages", G_CALLBACK (arrange), self,
                           G_CONNECT_SWAPPED);
  hl_actions_add_for_picture (self->window, document, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (self->window, "F11", "win.present");
  return self;
}

void
hl_presentation_show_scene (HlPresentation *self, const HlSceneText *text, GArray *sliders)
{
  set_action (self, "present", TRUE);
  g_clear_pointer (&self->demo, hl_recipe_free);
  hl_presentation_bar_set_scene (self->bar, text);
  hl_slider_list_choose (self->sliders, sliders);
  arrange (self);
  hl_focus_firmly (GTK_WIDGET (self->bar));
}
