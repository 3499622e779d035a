/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-launch.h"
#include "cl/hl-private.h"

#include <glib/gi18n-lib.h>

/* A driver may list a device that it cannot compile for, or whose results are rubbish. */
static gboolean
run_probe (HlDevice *self, GError **error)
{
  const HlSize size = { 2, 1 };
  const guint32 factor = 0x01020304;
  g_autoptr (HlSurface) output = hl_surface_new (self, size, HL_PIXELS_BYTES);
  g_autoptr (HlRun) run = hl_run_new (self, NULL);
  g_autoptr (HlReport) report = NULL;
  const HlImage *result;
  const HlLaunch launch = {
    .program = "probe.cl",
    .kernel = "probe",
    .range = { size.width, 0 },
    .group = { 1, 1 },
    .args = { HL_WRITE_BUFFER (output), HL_VALUE (factor) },
  };

  if (!hl_launch (run, &launch, error) || (result = hl_surface_read (output, run, error)) == NULL
      || (report = hl_run_finish (run, error)) == NULL)
    return FALSE;
  for (int x = 0; x < size.width; x++)
    if (memcmp (hl_image_pixel (result, x, 0), &(guint32){ factor * (guint32) (x + 1) }, 4) != 0)
      return hl_fail (error, HL_ERROR_OPENCL, _ ("A test kernel gave a wrong result"));
  return TRUE;
}

/* Mesa 22.3's Rusticl gives every event the same times. */
static gboolean
test_device (HlDevice *self, GError **error)
{
  cl_ulong earlier;

  if (!run_probe (self, error))
    return FALSE;
  earlier = self->clock_ns;
  if (!run_probe (self, error))
    return FALSE;
  self->info.timed_by_host = self->clock_ns == earlier;
  return TRUE;
}

/* A table may have many megabytes, and is looked up for each frame. */
static guint
hash_table (gconstpointer table)
{
  const gsize size = g_bytes_get_size ((GBytes *) table);
  g_autoptr (GBytes) start = g_bytes_new_from_bytes ((GBytes *) table, 0, MIN (size, 1024));

  return g_bytes_hash (start) + (guint) size;
}

static gboolean
are_tables_equal (gconstpointer a, gconstpointer b)
{
  return a == b || g_bytes_equal (a, b);
}

HlDevice *
hl_device_new (cl_device_id id, const HlDeviceInfo *info, GError **error)
{
  g_autoptr (HlDevice) self = g_new0 (HlDevice, 1);
  cl_int status;

  self->info = *info;
  self->id = id;
  self->programs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify) hl_opencl_release_program);
  self->kernels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) hl_opencl_release_kernel);
  self->tables =
      g_hash_table_new_full (hash_table, are_tables_equal, (GDestroyNotify) g_bytes_unref,
                             (GDestroyNotify) hl_opencl_release_memory);
  self->variants = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->pool = hl_pool_new (self);

  self->context = clCreateContext (NULL, 1, &id, NULL, NULL, &status);
  if (!hl_opencl_check (status, "clCreateContext", error))
    return NULL;
  self->queue = clCreateCommandQueue (self->context, id, CL_QUEUE_PROFILING_ENABLE, &status);
  if (!hl_opencl_check (status, "clCreateCommandQueue", error) || !test_device (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hl_device_free (HlDevice *self)
{
  g_datalist_clear (&self->data);
  if (self->queue != NULL)
    HL_OPENCL_OR_WARN (clFinish, self->queue);
  hl_pool_free (self->pool);
  g_hash_table_unref (self->variants);
  g_hash_table_unref (self->tables);
  g_hash_table_unref (self->kernels);
  g_hash_table_unref (self->programs);
  if (self->queue != NULL)
    HL_OPENCL_OR_WARN (clReleaseCommandQueue, self->queue);
  if (self->context != NULL)
    HL_OPENCL_OR_WARN (clReleaseContext, self->context);
  g_free (self);
}

const HlDeviceInfo *
hl_device_get_info (const HlDevice *self)
{
  return &self->info;
}

void
hl_device_trim (HlDevice *self)
{
  hl_pool_empty (self->pool);
}

GData **
hl_device_get_data (HlDevice *self)
{
  return &self->data;
}
