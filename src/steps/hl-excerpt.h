/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The function @name of a bundled @file, with its comment, and then the functions and constants of
 * that file and its prelude that it leads to. @n_lines is set to the lines of the function itself.
 * NULL if there is no such function. */
char *hl_excerpt_new (const char *file, const char *name, int *n_lines);
