/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window's keys, and its actions but for those that deal with files. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/hl-about.h"
#include "steps/hl-registry.h"

static GSimpleAction *
find_action (HlWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

gboolean
hl_window_is_on (HlWindow *self, const char *toggle)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (find_action (self, toggle)));

  return g_variant_get_boolean (state);
}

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
  g_simple_action_set_enabled (find_action (self, "undo"), hl_document_can_undo (self->document));
  g_simple_action_set_enabled (find_action (self, "redo"), hl_document_can_redo (self->document));
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_document_reset (HL_WINDOW (data)->document);
}

static void
on_turn (GSimpleAction *action, GVariant *quarters, gpointer data)
{
  hl_document_turn (HL_WINDOW (data)->document, g_variant_get_int32 (quarters) % 4);
}

static void
on_add_step (GSimpleAction *action, GVariant *name, gpointer data)
{
  const HlStepType *type = hl_registry_find (g_variant_get_string (name, NULL), NULL);

  if (type != NULL)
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
change_layout (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  hl_window_update_layout (data);
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  hl_window_show_page (data, g_variant_get_string (name, NULL));
}

static void
on_tool (GSimpleAction *action, GVariant *name, gpointer data)
{
  g_autoptr (GVariant) open = g_action_get_state (G_ACTION (action));

  hl_window_show_tool (data, g_variant_equal (open, name) ? "" : g_variant_get_string (name, NULL));
}

/* Indices change as drivers come and go, so the settings know a device by this. */
static char *
identify (const HlDeviceInfo *device)
{
  return g_strdup_printf ("%s (%s)", device->name, device->platform);
}

static void
change_device (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlWindow *self = data;
  const char *wanted = g_variant_get_string (state, NULL);
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (self->preview, &count);
  g_autofree char *identity = NULL;
  guint64 index;

  if (count > 0 && g_ascii_string_to_unsigned (wanted, 10, 0, count - 1, &index, NULL))
    identity = identify (&devices[index]);
  g_settings_set_string (self->settings, "device", identity != NULL ? identity : "");
  g_simple_action_set_state (action, state);
  hl_preview_set_device (self->preview, *wanted != '\0' ? wanted : NULL);
}

static void
restore_device (HlWindow *self)
{
  g_autofree char *remembered = g_settings_get_string (self->settings, "device");
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (self->preview, &count);

  g_signal_handlers_disconnect_by_func (self->preview, restore_device, self);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *identity = identify (&devices[i]);

      if (g_str_equal (identity, remembered))
        {
          change_device (find_action (self, "device"), g_variant_new_printf ("%u", i), self);
          return;
        }
    }
}

static void
change_path (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlPath path;

  if (!hl_path_parse (g_variant_get_string (state, NULL), &path, NULL))
    return;
  g_simple_action_set_state (action, state);
  hl_preview_set_path (HL_WINDOW (data)->preview, path);
}

/* Until the user chooses a path, the menu marks the one that the engine took. */
static void
follow_path (HlWindow *self)
{
  const HlReport *report = hl_preview_get_report (self->preview);

  if (report != NULL && !hl_preview_get_request (self->preview).wish.has_path)
    g_simple_action_set_state (find_action (self, "path"),
                               g_variant_new_string (hl_path_get_name (report->path)));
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
init_keys (HlWindow *self)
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
    { "plus|equal|KP_Add|<Control>plus|<Control>equal", "win.step-zoom(1)" },
    { "minus|KP_Subtract|<Control>minus", "win.step-zoom(-1)" },
    { "s", "win.split" },
    { "<Shift>F9", "win.timings" },
    { "F9", "win.sidebar" },
    { "<Alt>Left", "win.page::editor" },
    { "F1", "win.help" },
  };
  GtkEventController *held = gtk_event_controller_key_new ();

  self->shortcuts = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (self->shortcuts));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    hl_window_add_shortcut (self, keys[i][0], keys[i][1]);

  g_signal_connect_swapped (held, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (held, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), held);
  /* The release would go to another window. */
  g_signal_connect (self, "notify::is-active", G_CALLBACK (stop_peeking), NULL);
}

void
hl_window_init_actions (HlWindow *self)
{
  static const GActionEntry always[] = {
    { "undo", on_undo },
    { "redo", on_redo },
    { "device", NULL, "s", "''", change_device },
    { "path", NULL, "s", "'tuned'", change_path },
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
    { "timings", NULL, NULL, "true", change_layout },
    { "sidebar", NULL, NULL, "true", change_layout },
    { "page", on_page, "s" },
    { "tool", on_tool, "s", "''" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), always, G_N_ELEMENTS (always), self);
  hl_window_add_actions (self, with_picture, G_N_ELEMENTS (with_picture), self);
  init_keys (self);

  g_signal_connect_object (self->document, "recipe-changed", G_CALLBACK (update_history), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (update_history), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "devices-changed", G_CALLBACK (restore_device), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (follow_path), self,
                           G_CONNECT_SWAPPED);
  update_history (self);
}

void
hl_window_add_actions (HlWindow *self, const GActionEntry *entries, int count, gpointer data)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, count, data);
  for (int i = 0; i < count && hl_document_get_source (self->document) == NULL; i++)
    {
      g_simple_action_set_enabled (find_action (self, entries[i].name), FALSE);
      g_ptr_array_add (self->picture_actions, find_action (self, entries[i].name));
    }
}

void
hl_window_add_shortcut (HlWindow *self, const char *trigger, const char *detailed_action)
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
      gtk_shortcut_controller_add_shortcut (self->shortcuts, shortcut);
    }
}
