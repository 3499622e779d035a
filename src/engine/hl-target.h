/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-devices.h"
#include "cl/hl-report.h"

/* Where and how a recipe runs. */
typedef struct
{
  HlDevice *device; /* NULL only on the reference path */
  HlPath path;
} HlTarget;

/* What the user asked for. All zero asks for the best there is. */
typedef struct
{
  const char *device; /* as hl_devices_open() takes it */
  gboolean has_path;
  HlPath path;
} HlWish;

/* A device or an OpenCL path that was asked for and cannot be had is an error. If nothing was asked
 * for and there is no device, the result is the reference path, and a line appended to @notices
 * says so and what to install. */
gboolean hl_target_choose (HlTarget *self,
                           HlDevices *devices,
                           const HlWish *wish,
                           GString *notices,
                           GError **error);

/* The device, or the host on the reference path. */
HlDeviceInfo hl_target_get_info (const HlTarget *self);
