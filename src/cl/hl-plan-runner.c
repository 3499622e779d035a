/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-plan.h"
#include "cl/hl-program-private.h"
#include "core/hl-stats.h"

#include <glib/gi18n-lib.h>

/* What stands behind one position of the arguments. */
typedef struct
{
  HlPlanArgument shape; /* that `memory` was made for, without content */
  cl_mem memory;
  cl_sampler sampler;
} Slot;

struct _HlPlanRunner
{
  HlDevice *device;
  GArray *slots;
};

static void
clear_slot (gpointer data)
{
  Slot *slot = data;

  g_clear_pointer (&slot->memory, hl_opencl_release_memory);
  if (slot->sampler != NULL)
    HL_OPENCL_OR_WARN (clReleaseSampler, g_steal_pointer (&slot->sampler));
}

HlPlanRunner *
hl_plan_runner_new (HlDevice *device)
{
  HlPlanRunner *self = g_new (HlPlanRunner, 1);

  *self = (HlPlanRunner){ device, g_array_new (FALSE, TRUE, sizeof (Slot)) };
  return self;
}

gsize
hl_plan_runner_get_max_group (HlPlanRunner *self,
                              const char *program,
                              const char *kernel,
                              GError **error)
{
  cl_kernel found = hl_program_get_kernel (self->device, program, NULL, kernel, error);

  if (found == NULL)
    return 0;
  /* NVIDIA's driver answers 256 for every kernel, but runs larger groups, as CUDA does. */
  if (hl_opencl_is_nvidia (self->device->info.platform))
    return self->device->info.max_group;
  return hl_device_get_max_group (self->device, found, error);
}

static gboolean
make_sampler (const HlDevice *device, Slot *slot, HlSampler sampler, GError **error)
{
  static const cl_addressing_mode modes[] = { CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                              CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT };
  cl_int status;

  clear_slot (slot);
  slot->sampler = clCreateSampler (
      device->context, sampler.is_normalized ? CL_TRUE : CL_FALSE, modes[sampler.address],
      sampler.is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status);
  return hl_opencl_check (status, "clCreateSampler", error);
}

static gboolean
make_memory (const HlDevice *device, Slot *slot, const HlPlanArgument *argument, GError **error)
{
  static const cl_channel_type types[] = { CL_UNORM_INT8, CL_UNSIGNED_INT8, CL_SIGNED_INT16,
                                           CL_FLOAT };
  const cl_image_format format = { CL_RGBA, types[argument->texel] };
  const cl_image_desc description = { CL_MEM_OBJECT_IMAGE2D, (size_t) argument->size.width,
                                      (size_t) argument->size.height };
  const gboolean is_image = argument->kind == HL_PLAN_IMAGE;
  cl_int status;

  if (slot->memory != NULL && slot->shape.kind == argument->kind
      && slot->shape.length == argument->length && slot->shape.texel == argument->texel
      && hl_size_equal (slot->shape.size, argument->size))
    return TRUE;
  clear_slot (slot);
  if (argument->length > device->info.max_allocation
      || (is_image && !hl_size_fits (argument->size, device->info.max_image)))
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("The picture is too large for a kernel on “%s”; resize it first"),
                    device->info.name);
  slot->shape = *argument;
  slot->shape.content = NULL;
  slot->memory =
      is_image
          ? clCreateImage (device->context, CL_MEM_READ_WRITE, &format, &description, NULL, &status)
          : clCreateBuffer (device->context, CL_MEM_READ_WRITE, argument->length, NULL, &status);
  return hl_opencl_check (status, is_image ? "clCreateImage" : "clCreateBuffer", error);
}

static gboolean
enqueue_transfer (const HlDevice *device,
                  const Slot *slot,
                  void *data,
                  gboolean to_device,
                  cl_event *event,
                  GError **error)
{
  const size_t origin[3] = { 0 };
  const size_t region[3] = { (size_t) slot->shape.size.width, (size_t) slot->shape.size.height, 1 };

  if (slot->shape.kind == HL_PLAN_IMAGE)
    return to_device ? HL_OPENCL (error, clEnqueueWriteImage, device->queue, slot->memory, CL_TRUE,
                                  origin, region, 0, 0, data, 0, NULL, event)
                     : HL_OPENCL (error, clEnqueueReadImage, device->queue, slot->memory, CL_TRUE,
                                  origin, region, 0, 0, data, 0, NULL, event);
  return to_device ? HL_OPENCL (error, clEnqueueWriteBuffer, device->queue, slot->memory, CL_TRUE,
                                0, slot->shape.length, data, 0, NULL, event)
                   : HL_OPENCL (error, clEnqueueReadBuffer, device->queue, slot->memory, CL_TRUE, 0,
                                slot->shape.length, data, 0, NULL, event);
}

static gboolean
transfer (const HlDevice *device,
          const Slot *slot,
          void *data,
          gboolean to_device,
          HlEventTimes *times,
          GError **error)
{
  g_auto (cl_event) event = NULL;

  times->host_ms = hl_now_ms ();
  /* A blocking write may return once the driver has a copy. */
  return enqueue_transfer (device, slot, data, to_device, &event, error)
         && HL_OPENCL (error, clWaitForEvents, 1, &event)
         && hl_opencl_get_event_times (event, times, error);
}

static gboolean
fail_memory (GError **error)
{
  return hl_fail (error, HL_ERROR_OUT_OF_MEMORY, _ ("There is not enough memory"));
}

static gboolean
upload (const HlDevice *device, const Slot *slot, HlPlanArgument *argument, GError **error)
{
  GBytes *content = argument->content;
  g_autofree void *zeros = content == NULL ? g_try_malloc0 (slot->shape.length) : NULL;
  void *data = content != NULL ? (void *) g_bytes_get_data (content, NULL) : zeros;

  return data != NULL ? transfer (device, slot, data, TRUE, &argument->upload_times, error)
                      : fail_memory (error);
}

static gboolean
read_back (const HlDevice *device, const Slot *slot, HlPlanArgument *argument, GError **error)
{
  void *data;

  g_clear_pointer (&argument->content, g_bytes_unref);
  if ((data = g_try_malloc (slot->shape.length)) == NULL)
    return fail_memory (error);
  argument->content = g_bytes_new_take (data, slot->shape.length);
  return transfer (device, slot, data, FALSE, &argument->readback_times, error);
}

static gboolean
set_argument (HlPlanRunner *self,
              cl_kernel kernel,
              guint index,
              HlPlanArgument *argument,
              GError **error)
{
  Slot *slot = &g_array_index (self->slots, Slot, index);

  if (argument->kind == HL_PLAN_VALUE || argument->kind == HL_PLAN_LOCAL)
    return HL_OPENCL (error, clSetKernelArg, kernel, index, argument->length,
                      argument->content != NULL ? g_bytes_get_data (argument->content, NULL)
                                                : NULL);
  if (argument->kind == HL_PLAN_SAMPLER)
    return make_sampler (self->device, slot, argument->sampler, error)
           && HL_OPENCL (error, clSetKernelArg, kernel, index, sizeof (cl_sampler), &slot->sampler);
  return make_memory (self->device, slot, argument, error)
         && (argument->is_unchanged || upload (self->device, slot, argument, error))
         && HL_OPENCL (error, clSetKernelArg, kernel, index, sizeof (cl_mem), &slot->memory);
}

static gboolean
launch (HlDevice *device, cl_kernel kernel, HlPlan *plan, double *ms, GError **error)
{
  const HlRange *range = &plan->range;
  const double started = hl_now_ms ();
  HlEventTimes *times = &plan->launch_times;
  g_auto (cl_event) event = NULL;

  if (!HL_OPENCL (error, clEnqueueNDRangeKernel, device->queue, kernel, range->dimensions, NULL,
                  range->global, range->local, 0, NULL, &event)
      || !HL_OPENCL (error, clFinish, device->queue)
      || !hl_opencl_get_event_times (event, times, error))
    return FALSE;
  times->host_ms = started;
  *ms = device->info.timed_by_host ? hl_now_ms () - started : times->ended - times->started;
  return TRUE;
}

gboolean
hl_plan_runner_run (HlPlanRunner *self,
                    const char *program,
                    const char *kernel,
                    HlPlan *plan,
                    double *ms,
                    GError **error)
{
  cl_kernel found = hl_program_get_kernel (self->device, program, NULL, kernel, error);
  const guint count = plan->arguments->len;
  const gsize *local = plan->range.local;

  if (found == NULL
      || !hl_device_check_room (self->device, error, "%s %s %zu %zu %zu", program, kernel, local[0],
                                local[1], local[2]))
    return FALSE;
  g_array_set_size (self->slots, MAX (self->slots->len, count));
  for (guint i = 0; i < count; i++)
    if (!set_argument (self, found, i, hl_plan_get_argument (plan, i), error))
      return FALSE;
  if (!launch (self->device, found, plan, ms, error))
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (hl_plan_get_argument (plan, i)->is_read_back
        && !read_back (self->device, &g_array_index (self->slots, Slot, i),
                       hl_plan_get_argument (plan, i), error))
      return FALSE;
  return TRUE;
}
