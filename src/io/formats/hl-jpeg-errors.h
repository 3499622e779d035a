/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

/* Its numbering depends on what jpeglib.h has defined. */
#include <jerror.h>

/* libjpeg cannot return an error, only jump out with it. */
typedef struct
{
  struct jpeg_error_mgr manager;
  jmp_buf escape; /* for the caller to set */
} HlJpegErrors;

/* Returns the value for a codec's `err` field. */
struct jpeg_error_mgr *hl_jpeg_errors_init (HlJpegErrors *self);

G_NORETURN void hl_jpeg_escape (j_common_ptr codec);
