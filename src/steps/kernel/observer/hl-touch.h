/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define HL_WARP_SIZE 32
#define HL_SECTOR_BYTES 32

/* One pixel that a work-item read or wrote. */
typedef struct
{
  guint lane;     /* the work-item's number within its group */
  guint access;   /* counts up; the touches that the group makes together share it */
  guint argument; /* the picture's position */
  int line;
  int x, y;
  gboolean writes;
  gsize offset, length; /* in bytes, within a buffer; the length is 0 in an image */
} HlTouch;
