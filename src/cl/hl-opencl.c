/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-opencl.h"

#include <glib/gi18n-lib.h>

static const char *
get_status_name (cl_int status)
{
#define NAMED(name) [-(name)] = #name
  static const char *const names[] = {
    NAMED (CL_DEVICE_NOT_FOUND),
    NAMED (CL_DEVICE_NOT_AVAILABLE),
    NAMED (CL_COMPILER_NOT_AVAILABLE),
    NAMED (CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED (CL_OUT_OF_RESOURCES),
    NAMED (CL_OUT_OF_HOST_MEMORY),
    NAMED (CL_PROFILING_INFO_NOT_AVAILABLE),
    NAMED (CL_IMAGE_FORMAT_NOT_SUPPORTED),
    NAMED (CL_BUILD_PROGRAM_FAILURE),
    NAMED (CL_MAP_FAILURE),
    NAMED (CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED (CL_INVALID_VALUE),
    NAMED (CL_INVALID_PLATFORM),
    NAMED (CL_INVALID_DEVICE),
    NAMED (CL_INVALID_CONTEXT),
    NAMED (CL_INVALID_COMMAND_QUEUE),
    NAMED (CL_INVALID_MEM_OBJECT),
    NAMED (CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
    NAMED (CL_INVALID_IMAGE_SIZE),
    NAMED (CL_INVALID_SAMPLER),
    NAMED (CL_INVALID_BUILD_OPTIONS),
    NAMED (CL_INVALID_PROGRAM_EXECUTABLE),
    NAMED (CL_INVALID_KERNEL_NAME),
    NAMED (CL_INVALID_ARG_INDEX),
    NAMED (CL_INVALID_ARG_VALUE),
    NAMED (CL_INVALID_ARG_SIZE),
    NAMED (CL_INVALID_KERNEL_ARGS),
    NAMED (CL_INVALID_WORK_DIMENSION),
    NAMED (CL_INVALID_WORK_GROUP_SIZE),
    NAMED (CL_INVALID_WORK_ITEM_SIZE),
    NAMED (CL_INVALID_EVENT),
    NAMED (CL_INVALID_OPERATION),
    NAMED (CL_INVALID_BUFFER_SIZE),
    NAMED (CL_INVALID_GLOBAL_WORK_SIZE),
  };
#undef NAMED
  gsize index = (gsize) - (gint64) status;

  return index < G_N_ELEMENTS (names) && names[index] != NULL ? names[index] : _ ("a driver fault");
}

gboolean
hl_opencl_check (cl_int status, const char *call, GError **error)
{
  if (status == CL_SUCCESS)
    return TRUE;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY
      || status == CL_OUT_OF_RESOURCES)
    return hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
                    _ ("The OpenCL device ran out of memory (%s gave %s). Try a smaller image, "
                       "another device or the reference path"),
                    call, get_status_name (status));
  return hl_fail (error, HL_ERROR_OPENCL, _ ("The OpenCL call %s failed with %s (%d)"), call,
                  get_status_name (status), status);
}

void
hl_opencl_warn (cl_int status, const char *call)
{
  g_autoptr (GError) error = NULL;

  if (!hl_opencl_check (status, call, &error))
    g_warning ("%s", error->message);
}

gboolean
hl_opencl_is_pocl (const char *platform)
{
  return g_str_equal (platform, "Portable Computing Language");
}

gboolean
hl_opencl_is_nvidia (const char *platform)
{
  return g_str_equal (platform, "NVIDIA CUDA");
}

gboolean
hl_opencl_get_event_times (cl_event event, HlEventTimes *times, GError **error)
{
  static const cl_profiling_info moments[] = { CL_PROFILING_COMMAND_QUEUED,
                                               CL_PROFILING_COMMAND_START,
                                               CL_PROFILING_COMMAND_END };
  cl_ulong ns[G_N_ELEMENTS (moments)];

  for (gsize i = 0; i < G_N_ELEMENTS (moments); i++)
    if (!HL_OPENCL (error, clGetEventProfilingInfo, event, moments[i], sizeof *ns, &ns[i], NULL))
      return FALSE;
  /* A clock may count from 1970, which leaves a double too few digits for the differences. */
  times->queued = (double) (ns[0] % ((cl_ulong) 1 << 48)) / 1e6;
  times->started = times->queued + (double) (cl_long) (ns[1] - ns[0]) / 1e6;
  times->ended = times->started + (double) (cl_long) (ns[2] - ns[1]) / 1e6;
  return TRUE;
}

void
hl_opencl_release_event (cl_event event)
{
  HL_OPENCL_OR_WARN (clReleaseEvent, event);
}

void
hl_opencl_release_kernel (cl_kernel kernel)
{
  HL_OPENCL_OR_WARN (clReleaseKernel, kernel);
}

void
hl_opencl_release_memory (cl_mem memory)
{
  HL_OPENCL_OR_WARN (clReleaseMemObject, memory);
}

void
hl_opencl_release_program (cl_program program)
{
  HL_OPENCL_OR_WARN (clReleaseProgram, program);
}
