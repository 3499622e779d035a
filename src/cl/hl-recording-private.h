/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* How the files of this tier tell a recording what they do. While @device is not being recorded,
 * these do nothing. */

#include "cl/hl-launch.h"
#include "cl/hl-opencl.h"
#include "cl/hl-recording.h"

/* Each of these begins a call, before its commands are enqueued. */
void hl_record_transfer (HlRun *run, HlCallKind kind, const HlSurface *surface);
void hl_record_crop (HlRun *run, const HlSurface *whole, HlRect rect, const HlSurface *part);

/* Once its arguments have been set. */
void hl_record_launch (HlRun *run, const HlLaunch *launch, const HlTiming *timing);

/* Where the command that is about to be enqueued for that call should put its event, or NULL. */
cl_event *hl_record_command (HlDevice *device);

/* The host looks at the pixels of @surface. */
void hl_record_look (HlRun *run, const HlSurface *surface);

/* Fills in the device's part of @times from an @event that is complete. */
gboolean hl_event_get_times (cl_event event, HlEventTimes *times, GError **error);
