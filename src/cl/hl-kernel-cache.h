/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* PoCL compiles through files, and keeps them for ever. It ends the process if it cannot write one,
 * or loads one that is cut short. So it is given a folder that is Halation's alone, where files may
 * be checked and deleted. The other functions do nothing until hl_kernel_cache_claim() has been
 * called. */

/* Points PoCL at Halation's folder called @name. It changes the environment, so call it before
 * there are other threads. */
void hl_kernel_cache_claim (const char *name);

/* Undoes that in the environment of a child, which claims a folder of its own. */
void hl_kernel_cache_hide_from (GSubprocessLauncher *launcher);

/* Fails, naming the folder and the cause, unless PoCL can compile a kernel there. */
gboolean hl_kernel_cache_check_room (GError **error);

/* Deletes what is damaged, and then the programs longest unused until the rest fit the limit. */
void hl_kernel_cache_tidy (void);
