/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-devices.h"

/* The text of a bundled program, such as "textbook/bloom.cl". NULL if there is no such file. */
char *hl_program_get_source (const char *program);

/* The text that it is built after: its folder's prelude.cl. */
char *hl_program_get_prelude (const char *program);

/* Builds @source, just as it stands, under the name @program, for launches to refer to. On
 * HL_ERROR_KERNEL the message is the compiler's log. */
gboolean hl_program_add (HlDevice *device, const char *program, const char *source, GError **error);

/* What the compiler said as it built a program that was added. */
char *hl_program_get_log (HlDevice *device, const char *program, GError **error);
