/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-kernel-cache.h"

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
  if (!hl_opencl_check (status, "clCreateCommandQueue", error))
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

gsize
hl_device_get_max_group (HlDevice *self, cl_kernel kernel, GError **error)
{
  gsize most;

  if (!HL_OPENCL (error, clGetKernelWorkGroupInfo, kernel, self->id, CL_KERNEL_WORK_GROUP_SIZE,
                  sizeof most, &most, NULL))
    return 0;
  return MIN (most, self->info.max_group);
}

gboolean
hl_device_check_room (HlDevice *self, GError **error, const char *format, ...)
{
  g_autofree char *variant = NULL;
  va_list arguments;

  if (!hl_opencl_is_pocl (self->info.platform))
    return TRUE;
  va_start (arguments, format);
  variant = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_hash_table_contains (self->variants, variant)
         || (hl_kernel_cache_check_room (error)
             && g_hash_table_add (self->variants, g_steal_pointer (&variant)));
}
