/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-launch.h"

#include "cl/hl-device-private.h"
#include "cl/hl-launch-plan.h"
#include "cl/hl-program-private.h"
#include "cl/hl-recording-private.h"
#include "cl/hl-run-private.h"
#include "cl/hl-surface-private.h"
#include "cl/hl-transfer.h"
#include "core/hl-stats.h"

#include <glib/gi18n-lib.h>

#define MAX_TABLES 64
#define FIRST_BAND_ITEMS (1 << 15)
#define BAND_MS 25.0

/* The part of a range that is enqueued at once. */
typedef struct
{
  size_t offset[2], global[2];
} Band;

static gboolean
is_first (const Band *band)
{
  return band->offset[0] == 0 && band->offset[1] == 0;
}

/* Tables seldom change from one frame to the next, so they are kept by their content. */
static cl_mem
get_table (HlDevice *device, const HlArg *arg, GError **error)
{
  g_autoptr (GBytes) content =
      arg->bytes != NULL ? g_bytes_ref (arg->bytes) : g_bytes_new (arg->data, arg->size);
  cl_mem table = g_hash_table_lookup (device->tables, content);
  cl_int status;

  if (table != NULL)
    return table;
  table = clCreateBuffer (device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, arg->size,
                          (void *) arg->data, &status);
  if (!hl_opencl_check (status, "clCreateBuffer", error))
    return NULL;
  g_hash_table_insert (device->tables, g_steal_pointer (&content), table);
  return table;
}

static cl_mem
get_memory (HlRun *run, const HlArg *arg, GPtrArray *scratch, GError **error)
{
  HlDevice *device = hl_run_get_device (run);
  HlBlock *block;
  cl_mem memory;

  if (arg->kind == HL_ARG_TABLE)
    return get_table (device, arg, error);
  if (arg->kind == HL_ARG_READ)
    return hl_surface_get_for_reading (arg->surface, run, arg->storage, error);
  if (arg->kind == HL_ARG_SCRATCH)
    {
      block = hl_pool_take_bytes (device->pool, arg->size, error);
      if (block == NULL)
        return NULL;
      g_ptr_array_add (scratch, block);
      return block->memory;
    }

  if (arg->kind == HL_ARG_WRITE_CLEARED)
    hl_record_transfer (run, HL_CALL_CLEAR, arg->surface);
  memory = hl_surface_get_for_writing (arg->surface, arg->storage, error);
  if (memory != NULL && arg->kind == HL_ARG_WRITE_CLEARED
      && !hl_transfer_clear (device, memory, arg->storage == HL_STORAGE_IMAGES,
                             hl_surface_get_size (arg->surface),
                             hl_surface_get_pixel_type (arg->surface), error))
    return NULL;
  return memory;
}

static gboolean
set_args (HlRun *run, cl_kernel kernel, const HlArg *args, GPtrArray *scratch, GError **error)
{
  for (cl_uint i = 0; i < HL_MAX_ARGS && args[i].kind != HL_ARG_END; i++)
    {
      const void *value = args[i].data;
      gsize size = args[i].size;
      cl_mem memory;

      if (args[i].kind != HL_ARG_VALUE)
        {
          memory = get_memory (run, &args[i], scratch, error);
          if (memory == NULL)
            return FALSE;
          value = &memory;
          size = sizeof (cl_mem);
        }
      if (!HL_OPENCL (error, clSetKernelArg, kernel, i, size, value))
        return FALSE;
    }
  return TRUE;
}

static cl_kernel
get_kernel (HlRun *run, const HlLaunch *launch, gsize *max_group, GError **error)
{
  HlDevice *device = hl_run_get_device (run);
  cl_kernel kernel =
      hl_program_get_kernel (device, launch->program, launch->options, launch->kernel, error);

  *max_group = kernel != NULL ? hl_device_get_max_group (device, kernel, error) : 0;
  return *max_group > 0 ? kernel : NULL;
}

gsize
hl_launch_get_max_group (HlRun *run, const HlLaunch *launch, GError **error)
{
  gsize max_group;

  get_kernel (run, launch, &max_group, error);
  return max_group;
}

/* Fills in the timing's sizes. Those of a 1-D range have a height of 1. */
static gboolean
plan_range (const HlDeviceInfo *device,
            const HlLaunch *launch,
            gsize max_group,
            HlTiming *timing,
            GError **error)
{
  const gboolean flat = launch->range.height == 0;
  const HlSize most = device->max_group_size;
  HlSize group = launch->group;

  if (group.width == 0)
    {
      group = launch->usual_group;
      if (group.width == 0)
        group = flat ? (HlSize){ 256, 1 } : (HlSize){ 32, 8 };
      group.width = MIN (MIN (group.width, most.width), (int) max_group);
      group.height = MIN (MIN (group.height, most.height), (int) max_group / group.width);
    }
  group.height = MAX (group.height, 1);
  if (hl_size_area (group) <= max_group && flat)
    group = (HlSize){ group.width * group.height, 1 };
  if (hl_size_area (group) > max_group || !hl_size_fits (group, most))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("A local size of %d × %d is too large: “%s” takes at most %d work-items in "
                       "a group of this kernel, and %d × %d along its sides"),
                    group.width, group.height, device->name, (int) max_group, most.width,
                    most.height);

  timing->dimensions = flat ? 1 : 2;
  timing->local = group;
  timing->global.width = hl_count_parts (launch->range.width, group.width) * group.width;
  timing->global.height =
      hl_count_parts (MAX (launch->range.height, 1), group.height) * group.height;
  return TRUE;
}

static gboolean
uses_images (const HlLaunch *launch)
{
  for (guint i = 0; i < HL_MAX_ARGS; i++)
    if (launch->args[i].storage == HL_STORAGE_IMAGES)
      return TRUE;
  return FALSE;
}

/* PoCL has a variant of a kernel for each local size, for an offset and for a very long range. */
static gboolean
check_room (HlDevice *device,
            const HlLaunch *launch,
            const HlTiming *timing,
            const Band *band,
            GError **error)
{
  return hl_device_check_room (device, error, "%s %s %s %d %d %d %d", launch->program,
                               launch->options != NULL ? launch->options : "", launch->kernel,
                               timing->local.width, timing->local.height, !is_first (band),
                               MAX (band->global[0], band->global[1]) >= G_MAXUINT16);
}

static gboolean
enqueue_band (HlRun *run,
              cl_kernel kernel,
              const HlTiming *timing,
              const Band *band,
              GError **error)
{
  HlDevice *device = hl_run_get_device (run);
  const gboolean by_host = device->info.timed_by_host;
  const size_t local[2] = { (size_t) timing->local.width, (size_t) timing->local.height };
  const HlTiming *fresh = is_first (band) ? timing : NULL;
  cl_event event = NULL, *recorded;
  double started;

  if (by_host && !HL_OPENCL (error, clFinish, device->queue))
    return FALSE;
  recorded = by_host ? NULL : hl_record_command (device);
  started = hl_now_ms ();
  if (!HL_OPENCL (error, clEnqueueNDRangeKernel, device->queue, kernel, timing->dimensions,
                  band->offset, band->global, local, 0, NULL, by_host ? NULL : &event)
      || (by_host && !HL_OPENCL (error, clFinish, device->queue)))
    return FALSE;
  if (by_host)
    hl_run_add_time (run, fresh, hl_now_ms () - started);
  else
    hl_run_add_event (run, fresh, event);

  if (recorded == NULL)
    return TRUE;
  if (!HL_OPENCL (error, clRetainEvent, event))
    return FALSE;
  *recorded = event;
  return TRUE;
}

/* An enqueued kernel cannot be stopped, which matters on a slow device. So on a CPU, cancellable
 * work is enqueued one launch at a time, and a kernel on image objects one band at a time. */
static gboolean
enqueue (HlRun *run,
         const HlLaunch *launch,
         cl_kernel kernel,
         const HlTiming *timing,
         GError **error)
{
  HlDevice *device = hl_run_get_device (run);
  GCancellable *cancellable = hl_run_get_cancellable (run);
  const gboolean paced = cancellable != NULL && device->info.type == HL_DEVICE_CPU;
  const guint axis = timing->dimensions - 1;
  const size_t group = (size_t) (axis == 0 ? timing->local.width : timing->local.height);
  Band band = { .global = { (size_t) timing->global.width, (size_t) timing->global.height } };
  const size_t total = band.global[axis];
  double wanted = paced && uses_images (launch) ? FIRST_BAND_ITEMS / (double) band.global[1 - axis]
                                                : (double) total;

  for (; band.offset[axis] < total; band.offset[axis] += band.global[axis])
    {
      double started = hl_now_ms ();

      band.global[axis] = MIN (((size_t) wanted / group + 1) * group, total - band.offset[axis]);
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !check_room (device, launch, timing, &band, error)
          || !enqueue_band (run, kernel, timing, &band, error)
          || (paced && !HL_OPENCL (error, clFinish, device->queue)))
        return FALSE;
      wanted = (double) band.global[axis] * MIN (BAND_MS / (hl_now_ms () - started), 16);
    }
  return TRUE;
}

gboolean
hl_launch (HlRun *run, const HlLaunch *launch, GError **error)
{
  HlDevice *device = hl_run_get_device (run);
  g_autoptr (GPtrArray) scratch =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_block_give_back);
  HlTiming timing = { .name = launch->name != NULL ? launch->name : launch->kernel,
                      .kernel = launch->kernel,
                      .program = launch->program,
                      .stage = launch->stage };
  gsize max_group;
  cl_kernel kernel = get_kernel (run, launch, &max_group, error);

  if (g_hash_table_size (device->tables) > MAX_TABLES)
    g_hash_table_remove_all (device->tables);
  if (kernel == NULL || !plan_range (&device->info, launch, max_group, &timing, error)
      || !hl_launch_show (run, launch, &timing, error)
      || !set_args (run, kernel, launch->args, scratch, error))
    return FALSE;
  hl_record_launch (run, launch, &timing);
  return enqueue (run, launch, kernel, &timing, error);
}

int
hl_launch_fit_row (HlRun *run, const HlLaunch *launch, int wanted, GError **error)
{
  const HlDeviceInfo *device = hl_device_get_info (hl_run_get_device (run));
  const gsize most = hl_launch_get_max_group (run, launch, error);

  return (int) MIN (most, (gsize) MIN (wanted, device->max_group_size.width));
}
