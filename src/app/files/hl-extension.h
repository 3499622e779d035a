/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Whether @file is local, and its name ends in a dot and @extension, in any case. */
gboolean hl_extension_is (GFile *file, const char *extension);
