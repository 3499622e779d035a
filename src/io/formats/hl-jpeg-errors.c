/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-jpeg-errors.h"

struct jpeg_error_mgr *
hl_jpeg_errors_init (HlJpegErrors *self)
{
  jpeg_std_error (&self->manager)->error_exit = hl_jpeg_escape;
  return &self->manager;
}

void
hl_jpeg_escape (j_common_ptr codec)
{
  longjmp (((HlJpegErrors *) codec->err)->escape, 1);
}
