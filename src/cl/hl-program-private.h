/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-opencl.h"
#include "cl/hl-program.h"

/* Builds on first use. The result belongs to @device. */
cl_kernel hl_program_get_kernel (HlDevice *device,
                                 const char *program,
                                 const char *options,
                                 const char *name,
                                 GError **error);
