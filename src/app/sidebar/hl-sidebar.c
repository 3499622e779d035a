/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-sidebar.h"

#include "app/sidebar/hl-step-card.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

struct _HlSidebar
{
  AdwBin parent_instance;

  GtkBox *column;
  GtkWidget *top, *add;
  GMenu *photo_steps, *course_steps, *frame_steps, *own_steps;

  HlPreview *preview;
  GPtrArray *cards;
  GHashTable *unfolded; /* see hl_step_card_new() */

  /* A card is dragged by a gesture. GTK's drag and drop can miss the release of a quick flick, and
   * then leaves its icon on the screen. */
  GtkGesture *drag;
  GtkWidget *dragged, *target; /* cards, or NULL */
  GdkPaintable *likeness;      /* of the dragged card, once it has moved */
  graphene_point_t likeness_start;
  float likeness_shift;
};

enum
{
  CARD_ADDED,
  ROW_ADDED,
  ATTACH_STEP,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HlSidebar, hl_sidebar, ADW_TYPE_BIN)

static HlDocument *
get_document (HlSidebar *self)
{
  return hl_preview_get_document (self->preview);
}

static void
focus_card (HlSidebar *self, guint index)
{
  if (index >= self->cards->len)
    {
      gtk_widget_grab_focus (self->add);
      return;
    }

  gtk_widget_grab_focus (self->cards->pdata[index]);
  /* A new card has no place to scroll to until a frame has laid it out. */
  hl_after_paint (self->cards->pdata[index], hl_widget_scroll_into_view);
}

static void
insert_card (HlSidebar *self, guint index)
{
  HlStepCard *card = hl_step_card_new (self->preview, index, self->unfolded);
  const GPtrArray *rows = hl_step_card_get_rows (card);

  gtk_box_insert_child_after (self->column, GTK_WIDGET (card),
                              index > 0 ? self->cards->pdata[index - 1] : self->top);
  g_ptr_array_insert (self->cards, (int) index, card);
  for (guint i = 0; i < rows->len; i++)
    g_signal_emit (self, signals[ROW_ADDED], 0, rows->pdata[i]);
  g_signal_emit (self, signals[CARD_ADDED], 0, card, index);
}

static void
follow_document (HlSidebar *self)
{
  guint length = hl_recipe_get_length (hl_document_get_recipe (get_document (self)));
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  guint lost_focus = G_MAXUINT;

  for (guint i = 0; i < MAX (length, self->cards->len);)
    {
      if (i < self->cards->len && !hl_step_card_update (self->cards->pdata[i]))
        {
          if (focus != NULL && gtk_widget_is_ancestor (focus, self->cards->pdata[i]))
            {
              gtk_root_set_focus (gtk_widget_get_root (focus), NULL);
              focus = NULL;
              lost_focus = i;
            }
          if (self->dragged != NULL)
            gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->drag));
          gtk_box_remove (self->column, g_ptr_array_steal_index (self->cards, i));
          if (i >= length)
            continue;
          insert_card (self, i);
        }
      else if (i == self->cards->len)
        insert_card (self, i);
      i++;
    }

  if (lost_focus != G_MAXUINT)
    focus_card (self, lost_focus);
}

static GtkWidget *
find_card (GtkWidget *part)
{
  return part != NULL ? gtk_widget_get_ancestor (part, HL_TYPE_STEP_CARD) : NULL;
}

static void
set_target (HlSidebar *self, GtkWidget *card)
{
  if (self->target != NULL)
    gtk_widget_remove_css_class (self->target, "drop-target");
  self->target = card != self->dragged ? card : NULL;
  if (self->target != NULL)
    gtk_widget_add_css_class (self->target, "drop-target");
}

static void
on_drag_begin (HlSidebar *self, double x, double y)
{
  GtkWidget *part = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *card = find_card (part);

  if (card != NULL && part == hl_step_card_get_handle (HL_STEP_CARD (card))
      && gtk_widget_compute_point (card, GTK_WIDGET (self), graphene_point_zero (),
                                   &self->likeness_start))
    self->dragged = card;
  gtk_gesture_set_state (self->drag, self->dragged != NULL ? GTK_EVENT_SEQUENCE_CLAIMED
                                                           : GTK_EVENT_SEQUENCE_DENIED);
}

static void
on_drag_update (HlSidebar *self, double dx, double dy)
{
  GtkWidget *widget = GTK_WIDGET (self);
  double x, y;

  if (self->dragged == NULL
      || (self->likeness == NULL && !gtk_drag_check_threshold (widget, 0, 0, (int) dx, (int) dy)))
    return;
  if (self->likeness == NULL)
    {
      g_autoptr (GdkPaintable) live = gtk_widget_paintable_new (self->dragged);

      self->likeness = gdk_paintable_get_current_image (live);
      gtk_widget_add_css_class (self->dragged, "dragged");
    }
  self->likeness_shift = (float) dy;
  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (self->drag), &x, &y);
  set_target (self, find_card (gtk_widget_pick (widget, x + dx, y + dy, GTK_PICK_DEFAULT)));
  gtk_widget_queue_draw (widget);
}

static void
stop_dragging (HlSidebar *self)
{
  set_target (self, NULL);
  if (self->dragged != NULL)
    gtk_widget_remove_css_class (g_steal_pointer (&self->dragged), "dragged");
  g_clear_object (&self->likeness);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (HlSidebar *self)
{
  guint from, to;
  gboolean moves = g_ptr_array_find (self->cards, self->dragged, &from)
                   && g_ptr_array_find (self->cards, self->target, &to);

  stop_dragging (self);
  if (moves)
    hl_sidebar_move_step (self, from, to);
}

static void
hl_sidebar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlSidebar *self = HL_SIDEBAR (widget);

  GTK_WIDGET_CLASS (hl_sidebar_parent_class)->snapshot (widget, snapshot);
  if (self->likeness == NULL)
    return;
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (self->likeness_start.x, self->likeness_start.y + self->likeness_shift));
  gtk_snapshot_push_shadow (snapshot, &(GskShadow){ .color.alpha = 0.5F, .dy = 2, .radius = 8 }, 1);
  gdk_paintable_snapshot (self->likeness, snapshot,
                          gdk_paintable_get_intrinsic_width (self->likeness),
                          gdk_paintable_get_intrinsic_height (self->likeness));
  gtk_snapshot_pop (snapshot);
}

static void
hl_sidebar_finalize (GObject *object)
{
  HlSidebar *self = HL_SIDEBAR (object);

  g_clear_object (&self->preview);
  g_clear_object (&self->likeness);
  g_ptr_array_unref (self->cards);
  g_hash_table_unref (self->unfolded);

  G_OBJECT_CLASS (hl_sidebar_parent_class)->finalize (object);
}

static void
hl_sidebar_class_init (HlSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_sidebar_finalize;
  widget_class->snapshot = hl_sidebar_snapshot;

  signals[CARD_ADDED] = g_signal_new ("card-added", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 2, GTK_TYPE_BOX, G_TYPE_UINT);
  signals[ROW_ADDED] = g_signal_new ("row-added", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, HL_TYPE_PARAM_ROW);
  signals[ATTACH_STEP] = g_signal_new ("attach-step", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/sidebar/hl-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, column);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, top);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, add);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, photo_steps);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, course_steps);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, frame_steps);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, own_steps);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, drag);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, stop_dragging);
}

static GMenu *
get_menu_for (HlSidebar *self, const HlStepType *type)
{
  GMenu *const menus[] = {
    [HL_GROUP_COURSE] = self->course_steps,
    [HL_GROUP_PHOTO] = self->photo_steps,
    [HL_GROUP_FRAME] = self->frame_steps,
  };

  return type->flags & HL_STEP_USER_CODE ? self->own_steps : menus[type->group];
}

static void
hl_sidebar_init (HlSidebar *self)
{
  self->cards = g_ptr_array_new ();
  self->unfolded = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));

  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    {
      g_autofree char *action = g_strconcat ("win.add-step::", (*type)->name, NULL);

      g_menu_append (get_menu_for (self, *type), hl_step_type_get_title (*type), action);
    }
}

void
hl_sidebar_set_preview (HlSidebar *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  /* Cards wait for the first picture, so that every panel has connected to "card-added". */
  g_signal_connect_object (get_document (self), "source-changed", G_CALLBACK (follow_document),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "recipe-changed", G_CALLBACK (follow_document),
                           self, G_CONNECT_SWAPPED);
}

void
hl_sidebar_set_top (HlSidebar *self, GtkWidget *widget)
{
  adw_bin_set_child (ADW_BIN (self->top), widget);
}

void
hl_sidebar_add_step (HlSidebar *self, const HlStepType *type)
{
  g_auto (HlStep) step = { 0 };

  if (hl_step_type_get_file_param (type) != NULL)
    {
      g_signal_emit (self, signals[ATTACH_STEP], 0, type);
      return;
    }
  g_hash_table_add (self->unfolded, (gpointer) type);
  hl_step_init (&step, type);
  hl_document_suggest (get_document (self), G_MAXUINT, &step);
  focus_card (self, hl_document_add_step (get_document (self), &step));
}

void
hl_sidebar_move_step (HlSidebar *self, guint from, guint to)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (hl_document_get_recipe (get_document (self)));

  if (MAX (from, to) >= hl_recipe_get_length (recipe))
    return;
  hl_recipe_move (recipe, from, to);
  hl_document_set_recipe (get_document (self), recipe, NULL);
  focus_card (self, to);
}

void
hl_sidebar_remove_step (HlSidebar *self, guint index)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (hl_document_get_recipe (get_document (self)));

  if (index >= hl_recipe_get_length (recipe))
    return;
  hl_recipe_remove (recipe, index);
  hl_document_set_recipe (get_document (self), recipe, NULL);
}
