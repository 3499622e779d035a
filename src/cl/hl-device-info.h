/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

#define HL_DEVICE_TEXT_SIZE 128

typedef enum
{
  HL_DEVICE_CPU,
  HL_DEVICE_GPU,
  HL_DEVICE_OTHER,
} HlDeviceType;

/* What a device reports about itself. A plain value, so it may be copied between threads. */
typedef struct
{
  int index; /* as --device takes it; -1 for the host, which runs the reference path */
  HlDeviceType type;
  char name[HL_DEVICE_TEXT_SIZE];
  char platform[HL_DEVICE_TEXT_SIZE];
  char version[HL_DEVICE_TEXT_SIZE];
  char driver[HL_DEVICE_TEXT_SIZE];
  guint compute_units;
  gboolean shares_memory; /* with the host: a CPU or an integrated GPU */
  gboolean emulates_gpu;  /* a CPU that runs work-items as a GPU would: Mesa's llvmpipe */
  guint64 memory;         /* bytes, as are the next two */
  guint64 max_allocation;
  guint64 local_memory;
  gsize max_group;        /* work-items in a group */
  HlSize max_group_size;  /* and along each axis */
  HlSize max_image;       /* 0 × 0 without image objects */
  gboolean timed_by_host; /* its events' clock stands still. Known only once it is open */
} HlDeviceInfo;

/* "CPU", "GPU" or "Other". Not translated: these stand in JSON too. */
const char *hl_device_type_get_name (HlDeviceType type);

/* The processor that runs sequential C. */
HlDeviceInfo hl_device_info_of_host (void);
