/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"
#include "lab/lesson/hl-scene.h"

#define HL_LESSON_EXTENSION "lesson"

/* A key file with a group for each scene; docs/teaching.md has the format. */
typedef struct
{
  char *title, *summary; /* or NULL */
  char *folder;          /* where its files are */
  GPtrArray *scenes;     /* of HlScene; never empty */
} HlLesson;

/* A mistake names its line. One within a scene becomes that scene's problem, and is no error.
 * Kernel files are read, but never run. */
HlLesson *hl_lesson_from_text (const char *text, const char *folder, GError **error);
void hl_lesson_free (HlLesson *self);

/* The heading alone, which reads no other file. Its `scenes` is NULL. */
HlLesson *hl_lesson_skim (const char *text, GError **error);

/* The paths of the kernels in its steps, once each. They belong to @self. */
GPtrArray *hl_lesson_list_kernels (const HlLesson *self);

/* Adds @scene to the end of the lesson at @path, and leaves the rest of it as it was typed. With
 * @afresh it starts a lesson there. */
gboolean hl_lesson_add_scene (const char *path,
                              const HlScene *scene,
                              gboolean afresh,
                              HlBackup backup,
                              GStrvBuilder *remarks,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlLesson, hl_lesson_free)
