/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's actions on the steps and the view. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/hl-about.h"
#include "steps/hl-registry.h"

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_document_undo (HL_WINDOW (data)->document);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_document_redo (HL_WINDOW (data)->document);
}

static void
update_history (HlWindow *self)
{
  g_simple_action_set_enabled (hl_window_get_action (self, "undo"),
                               hl_document_can_undo (self->document));
  g_simple_action_set_enabled (hl_window_get_action (self, "redo"),
                               hl_document_can_redo (self->document));
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_document_reset (HL_WINDOW (data)->document);
}

static guint
count_steps (HlWindow *self)
{
  return hl_recipe_get_length (hl_document_get_recipe (self->document));
}

/* If there is none, it says so. */
static gboolean
has_room_for_step (HlWindow *self)
{
  g_autoptr (GError) error = NULL;

  if (!hl_recipe_check_length (count_steps (self) + 1, &error))
    hl_window_toast (self, error->message);
  return error == NULL;
}

static void
on_turn (GSimpleAction *action, GVariant *quarters, gpointer data)
{
  HlWindow *self = data;

  if (hl_document_is_turn (self->document, count_steps (self) - 1) || has_room_for_step (self))
    hl_document_turn (self->document, g_variant_get_int32 (quarters) % 4);
}

static void
on_add_step (GSimpleAction *action, GVariant *name, gpointer data)
{
  const HlStepType *type = hl_registry_find (g_variant_get_string (name, NULL), NULL);

  if (type != NULL && has_room_for_step (data))
    hl_sidebar_add_step (HL_WINDOW (data)->sidebar, type);
}

static void
on_move_step (GSimpleAction *action, GVariant *places, gpointer data)
{
  guint from, to;

  g_variant_get (places, "(uu)", &from, &to);
  hl_sidebar_move_step (HL_WINDOW (data)->sidebar, from, to);
}

static void
on_remove_step (GSimpleAction *action, GVariant *index, gpointer data)
{
  hl_sidebar_remove_step (HL_WINDOW (data)->sidebar, g_variant_get_uint32 (index));
}

static void
on_zoom (GSimpleAction *action, GVariant *zoom, gpointer data)
{
  hl_canvas_set_zoom (HL_WINDOW (data)->canvas, g_variant_get_double (zoom));
}

static void
on_step_zoom (GSimpleAction *action, GVariant *direction, gpointer data)
{
  hl_canvas_step_zoom (HL_WINDOW (data)->canvas, g_variant_get_int32 (direction));
}

static void
change_split (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  hl_canvas_set_split (HL_WINDOW (data)->canvas, g_variant_get_boolean (state));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_about_show (data, HL_WINDOW (data)->preview);
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/halation/Halation/help.ui");
  GtkWindow *help = GTK_WINDOW (gtk_builder_get_object (builder, "help"));

  gtk_window_set_transient_for (help, data);
  gtk_window_present (help);
}

void
hl_window_init_actions (HlWindow *self)
{
  static const GActionEntry always[] = {
    { "undo", on_undo },
    { "redo", on_redo },
    { "about", on_about },
    { "help", on_help },
  };
  static const GActionEntry with_picture[] = {
    { "reset", on_reset },
    { "turn", on_turn, "i" },
    { "add-step", on_add_step, "s" },
    { "move-step", on_move_step, "(uu)" },
    { "remove-step", on_remove_step, "u" },
    { "zoom", on_zoom, "d" },
    { "step-zoom", on_step_zoom, "i" },
    { "split", NULL, NULL, "false", change_split },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), always, G_N_ELEMENTS (always), self);
  hl_window_add_actions (self, with_picture, G_N_ELEMENTS (with_picture), self);

  hl_window_watch (self, self->document, "recipe-changed", update_history);
  hl_window_watch (self, self->document, "source-changed", update_history);
  update_history (self);
}
