/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-user-file.h"

/* A user's kernel as two files that any OpenCL compiler takes, one after the other. */

/* The lines that Halation puts before it. */
char *hl_host_kernel_text_get_support (const HlUserFile *file);

/* Its own @text, where that is enough. Otherwise what Halation gave the compiler, with its headers,
 * macros and values filled in and CUDA translated, laid out to be read. */
char *hl_host_kernel_text_get (const HlUserFile *file, const char *text);
