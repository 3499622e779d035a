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
    { "F1", "win.help" },
  };
  GtkEventController *held = gtk_event_controller_key_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    hl_window_add_shortcut (self, keys[i][0], keys[i][1]);

  g_signal_connect_swapped (held, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (held, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), held);
  /* The release would go to another window. */
  g_signal_connect (self, "notify::is-active", G_CALLBACK (stop_peeking), NULL);
}
