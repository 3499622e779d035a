/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/hl-cli.h"
#include "lab/check/hl-answer-key.h"

/* What `check` and `mark` share. */

/* Parses the command line as hl_cli_parse() does, with --assignment and --threshold before the
 * command's own @entries (nullable). Then makes the key for the image that the first argument
 * names. @threshold is NAN unless it is given. */
HlAnswerKey *hl_cli_parse_for_key (HlCli *cli,
                                   const GOptionEntry *entries,
                                   guint max_arguments,
                                   double *threshold,
                                   GError **error);
