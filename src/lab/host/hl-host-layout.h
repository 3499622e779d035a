/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/host/hl-host-writer.h"
#include "steps/kernel/hl-layout.h"

/* The loops of a host program that do what hl_pixel_format_pack() and hl_pixel_format_unpack() do.
 * @data is a variable of the format's scalars, and the picture has its `pixels`. */

void hl_host_layout_pack (HlCText *body,
                          const HlPixelFormat *format,
                          const HlHostPicture *picture,
                          const char *data);
void hl_host_layout_unpack (HlCText *body,
                            const HlPixelFormat *format,
                            const char *data,
                            const HlHostPicture *picture);
