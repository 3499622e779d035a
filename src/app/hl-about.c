/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-about.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

static void
describe_device (GString *text, const HlDeviceInfo *device)
{
  g_string_append_printf (text, "\nDevice %d: %s (%s)\n", device->index, device->name,
                          hl_device_type_get_name (device->type));
  g_string_append_printf (text, "  Platform: %s\n  Version: %s\n  Driver: %s\n", device->platform,
                          device->version, device->driver);
  g_string_append_printf (text, "  Compute units: %u\n  Memory: %" G_GUINT64_FORMAT " MiB\n",
                          device->compute_units, device->memory >> 20);
  g_string_append_printf (text, "  Largest group: %" G_GSIZE_FORMAT "\n  Largest image: %d x %d\n",
                          device->max_group, device->max_image.width, device->max_image.height);
}

/* Not translated, since it is for bug reports. */
static char *
make_debug_info (GtkWindow *window, HlPreview *preview)
{
  static const char *const variables[] = { "OCL_ICD_VENDORS", "RUSTICL_ENABLE", "GSK_RENDERER" };
  GString *text = g_string_new ("Halation " HL_VERSION "\n");
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  const HlReport *report = hl_preview_get_report (preview);
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (preview, &count);

  g_string_append_printf (text, "System: %s\n", system != NULL ? system : "unknown");
  g_string_append_printf (text, "GLib %u.%u.%u\n", glib_major_version, glib_minor_version,
                          glib_micro_version);
  g_string_append_printf (text, "GTK %u.%u.%u\n", gtk_get_major_version (),
                          gtk_get_minor_version (), gtk_get_micro_version ());
  g_string_append_printf (text, "libadwaita %u.%u.%u\n", adw_get_major_version (),
                          adw_get_minor_version (), adw_get_micro_version ());
  g_string_append_printf (text, "Display: %s, %s, scale %g\n",
                          G_OBJECT_TYPE_NAME (gtk_widget_get_display (GTK_WIDGET (window))),
                          G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))),
                          hl_widget_get_screen_scale (GTK_WIDGET (window)));
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    if (g_getenv (variables[i]) != NULL)
      g_string_append_printf (text, "%s=%s\n", variables[i], g_getenv (variables[i]));
  if (report != NULL)
    g_string_append_printf (text, "Running on: %s, %s, %s\n", report->device.name,
                            hl_path_get_name (report->path), hl_storage_get_name (report->storage));

  for (guint i = 0; i < count; i++)
    describe_device (text, &devices[i]);
  g_string_append_printf (text, "\n%s", hl_preview_get_notices (preview));
  return g_string_free (text, FALSE);
}

void
hl_about_show (GtkWindow *parent, HlPreview *preview)
{
  g_autofree char *raw = make_debug_info (parent, preview);
  g_autofree char *debug_info = g_utf8_make_valid (raw, -1);

  adw_show_about_window (parent, "application-name", "Halation", "application-icon", HL_APP_ID,
                         "version", HL_VERSION, "comments",
                         _ ("Edit pictures live with OpenCL, and see what each kernel costs"),
                         "license-type", GTK_LICENSE_GPL_3_0, "debug-info", debug_info,
                         "debug-info-filename", "halation-debug.txt", "translator-credits",
                         /* Translators: your name, for the About window. */
                         _ ("translator-credits"), NULL);
}
