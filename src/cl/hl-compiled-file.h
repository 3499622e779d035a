/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Whether @path is named as a shared library or as LLVM bitcode, and its end is missing or zeros,
 * as a full disk or a power cut leaves it. It reads only a few words of the file. */
gboolean hl_compiled_file_is_damaged (const char *path);
