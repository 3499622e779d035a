/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-launch-spec.h"
#include "cl/hl-opencl.h"
#include "cl/hl-recording.h"

/* How this tier tells a recording what it does; without one, these do nothing. The first three
 * begin a call, before its commands are enqueued, and a launch once its arguments have been set. */
void hl_record_transfer (HlRun *run, HlCallKind kind, const HlSurface *surface);
void hl_record_crop (HlRun *run, const HlSurface *whole, HlRect rect, const HlSurface *part);
void hl_record_launch (HlRun *run, const HlLaunch *launch, const HlTiming *timing);

/* Where the command that is about to be enqueued for that call should put its event, or NULL. */
cl_event *hl_record_command (HlDevice *device);

/* The host looks at the pixels of @surface. */
void hl_record_look (HlRun *run, const HlSurface *surface);
