/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/lesson/hl-lesson.h"

/* The lessons that come with Halation: their names, in the order of a course, NULL-terminated. */
const char *const *hl_bundled_lessons_list (void);

/* NULL if there is none of that name. */
char *hl_bundled_lessons_get_text (const char *name);

/* Puts their kernels into @folder, where the editor can open them. One that has been changed there
 * is kept as a backup, which @remarks name. */
gboolean hl_bundled_lessons_unpack (const char *folder, GStrvBuilder *remarks, GError **error);

/* Whether @lesson, which was read from @text, is one of them to the letter, kernels and all. Less
 * would not do, since a step's words can define a kernel's macros. */
gboolean hl_bundled_lessons_contain (const HlLesson *lesson, const char *text);
