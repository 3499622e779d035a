/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-unit.h"

/* Replaces unit->tokens by OpenCL C that needs kernels/user/cuda.cl before it: the kernel
 * @entry_point (nullable: the first) and what it reaches, or nothing if there is no such kernel.
 * @kernel_names gets every kernel's name, also on failure; the strings are the unit's. @hints gets
 * the words that the host code suggests, each name and value newly allocated. */
gboolean hl_cuda_translate (HlUnit *unit,
                            const char *entry_point,
                            GPtrArray *kernel_names,
                            GHashTable *hints,
                            GError **error);

/* The translation as text, with each line of the main file under the number that it has there. */
char *hl_cuda_format (const HlUnit *unit);
