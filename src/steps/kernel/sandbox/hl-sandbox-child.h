/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A sandbox starts its child by running the same program again, so every program that may run a
 * `kernel` step calls this from main(), once the locale is set and before anything else. It
 * returns only if the process is not such a child. */
void hl_sandbox_child_take_over (int argc, char **argv);
