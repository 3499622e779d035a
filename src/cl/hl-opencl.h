/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* OpenCL itself, which only this tier sees. */

#include "cl/hl-event.h"
#include "core/hl-error.h"

#include <CL/cl.h>

/* Returns whether @status is a success; if not, @error names @call and the status in words. */
gboolean hl_opencl_check (cl_int status, const char *call, GError **error);

/* Calls an OpenCL function that returns its status. */
#define HL_OPENCL(error, function, ...) hl_opencl_check (function (__VA_ARGS__), #function, (error))

/* The same where nothing can be done about a failure, as in releasing a handle: it is logged. */
#define HL_OPENCL_OR_WARN(function, ...) hl_opencl_warn (function (__VA_ARGS__), #function)
void hl_opencl_warn (cl_int status, const char *call);

/* Which platform has this name. */
gboolean hl_opencl_is_pocl (const char *platform);
gboolean hl_opencl_is_nvidia (const char *platform);

/* Fills in the device's part of @times from an @event that is complete. */
gboolean hl_opencl_get_event_times (cl_event event, HlEventTimes *times, GError **error);

void hl_opencl_release_event (cl_event event);
void hl_opencl_release_kernel (cl_kernel kernel);
void hl_opencl_release_memory (cl_mem memory);
void hl_opencl_release_program (cl_program program);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_event, hl_opencl_release_event, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (cl_program, hl_opencl_release_program, NULL)
