/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Compiled once, since it takes longer than most files. clang-tidy goes without, and so notices a
 * file that does not include what it uses. */
#ifndef __clang_analyzer__
#include <adwaita.h>
#endif
