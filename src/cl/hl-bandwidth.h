/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"

/* How long it takes just to move pixels. The memory is already set up. */

/* The median times of bringing @input into @storage, and a picture like @output back from there. */
gboolean hl_bandwidth_time_transfers (HlDevice *device,
                                      HlStorage storage,
                                      HlImage *input,
                                      HlImage *output,
                                      double *upload_ms,
                                      double *readback_ms,
                                      GError **error);

/* Enqueues a plain copy between two buffers of the same size, but for up to three last pixels. */
gboolean hl_bandwidth_launch_copy (HlRun *run, HlSurface *from, HlSurface *to, GError **error);

/* The gigabytes that such a copy of @image reads and writes in a second, at its best; without a
 * @device, that memcpy() does. */
gboolean
hl_bandwidth_measure_copy (HlDevice *device, HlImage *image, double *speed, GError **error);
