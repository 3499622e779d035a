/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* What goes wrong in any codec. These return FALSE. A @detail or a @variant is a library's own
 * message, or a translated one. */

gboolean hl_fail_cut_off (GError **error);
gboolean hl_fail_damaged (GError **error, const char *detail);
gboolean hl_fail_memory (GError **error);
gboolean hl_fail_raw (GError **error);
gboolean hl_fail_variant (GError **error, const char *format, const char *variant);
