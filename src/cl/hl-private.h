/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the files of this tier share. No other tier includes it. */

#include "cl/hl-launch.h"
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

/* Fails unless the device builds and runs a small kernel correctly. */
HlDevice *hl_device_new (cl_device_id id, const HlDeviceInfo *info, GError **error);
void hl_device_free (HlDevice *self);

/* Builds on first use. The result belongs to @device. */
cl_kernel hl_program_get_kernel (HlDevice *device,
                                 const char *program,
                                 const char *options,
                                 const char *name,
                                 GError **error);

/* Takes @event. With a NULL @timing, it is a further band of the last launch. */
void hl_run_add_event (HlRun *self, const HlTiming *timing, cl_event event);
/* The same for a launch that has ended, and took @ms by the host's clock. */
void hl_run_add_time (HlRun *self, const HlTiming *timing, double ms);
void hl_run_add_transfers (HlRun *self, double upload_ms, double readback_ms);

/* The memory object that a kernel reads, or writes. It belongs to @self. */
cl_mem hl_surface_get_for_reading (HlSurface *self, HlRun *run, HlStorage storage, GError **error);
cl_mem hl_surface_get_for_writing (HlSurface *self, HlStorage storage, GError **error);

/* How this tier tells a recording what it does; without one, these do nothing. The first three
 * begin a call, before its commands are enqueued, and a launch once its arguments have been set. */
void hl_record_transfer (HlRun *run, HlCallKind kind, const HlSurface *surface);
void hl_record_crop (HlRun *run, const HlSurface *whole, HlRect rect, const HlSurface *part);
void hl_record_launch (HlRun *run, const HlLaunch *launch, const HlTiming *timing);

/* Where the command that is about to be enqueued for that call should put its event, or NULL. */
cl_event *hl_record_command (HlDevice *device);

/* The host looks at the pixels of @surface. */
void hl_record_look (HlRun *run, const HlSurface *surface);

/* Fills in the device's part of @times from an @event that is complete. */
gboolean hl_event_get_times (cl_event event, HlEventTimes *times, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlDevice, hl_device_free)
