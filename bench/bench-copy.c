/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Usage: bench-copy DEVICE [IMAGE STEP]
 *
 * The floor: a plain copy on the device, as large as the step's input or output, whichever is
 * larger. It is timed as bench/run times Halation. */

#include "bench-support.h"
#include "cl/hl-bandwidth.h"

typedef struct
{
  HlDevice *device;
  HlSurface *from, *to;
} Copy;

static double
copy (gpointer data)
{
  const Copy *self = data;
  const gboolean on_cpu = hl_device_get_info (self->device)->type == HL_DEVICE_CPU;
  g_autoptr (HlRun) run = hl_run_new (self->device, NULL);
  g_autoptr (HlReport) report = NULL;
  g_autoptr (GError) error = NULL;

  if (hl_bandwidth_launch_copy (run, self->from, self->to, &error))
    report = hl_run_finish (run, &error);
  bench_check (error);
  return on_cpu ? 0 : hl_report_get_kernel_ms (report);
}

static double
measure (const char *device, const char *path, const char *step)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) image = bench_load (path);
  g_autoptr (HlRecipe) recipe = bench_parse (step);
  g_autoptr (GError) error = NULL;
  HlSize input = hl_image_get_size (image);
  HlSize output = hl_step_get_size (hl_recipe_get (recipe, 0), input);
  HlSize size = hl_size_area (output) > hl_size_area (input) ? output : input;
  HlTarget target = bench_open (devices, device);
  g_autoptr (HlSurface) from = hl_surface_new (target.device, size, HL_PIXELS_BYTES);
  g_autoptr (HlSurface) to = hl_surface_new (target.device, size, HL_PIXELS_BYTES);
  HlImage *pixels = hl_surface_write (from, &error);

  if (pixels != NULL)
    memset (pixels->pixels, 1, hl_image_get_byte_count (pixels));
  bench_check (error);
  return bench_time (copy, &(Copy){ target.device, from, to });
}

int
main (int argc, char **argv)
{
  if (argc == 4)
    g_print ("%f\n", measure (argv[1], argv[2], argv[3]));
  else
    g_print ("Copy\n");
  return EXIT_SUCCESS;
}
