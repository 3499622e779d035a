/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A remark is a translated sentence about work that has succeeded. This adds one to @remarks, which
 * is NULL if no one wants them. */
void hl_remarks_add (GStrvBuilder *remarks, const char *format, ...) G_GNUC_PRINTF (2, 3);
