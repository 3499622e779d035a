/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-pool.h"

/* Moves pixels between the host and blocks. An upload or a read-back returns when it is done. */

gboolean hl_transfer_upload (HlDevice *device, const HlImage *from, HlBlock *to, GError **error);

/* A new reference, to an image that may be the block's own. */
HlImage *hl_transfer_read_back (HlDevice *device, HlBlock *from, GError **error);

/* Copies between two blocks of which one is the rectangle at (@x, @y) of the other. Between a
 * buffer and an image object, that must be the whole. */
gboolean
hl_transfer_copy (HlDevice *device, HlBlock *from, int x, int y, HlBlock *to, GError **error);

/* Makes @memory transparent black. @type only matters for a buffer. */
gboolean hl_transfer_clear (HlDevice *device,
                            cl_mem memory,
                            gboolean is_image,
                            HlSize size,
                            HlPixelType type,
                            GError **error);
