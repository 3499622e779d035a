/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-device-info.h"

/* The C program that makes the OpenCL calls which Halation makes for a recipe on the textbook path,
 * and when those calls ran. It may be handed to another thread. */

typedef struct
{
  char *name, *text;
} HlHostFile;

/* One command that the program enqueues. */
typedef struct
{
  char *label; /* translated */
  gboolean is_kernel;
  int line;                      /* of host.c, from 0 */
  double queued, started, ended; /* in ms since the first was queued */
} HlHostEvent;

typedef struct
{
  GArray *files;       /* of HlHostFile: host.c, then the kernels */
  GArray *events;      /* of HlHostEvent, in order */
  HlDeviceInfo device; /* if it is timed by the host, the events' times mean nothing */
  gboolean is_rounded; /* the source was deep, and the program is for its 8 bits */
} HlHostCode;

static inline const HlHostFile *
hl_host_code_get_file (const HlHostCode *self, guint index)
{
  return &g_array_index (self->files, HlHostFile, index);
}
