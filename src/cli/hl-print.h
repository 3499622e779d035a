/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"

/* These may be given names that someone else has chosen, such as those in a student's zip. A
 * terminal would obey the control characters in one, so they are shown as question marks. */

/* Prints one line on stdout. */
void hl_cli_print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Prints on stderr, after the program's name. The text may have several lines, and tabs. */
void hl_cli_remark (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Prints each of @remarks (nullable) so, after the @path (nullable) that they are about. */
void hl_cli_pass_on (const char *path, GStrv remarks);

/* Prints what the steps of @report have remarked. */
void hl_cli_pass_on_report (const HlReport *report);
