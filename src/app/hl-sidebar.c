/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-sidebar.h"

#include "app/hl-after-paint.h"
#include "app/hl-step-card.h"
#include "app/hl-widgets.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

struct _HlSidebar
{
  AdwBin parent_instance;

  GtkBox *column;
  GtkWidget *add;
  GMenu *steps_menu;

  HlPreview *preview;
  GPtrArray *cards;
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
  HlStepCard *card = hl_step_card_new (self->preview, index);
  const GPtrArray *rows = hl_step_card_get_rows (card);

  gtk_box_insert_child_after (self->column, GTK_WIDGET (card),
                              index > 0 ? self->cards->pdata[index - 1] : NULL);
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

static void
hl_sidebar_finalize (GObject *object)
{
  HlSidebar *self = HL_SIDEBAR (object);

  g_clear_object (&self->preview);
  g_ptr_array_unref (self->cards);

  G_OBJECT_CLASS (hl_sidebar_parent_class)->finalize (object);
}

static void
hl_sidebar_class_init (HlSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_sidebar_finalize;

  signals[CARD_ADDED] = g_signal_new ("card-added", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 2, GTK_TYPE_BOX, G_TYPE_UINT);
  signals[ROW_ADDED] = g_signal_new ("row-added", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, HL_TYPE_PARAM_ROW);
  signals[ATTACH_STEP] = g_signal_new ("attach-step", HL_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/hl-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, column);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, add);
  gtk_widget_class_bind_template_child (widget_class, HlSidebar, steps_menu);
}

static void
hl_sidebar_init (HlSidebar *self)
{
  self->cards = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    {
      g_autofree char *action = g_strconcat ("win.add-step::", (*type)->name, NULL);

      g_menu_append (self->steps_menu, _ ((*type)->title), action);
    }
}

void
hl_sidebar_set_preview (HlSidebar *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  /* The first cards come with the first picture, by when every panel is listening for them. */
  g_signal_connect_object (get_document (self), "source-changed", G_CALLBACK (follow_document),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_document (self), "recipe-changed", G_CALLBACK (follow_document),
                           self, G_CONNECT_SWAPPED);
}

void
hl_sidebar_add_step (HlSidebar *self, const HlStepType *type)
{
  g_auto (HlStep) step = { 0 };

  if (type->attach != NULL)
    {
      g_signal_emit (self, signals[ATTACH_STEP], 0, type);
      return;
    }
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
