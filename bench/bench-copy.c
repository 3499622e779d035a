/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Usage: bench-copy DEVICE [IMAGE STEP]
 *
 * The floor: a plain copy on the device, as large as the step's input or output, whichever is
 * larger. It is timed as bench/run times Halation. */

#include "bench-support.h"
#include "cl/hl-launch.h"
#include "cl/hl-program.h"

#define CPU_WORKERS 16

static const char source[] =
    "kernel void copy (global const uint4 *from, global uint4 *to, int count, int each)\n"
    "{\n"
    "  int first = get_global_id (0) * each, end = min (first + each, count);\n"
    "\n"
    "  for (int i = first; i < end; i++)\n"
    "    to[i] = from[i];\n"
    "}\n";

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
  const int count = (int) (hl_size_area (hl_surface_get_size (self->to)) / 4);
  const int each = on_cpu ? hl_count_parts (count, CPU_WORKERS) : 1;
  g_autoptr (HlRun) run = hl_run_new (self->device, NULL);
  g_autoptr (HlReport) report = NULL;
  g_autoptr (GError) error = NULL;
  const HlLaunch launch = {
    .program = "copy",
    .kernel = "copy",
    .range = { hl_count_parts (count, each), 0 },
    .group = { on_cpu, on_cpu },
    .args = { HL_READ_BUFFER (self->from), HL_WRITE_BUFFER (self->to), HL_INT (count),
              HL_INT (each) },
  };

  if (hl_launch (run, &launch, &error))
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

  if (pixels != NULL && hl_program_add (target.device, "copy", source, &error))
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
