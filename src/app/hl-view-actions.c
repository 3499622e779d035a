/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-view-actions.h"

#include "app/shell/hl-actions.h"

typedef struct
{
  HlPreview *preview;
  guint key_code; /* of the key that is held, or 0 */
} Peek;

static void
stop_peeking (Peek *self)
{
  self->key_code = 0;
  hl_preview_set_peeking (self->preview, FALSE);
}

static gboolean
on_key_pressed (Peek *self, guint key, guint code, GdkModifierType state)
{
  if (gdk_keyval_to_lower (key) != GDK_KEY_o || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  self->key_code = code;
  hl_preview_set_peeking (self->preview, TRUE);
  return GDK_EVENT_STOP;
}

static void
on_key_released (Peek *self, guint key, guint code)
{
  if (code == self->key_code)
    stop_peeking (self);
}

static void
on_zoom (GSimpleAction *action, GVariant *zoom, gpointer canvas)
{
  hl_canvas_set_zoom (canvas, g_variant_get_double (zoom));
}

static void
on_step_zoom (GSimpleAction *action, GVariant *direction, gpointer canvas)
{
  hl_canvas_step_zoom (canvas, g_variant_get_int32 (direction));
}

static void
change_split (GSimpleAction *action, GVariant *state, gpointer canvas)
{
  g_simple_action_set_state (action, state);
  hl_canvas_set_split (canvas, g_variant_get_boolean (state));
}

static void
add_peek_key (GtkWindow *window, HlPreview *preview)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  Peek *peek = g_new0 (Peek, 1);

  peek->preview = preview;
  g_object_set_data_full (G_OBJECT (window), "hl-peek", peek, g_free);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), peek);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), peek);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  /* Once another window is active, the key's release goes there. */
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (stop_peeking), peek);
}

void
hl_view_actions_add (GtkWindow *window, HlPreview *preview, HlCanvas *canvas)
{
  static const GActionEntry actions[] = {
    { "zoom", on_zoom, "d" },
    { "step-zoom", on_step_zoom, "i" },
    { "split", NULL, NULL, "false", change_split },
  };

  hl_actions_add_for_picture (window, hl_preview_get_document (preview), actions,
                              G_N_ELEMENTS (actions), canvas);
  hl_shortcut_add (window, "0|KP_0|<Control>0", "win.zoom(0.0)");
  hl_shortcut_add (window, "1|KP_1|<Control>1", "win.zoom(1.0)");
  hl_shortcut_add (window, "plus|equal|KP_Add|<Control>plus|<Control>equal|<Control>KP_Add",
                   "win.step-zoom(1)");
  hl_shortcut_add (window, "minus|KP_Subtract|<Control>minus|<Control>KP_Subtract",
                   "win.step-zoom(-1)");
  hl_shortcut_add (window, "s", "win.split");
  add_peek_key (window, preview);
}
