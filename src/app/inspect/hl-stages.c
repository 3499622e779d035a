/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-stages.h"

#include "app/inspect/hl-stage-tile.h"
#include "app/inspect/hl-thumbnails.h"
#include "app/model/hl-live-query.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "engine/hl-stage-list.h"

#include <glib/gi18n.h>

struct _HlStages
{
  GtkBox parent_instance;

  GtkBox *row;
  GtkAdjustment *scroll;

  GtkWindow *window;
  HlPreview *preview;
  HlCanvas *canvas;
  HlLiveQuery *query;
  HlSize timed_size;
  GPtrArray *tiles; /* one for each entry of the stage list, while the strip is visible */
};

G_DEFINE_FINAL_TYPE (HlStages, hl_stages, GTK_TYPE_BOX)

static const HlRecipe *
get_recipe (HlStages *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

static gpointer
prepare_thumbnails (GtkWidget *widget, int first_changed)
{
  HlStages *self = HL_STAGES (widget);
  HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (GArray) list = hl_stage_list_new (get_recipe (self));
  guint first = 0;

  while (first < MIN (list->len, self->tiles->len)
         && g_array_index (list, HlStageId, first).step < first_changed
         && hl_stage_tile_has_thumbnail (self->tiles->pdata[first]))
    first++;
  if (first == list->len)
    return NULL;
  return hl_thumbnails_new (list, first, &request, gtk_widget_get_scale_factor (widget));
}

static void
show_thumbnails (GtkWidget *widget, gpointer job)
{
  HlStages *self = HL_STAGES (widget);

  for (guint i = 0; i < self->tiles->len; i++)
    if (hl_thumbnails_get (job, i) != NULL)
      hl_stage_tile_set_thumbnail (self->tiles->pdata[i], hl_thumbnails_get (job, i));
}

static const HlLiveQueryFuncs query_funcs = {
  .prepare = prepare_thumbnails,
  .work = hl_thumbnails_work,
  .show = show_thumbnails,
  .free = hl_thumbnails_free,
};

static char *
describe_time (const HlRecipe *recipe, const GArray *schedule, HlStageId id, const HlReport *report)
{
  gboolean fused = FALSE, timed = FALSE;
  double ms = 0;

  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);

      if (hl_stage_list_is_made_by (recipe, id, timing))
        {
          timed = TRUE;
          ms += timing->ms;
        }
      else if (id.step >= 0 && timing->step == id.step && timing->stage == NULL)
        fused = timing->dimensions > 0;
    }
  if (timed)
    return hl_quantity_ms (ms);
  if (id.step >= 0 && hl_schedule_get (schedule, id.step)->is_idle)
    return g_strdup (_ ("no change"));
  /* A step that has run, but has no time of its own, is part of a later one's kernel. */
  fused |= id.step >= 0 && report->path == HL_PATH_TUNED
           && hl_recipe_get (recipe, (guint) id.step)->type->shader != NULL;
  /* Translators: in place of a stage's time, when one kernel makes this stage and the next ones. */
  return g_strdup (fused ? _ ("fused") : "");
}

static void
forget_times (HlStages *self)
{
  for (guint i = 0; i < self->tiles->len; i++)
    hl_stage_tile_set_time (self->tiles->pdata[i], "");
}

/* The stages past the one on the canvas did not run, and keep their times while those are for
 * as many pixels. */
static void
update_times (HlStages *self)
{
  g_autoptr (HlReport) report = NULL;
  g_autoptr (GArray) list = NULL;
  g_autoptr (GArray) schedule = NULL;
  guint shown;

  if (hl_preview_get_report (self->preview) == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  report = hl_preview_copy_even_report (self->preview, NULL);
  schedule = hl_preview_make_schedule (self->preview);
  if (!hl_size_equal (report->size, self->timed_size))
    forget_times (self);
  self->timed_size = report->size;
  list = hl_stage_list_new (get_recipe (self));
  shown = hl_stage_list_find (list, get_recipe (self), hl_preview_get_stage (self->preview));
  for (guint i = 0; i <= shown && i < self->tiles->len; i++)
    {
      g_autofree char *time =
          describe_time (get_recipe (self), schedule, g_array_index (list, HlStageId, i), report);

      hl_stage_tile_set_time (self->tiles->pdata[i], time);
    }
}

/* The new picture's thumbnails may take long, and never come if the steps fail. */
static void
forget_picture (HlStages *self)
{
  forget_times (self);
  for (guint i = 0; i < self->tiles->len; i++)
    hl_stage_tile_set_thumbnail (self->tiles->pdata[i], NULL);
}

static void
scroll_to_shown (GtkWidget *widget)
{
  HlStages *self = HL_STAGES (widget);

  for (guint i = 0; i < self->tiles->len; i++)
    if (gtk_toggle_button_get_active (self->tiles->pdata[i]))
      hl_widget_scroll_into_view (self->tiles->pdata[i]);
}

static void
keep_shown_in_view (HlStages *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    hl_after_paint (GTK_WIDGET (self), scroll_to_shown);
}

static void update_tiles (HlStages *self);

static void
show_stage (HlStages *self, int place)
{
  g_autoptr (GArray) list = hl_stage_list_new (get_recipe (self));
  place = CLAMP (place, 0, (int) list->len - 1);
  hl_preview_set_stage (self->preview, place == (int) list->len - 1
                                           ? HL_STAGE_FINAL
                                           : g_array_index (list, HlStageId, place));
  /* Clicking the active tile toggles it off, so switch it on again. */
  update_tiles (self);
}

static void
on_tile_clicked (HlStages *self, HlStageTile *tile)
{
  guint place;

  if (g_ptr_array_find (self->tiles, tile, &place))
    show_stage (self, (int) place);
}

static void
update_tiles (HlStages *self)
{
  g_autoptr (GArray) list = NULL;
  guint shown;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  list = hl_stage_list_new (get_recipe (self));
  shown = hl_stage_list_find (list, get_recipe (self), hl_preview_get_stage (self->preview));

  while (self->tiles->len > list->len)
    gtk_box_remove (self->row, g_ptr_array_steal_index (self->tiles, self->tiles->len - 1));
  while (self->tiles->len < list->len)
    {
      GtkWidget *tile = g_object_new (HL_TYPE_STAGE_TILE, NULL);

      g_signal_connect_object (tile, "clicked", G_CALLBACK (on_tile_clicked), self,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      gtk_box_append (self->row, tile);
      g_ptr_array_add (self->tiles, tile);
    }
  for (guint i = 0; i < list->len; i++)
    {
      g_autofree char *title =
          hl_stage_list_get_title (get_recipe (self), g_array_index (list, HlStageId, i));

      hl_stage_tile_set_title (self->tiles->pdata[i], title);
      gtk_toggle_button_set_active (self->tiles->pdata[i], i == shown);
    }
}

static void
step_stage (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlStages *self = data;
  g_autoptr (GArray) list = hl_stage_list_new (get_recipe (self));
  int place =
      (int) hl_stage_list_find (list, get_recipe (self), hl_preview_get_stage (self->preview));
  gboolean forward = g_str_equal (g_action_get_name (G_ACTION (action)), "next-stage");

  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "stages",
                                      g_variant_new_boolean (TRUE));
  /* A lecture starts on the result, and its first click should lead to the source. */
  show_stage (self, (place + (forward ? 1 : (int) list->len - 1)) % (int) list->len);
}

static void
change_visibility (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlStages *self = data;

  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (GTK_WIDGET (self), g_variant_get_boolean (state));
  /* Without the strip there would be no visible way back to the result. */
  if (!g_variant_get_boolean (state)
      && !hl_stage_id_equal (hl_preview_get_stage (self->preview), HL_STAGE_FINAL))
    hl_preview_set_stage (self->preview, HL_STAGE_FINAL);
  update_tiles (self);
  update_times (self);
}

/* A clicker sends Page Up and Page Down, and should work wherever the focus is. Menus and the
 * editor keep these keys for themselves. So does a slider, while the strip is hidden. */
static gboolean
take_clicker_key (GtkWidget *window, GVariant *action, gpointer data)
{
  HlStages *self = data;
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->canvas))
      || (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL)
      || hl_widget_is_text_editor (focus)
      || (GTK_IS_RANGE (focus) && !gtk_widget_get_mapped (GTK_WIDGET (self))))
    return FALSE;
  return gtk_widget_activate_action (window, g_variant_get_string (action, NULL), NULL);
}

static void
add_clicker_key (HlStages *self, const char *trigger, const char *action)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (trigger),
                                       gtk_callback_action_new (take_clicker_key, self, NULL), "s",
                                       action));
  gtk_widget_add_controller (GTK_WIDGET (self->window), keys);
}

static void
hl_stages_dispose (GObject *object)
{
  HlStages *self = HL_STAGES (object);

  g_clear_pointer (&self->query, hl_live_query_free);
  g_clear_pointer (&self->tiles, g_ptr_array_unref);
  G_OBJECT_CLASS (hl_stages_parent_class)->dispose (object);
}

static void
hl_stages_class_init (HlStagesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_stages_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/inspect/hl-stages.ui");
  gtk_widget_class_bind_template_child (widget_class, HlStages, row);
  gtk_widget_class_bind_template_child (widget_class, HlStages, scroll);
}

static void
hl_stages_init (HlStages *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->tiles = g_ptr_array_new ();
}

void
hl_stages_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas)
{
  static const GActionEntry actions[] = {
    { "stages", .state = "false", .change_state = change_visibility },
    { "next-stage", step_stage },
    { "previous-stage", step_stage },
  };
  HlStages *self = g_object_new (HL_TYPE_STAGES, NULL);
  GtkWindow *window = hl_layout_get_window (layout);
  HlDocument *document = hl_preview_get_document (preview);

  self->window = window;
  self->canvas = canvas;
  self->preview = preview;
  self->query = hl_live_query_new (GTK_WIDGET (self), self->preview, &query_funcs);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (update_tiles), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "source-changed", G_CALLBACK (forget_picture), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "stage-changed", G_CALLBACK (update_tiles), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (update_times), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "wish-changed", G_CALLBACK (forget_times), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "stage-changed", G_CALLBACK (keep_shown_in_view), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->scroll, "changed", G_CALLBACK (keep_shown_in_view), self,
                           G_CONNECT_SWAPPED);

  hl_layout_add_strip (layout, GTK_WIDGET (self));
  hl_actions_add_for_picture (window, document, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "<Control>t", "win.stages");
  add_clicker_key (self, "Page_Down|KP_Page_Down", "win.next-stage");
  add_clicker_key (self, "Page_Up|KP_Page_Up", "win.previous-stage");
}
