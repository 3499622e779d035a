/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-opencl.h"
#include "cl/hl-pool.h"
#include "cl/hl-recording.h"

struct _HlDevice
{
  HlDeviceInfo info;
  cl_device_id id;
  cl_context context;
  cl_command_queue queue; /* in order, so memory may be reused as soon as its last use is queued */
  GHashTable *programs;   /* name and options → cl_program */
  GHashTable *kernels;    /* those and the kernel's name → cl_kernel */
  GHashTable *tables;     /* GBytes → cl_mem */
  GHashTable *variants;   /* on PoCL, a set of the kinds of launch that it has compiled */
  HlPool *pool;
  cl_ulong clock_ns;      /* when the last launch that was timed ended, by the device's clock */
  HlRecording *recording; /* while one is under way */
  GData *data;
};

gboolean hl_device_info_query (HlDeviceInfo *self, cl_device_id id, GError **error);

HlDevice *hl_device_new (cl_device_id id, const HlDeviceInfo *info, GError **error);
void hl_device_free (HlDevice *self);

/* Fails unless @device builds and runs a small kernel correctly. It also finds out whether the host
 * has to time the device's kernels. */
gboolean hl_device_self_test (HlDevice *device, GError **error);

/* The most work-items that a group of @kernel can have, or 0 on error. */
gsize hl_device_get_max_group (HlDevice *self, cl_kernel kernel, GError **error);

/* PoCL compiles a variant of a kernel as it is first launched, and ends the process if the disk is
 * full. This fails if the variant that @format names is new and there is no room for it. */
gboolean hl_device_check_room (HlDevice *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlDevice, hl_device_free)
