/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-device-actions.h"

#include "app/model/hl-settings.h"
#include "app/shell/hl-actions.h"

/* A device's name in the settings. Its index would change as drivers come and go. */
static char *
identify (const HlDeviceInfo *device)
{
  return g_strdup_printf ("%s (%s)", device->name, device->platform);
}

static void
change_device (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlPreview *preview = data;
  g_autoptr (GSettings) settings = hl_settings_new ();
  const char *wanted = g_variant_get_string (state, NULL);
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (preview, &count);
  g_autofree char *identity = NULL;
  guint64 index;

  if (count > 0 && g_ascii_string_to_unsigned (wanted, 10, 0, count - 1, &index, NULL))
    identity = identify (&devices[index]);
  g_settings_set_string (settings, "device", identity != NULL ? identity : "");
  g_simple_action_set_state (action, state);
  hl_preview_set_device (preview, *wanted != '\0' ? wanted : NULL);
}

static void
restore_device (HlPreview *preview, GSimpleAction *action)
{
  g_autoptr (GSettings) settings = hl_settings_new ();
  g_autofree char *remembered = g_settings_get_string (settings, "device");
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (preview, &count);

  g_signal_handlers_disconnect_by_func (preview, restore_device, action);
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *identity = identify (&devices[i]);

      if (g_str_equal (identity, remembered))
        {
          change_device (action, g_variant_new_printf ("%u", i), preview);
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
  hl_preview_set_path (data, path);
}

/* Until the user chooses a path, the menu marks the one that the engine took. */
static void
follow_path (HlPreview *preview, GSimpleAction *action)
{
  const HlReport *report = hl_preview_get_report (preview);

  if (report != NULL && !hl_preview_get_request (preview).wish.has_path)
    g_simple_action_set_state (action, g_variant_new_string (hl_path_get_name (report->path)));
}

void
hl_device_actions_add (GtkWindow *window, HlPreview *preview)
{
  static const GActionEntry actions[] = {
    { "device", NULL, "s", "''", change_device },
    { "path", NULL, "s", "'tuned'", change_path },
  };

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), preview);
  g_signal_connect_object (preview, "devices-changed", G_CALLBACK (restore_device),
                           hl_actions_get (window, "device"), 0);
  g_signal_connect_object (preview, "frame", G_CALLBACK (follow_path),
                           hl_actions_get (window, "path"), 0);
}
