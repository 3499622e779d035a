/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The choice of a device, which is remembered, and of a path. */

#include "config.h"

#include "app/hl-window-private.h"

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
          change_device (hl_window_get_action (self, "device"), g_variant_new_printf ("%u", i),
                         self);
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
    g_simple_action_set_state (hl_window_get_action (self, "path"),
                               g_variant_new_string (hl_path_get_name (report->path)));
}

void
hl_window_init_target (HlWindow *self)
{
  static const GActionEntry actions[] = {
    { "device", NULL, "s", "''", change_device },
    { "path", NULL, "s", "'tuned'", change_path },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  hl_window_watch (self, self->preview, "devices-changed", restore_device);
  hl_window_watch (self, self->preview, "frame", follow_path);
}
