/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-device-info.h"
#include "core/hl-error.h"

/* The machine's OpenCL devices. The list, with all that is made from it, belongs to one thread at a
 * time. Free it last. */
typedef struct _HlDevices HlDevices;

/* A device that has passed its self-test, with its queue, its programs and its pool. */
typedef struct _HlDevice HlDevice;

/* Sets what drivers need, where the user has not: Mesa's Rusticl shows no device unless
 * RUSTICL_ENABLE names its driver. It also gives PoCL a folder for the steps' kernels. Call it
 * once, early in main(), before there are other threads. */
void hl_devices_prepare_environment (void);

/* Asks the ICD loader. A machine without OpenCL gives an empty list. */
HlDevices *hl_devices_new (void);
void hl_devices_free (HlDevices *self);

guint hl_devices_get_count (const HlDevices *self);
const HlDeviceInfo *hl_devices_get_info (const HlDevices *self, guint index);

/* Why the device is passed over, or NULL if no fault is known. Its self-test runs only when it is
 * opened. */
const char *hl_devices_get_fault (const HlDevices *self, guint index);

/* Fails with HL_ERROR_USAGE unless @wanted has a form that hl_devices_open() takes. */
gboolean hl_devices_check_name (const char *wanted, GError **error);

/* Opens the device that @wanted names: "cpu", "gpu", an index, or NULL for the best GPU, else the
 * CPU. One that cannot run the steps is passed over, with a line appended to @notices (nullable),
 * which also tells of a device that the host has to time. The result belongs to @self. Fails with
 * HL_ERROR_NO_DEVICE, saying what to install. */
HlDevice *hl_devices_open (HlDevices *self, const char *wanted, GString *notices, GError **error);

/* Lowers the limits of a device that is not open yet to those in @info, and takes its type: the
 * way to try the kernels as a smaller device, or one of another kind, would run them. */
void hl_devices_restrict (HlDevices *self, const HlDeviceInfo *info);

const HlDeviceInfo *hl_device_get_info (const HlDevice *self);

/* Gives back the memory that is being kept for reuse. */
void hl_device_trim (HlDevice *self);

/* Where a step may keep something for as long as the device is open. */
GData **hl_device_get_data (HlDevice *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlDevices, hl_devices_free)
