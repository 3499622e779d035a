/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's keys. */

#include "config.h"

#include "app/hl-window-private.h"

static void
stop_peeking (HlWindow *self)
{
  self->peek_key = 0;
  hl_preview_set_peeking (self->preview, FALSE);
}

static gboolean
on_key_pressed (HlWindow *self, guint key, guint code, GdkModifierType state)
{
  if (gdk_keyval_to_lower (key) != GDK_KEY_o || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  self->peek_key = code;
  hl_preview_set_peeking (self->preview, TRUE);
  return GDK_EVENT_STOP;
}

static void
on_key_released (HlWindow *self, guint key, guint code)
{
  if (code == self->peek_key)
    stop_peeking (self);
}

static void
add_shortcut (GtkShortcutController *controller, const char *trigger, const char *detailed_action)
{
  g_auto (GStrv) keys = g_strsplit (trigger, "|", -1);
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (!g_action_parse_detailed_name (detailed_action, &name, &target, NULL))
    g_return_if_reached ();

  /* Menus show no trigger that has alternatives, and of several shortcuts the last one added. */
  for (guint i = g_strv_length (keys); i-- > 0;)
    {
      GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i]),
                                                gtk_named_action_new (name));

      gtk_shortcut_set_arguments (shortcut, target);
      gtk_shortcut_controller_add_shortcut (controller, shortcut);
    }
}

void
hl_window_add_shortcut (HlWindow *self, const char *trigger, const char *detailed_action)
{
  add_shortcut (self->shortcuts, trigger, detailed_action);
}

void
hl_window_add_overriding_shortcut (HlWindow *self, const char *trigger, const char *detailed_action)
{
  add_shortcut (self->overriding_shortcuts, trigger, detailed_action);
}

static GtkShortcutController *
add_controller (HlWindow *self, GtkPropagationPhase phase)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return GTK_SHORTCUT_CONTROLLER (controller);
}

void
hl_window_init_keys (HlWindow *self)
{
  static const char *const keys[][2] = {
    { "<Control>n", "app.new-window" },
    { "<Control>q", "app.quit" },
    { "<Control>w", "window.close" },
    { "<Control>z", "win.undo" },
    { "<Control><Shift>z|<Control>y", "win.redo" },
    { "<Control>r", "win.turn(1)" },
    { "<Control><Shift>r", "win.turn(-1)" },
    { "0|KP_0|<Control>0", "win.zoom(0.0)" },
    { "1|KP_1|<Control>1", "win.zoom(1.0)" },
    { "plus|equal|KP_Add|<Control>plus|<Control>equal|<Control>KP_Add", "win.step-zoom(1)" },
    { "minus|KP_Subtract|<Control>minus|<Control>KP_Subtract", "win.step-zoom(-1)" },
    { "s", "win.split" },
    { "<Shift>F9", "win.timings" },
    { "F9", "win.sidebar" },
    { "<Alt>Left", "win.page::editor" },
    { "F1", "win.help" },
  };
  GtkEventController *held = gtk_event_controller_key_new ();

  self->shortcuts = add_controller (self, GTK_PHASE_BUBBLE);
  self->overriding_shortcuts = add_controller (self, GTK_PHASE_CAPTURE);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    hl_window_add_shortcut (self, keys[i][0], keys[i][1]);

  g_signal_connect_swapped (held, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (held, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), held);
  /* The release would go to another window. */
  g_signal_connect (self, "notify::is-active", G_CALLBACK (stop_peeking), NULL);
}
