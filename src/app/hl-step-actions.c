/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-step-actions.h"

#include "app/shell/hl-actions.h"
#include "app/shell/hl-messages.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWindow *window;
  HlDocument *document;
  HlSidebar *sidebar;
} Editing;

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Editing *self = data;

  hl_document_undo (self->document);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Editing *self = data;

  hl_document_redo (self->document);
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Editing *self = data;

  hl_document_reset (self->document);
}

static guint
count_steps (const Editing *self)
{
  return hl_recipe_get_length (hl_document_get_recipe (self->document));
}

/* Shows a toast if the recipe is full. */
static gboolean
has_room_for_step (const Editing *self)
{
  g_autoptr (GError) error = NULL;

  if (!hl_recipe_check_length (count_steps (self) + 1, &error))
    hl_toast (self->window, error->message);
  return error == NULL;
}

static void
on_turn (GSimpleAction *action, GVariant *quarters, gpointer data)
{
  const Editing *self = data;

  if (hl_document_is_turn (self->document, count_steps (self) - 1) || has_room_for_step (self))
    hl_document_turn (self->document, g_variant_get_int32 (quarters) % 4);
}

static void
on_add_step (GSimpleAction *action, GVariant *name, gpointer data)
{
  const Editing *self = data;
  const HlStepType *type = hl_registry_find (g_variant_get_string (name, NULL), NULL);

  if (type != NULL && has_room_for_step (self))
    hl_sidebar_add_step (self->sidebar, type);
}

static void
on_move_step (GSimpleAction *action, GVariant *places, gpointer data)
{
  const Editing *self = data;
  guint from, to;

  g_variant_get (places, "(uu)", &from, &to);
  hl_sidebar_move_step (self->sidebar, from, to);
}

static void
on_remove_step (GSimpleAction *action, GVariant *index, gpointer data)
{
  const Editing *self = data;
  const guint step = g_variant_get_uint32 (index);
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  const int reader = step < count_steps (self) ? hl_recipe_find_reader (recipe, step) : -1;
  g_autofree char *refusal = NULL;

  if (reader < 0)
    {
      hl_sidebar_remove_step (self->sidebar, step);
      return;
    }
  /* Translators: a kernel's name, then a step's number. */
  refusal = g_strdup_printf (_ ("“%s” reads this step as @%u. Give it another picture first."),
                             hl_step_get_title (hl_recipe_get (recipe, (guint) reader)), step + 1);
  hl_toast (self->window, refusal);
}

static void
on_preset (GSimpleAction *action, GVariant *places, gpointer data)
{
  const Editing *self = data;
  const HlStepType *type;
  guint index, wanted;

  g_variant_get (places, "(uu)", &index, &wanted);
  if (index >= count_steps (self))
    return;
  type = hl_recipe_get (hl_document_get_recipe (self->document), index)->type;
  for (guint i = 0; type->presets != NULL && type->presets[i].title != NULL; i++)
    if (i == wanted)
      {
        g_auto (HlStep) step = { 0 };

        hl_step_init (&step, type);
        hl_step_reset (&step, type->presets[i].words, NULL);
        hl_document_set_step (self->document, index, &step, NULL);
      }
}

void
hl_step_actions_add (GtkWindow *window, HlDocument *document, HlSidebar *sidebar)
{
  static const GActionEntry history[] = {
    { "undo", on_undo },
    { "redo", on_redo },
  };
  static const GActionEntry edits[] = {
    { "reset", on_reset },
    { "turn", on_turn, "i" },
    { "add-step", on_add_step, "s" },
    { "move-step", on_move_step, "(uu)" },
    { "remove-step", on_remove_step, "u" },
    { "preset", on_preset, "(uu)" },
  };
  Editing *self = g_memdup2 (&(Editing){ window, document, sidebar }, sizeof *self);

  g_object_set_data_full (G_OBJECT (window), "hl-step-actions", self, g_free);
  hl_actions_add (window, history, G_N_ELEMENTS (history), self);
  hl_actions_add_for_picture (window, document, edits, G_N_ELEMENTS (edits), self);
  g_object_bind_property (document, "can-undo", hl_actions_get (window, "undo"), "enabled",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (document, "can-redo", hl_actions_get (window, "redo"), "enabled",
                          G_BINDING_SYNC_CREATE);

  hl_shortcut_add (window, "<Control>z", "win.undo");
  hl_shortcut_add (window, "<Control><Shift>z|<Control>y", "win.redo");
  hl_shortcut_add (window, "<Control>r", "win.turn(1)");
  hl_shortcut_add (window, "<Control><Shift>r", "win.turn(-1)");
}
