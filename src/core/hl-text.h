/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Reads a finite decimal number with a point or a comma, the same in every locale. */
gboolean hl_text_parse_number (const char *text, double *value);

/* The shortest text, with a point, that reads back as exactly @value. */
char *hl_text_format_number (double value);

/* Whether two names are the same word: letter case is ignored, and "gray" is "grey". */
gboolean hl_text_same_name (const char *a, const char *b);

/* The entry of the NULL-terminated @words that takes the fewest edits to reach from @typed. */
const char *hl_text_nearest (const char *typed, const char *const *words);

/* @word as a POSIX shell reads it back, quoted only if it has to be. */
char *hl_text_shell_word (const char *word);

/* As g_strdup_vprintf(), but valid UTF-8 whatever bytes the arguments quote. */
char *hl_text_format_valid (const char *format, va_list arguments) G_GNUC_PRINTF (1, 0);

/* @text after its byte-order mark, if it has one. */
const char *hl_text_skip_mark (const char *text);

/* The number in a @group that has matched nine digits at most. */
int hl_text_fetch_int (const GMatchInfo *match, int group);

/* Appends @text as a CSV cell that a spreadsheet takes for text, and a comma. */
void hl_text_append_cell (GString *csv, const char *text);
