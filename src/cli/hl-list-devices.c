/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"

#include <glib/gi18n-lib.h>

static void
print_device (const HlDeviceInfo *info, gboolean is_default, const char *fault)
{
  g_autofree char *memory = g_format_size (info->memory);

  g_print ("%d: %s (%s)%s\n", info->index, info->name, hl_device_type_get_name (info->type),
           is_default ? _ (", the default") : "");
  g_print (_ ("   %s, %s, driver %s\n"), info->platform, info->version, info->driver);
  g_print (
      _ ("   Compute units: %u. Memory: %s. Largest group: %d. Largest image object: %d × %d\n"),
      info->compute_units, memory, (int) info->max_group, info->max_image.width,
      info->max_image.height);
  if (fault != NULL)
    g_print ("   %s\n", fault);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  HlTarget target;
  int chosen;

  if (!hl_cli_parse (cli, NULL, 0, 0, error) || !hl_cli_get_target (cli, &target, error))
    return FALSE;
  chosen = hl_target_get_info (&target).index;

  hl_json_begin_object (json, NULL);
  if (chosen >= 0)
    hl_json_add_int (json, "default", chosen);
  else
    hl_json_add_string (json, "default", NULL);
  hl_json_begin_array (json, "devices");
  for (guint i = 0; i < hl_devices_get_count (hl_cli_get_devices (cli)); i++)
    {
      const HlDeviceInfo *info = hl_devices_get_info (hl_cli_get_devices (cli), i);

      hl_json_add_device (json, NULL, info);
      if (!cli->json)
        print_device (info, info->index == chosen,
                      hl_devices_get_fault (hl_cli_get_devices (cli), i));
    }
  json_builder_end_object (json_builder_end_array (json));
  if (cli->json)
    hl_json_print (json);
  return TRUE;
}

const HlCommand hl_command_devices = {
  .name = "devices",
  .summary = N_ ("List the OpenCL devices"),
  .run = run,
};
