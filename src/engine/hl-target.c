/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-target.h"

#include <glib/gi18n-lib.h>

gboolean
hl_target_choose (HlTarget *self,
                  HlDevices *devices,
                  const HlWish *wish,
                  GString *notices,
                  GError **error)
{
  g_autoptr (GError) fault = NULL;

  self->path = wish->has_path ? wish->path : HL_PATH_TUNED;
  /* Even the reference path takes a device if there is one, for a user's kernel. */
  self->device = hl_devices_open (devices, wish->device, notices, &fault);
  if (self->device != NULL)
    return TRUE;
  if (wish->device != NULL || (wish->has_path && wish->path != HL_PATH_REFERENCE))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  self->path = HL_PATH_REFERENCE;
  if (!wish->has_path && notices != NULL)
    g_string_append_printf (notices, "%s. %s\n", fault->message,
                            _ ("Until then Halation uses the reference path, which is slower."));
  return TRUE;
}

HlDeviceInfo
hl_target_get_info (const HlTarget *self)
{
  return self->path == HL_PATH_REFERENCE ? hl_device_info_of_host ()
                                         : *hl_device_get_info (self->device);
}
