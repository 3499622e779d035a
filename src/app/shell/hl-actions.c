/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/shell/hl-actions.h"

void
hl_actions_add (GtkWindow *window, const GActionEntry *entries, int count, gpointer data)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, count, data);
}

GSimpleAction *
hl_actions_get (GtkWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static void
enable_once (HlDocument *document, GSimpleAction *action)
{
  g_signal_handlers_disconnect_by_func (document, enable_once, action);
  g_simple_action_set_enabled (action, TRUE);
}

void
hl_actions_add_for_picture (GtkWindow *window,
                            HlDocument *document,
                            const GActionEntry *entries,
                            int count,
                            gpointer data)
{
  hl_actions_add (window, entries, count, data);
  for (int i = 0; i < count && hl_document_get_source (document) == NULL; i++)
    {
      GSimpleAction *action = hl_actions_get (window, entries[i].name);

      g_simple_action_set_enabled (action, FALSE);
      g_signal_connect_object (document, "source-changed", G_CALLBACK (enable_once), action, 0);
    }
}

static void
add_shortcut (GtkWindow *window,
              GtkPropagationPhase phase,
              const char *trigger,
              const char *detailed_action)
{
  g_auto (GStrv) keys = g_strsplit (trigger, "|", -1);
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  GtkEventController *controller;

  if (!g_action_parse_detailed_name (detailed_action, &name, &target, NULL))
    g_return_if_reached ();

  controller = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_widget_add_controller (GTK_WIDGET (window), controller);

  /* A menu cannot show a trigger with alternatives, so each key gets a shortcut. It shows the one
   * added last, hence the reverse order. */
  for (guint i = g_strv_length (keys); i-- > 0;)
    {
      GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i]),
                                                gtk_named_action_new (name));

      gtk_shortcut_set_arguments (shortcut, target);
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
    }
}

void
hl_shortcut_add (GtkWindow *window, const char *trigger, const char *detailed_action)
{
  add_shortcut (window, GTK_PHASE_BUBBLE, trigger, detailed_action);
}

void
hl_shortcut_add_overriding (GtkWindow *window, const char *trigger, const char *detailed_action)
{
  add_shortcut (window, GTK_PHASE_CAPTURE, trigger, detailed_action);
}
