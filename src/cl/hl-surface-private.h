/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-opencl.h"
#include "cl/hl-surface.h"

/* The memory object that a kernel reads, or writes. It belongs to @self. */
cl_mem hl_surface_get_for_reading (HlSurface *self, HlRun *run, HlStorage storage, GError **error);
cl_mem hl_surface_get_for_writing (HlSurface *self, HlStorage storage, GError **error);
