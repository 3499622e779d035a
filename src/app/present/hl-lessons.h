/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-opener.h"
#include "app/present/hl-player.h"

/* Opens lessons, and asks what must be asked before one plays. It owns these actions:
 *   win.lesson (s)         one that comes with Halation, by name
 *   win.open-lesson (ay)   a file
 *   win.choose-lesson */
#define HL_TYPE_LESSONS (hl_lessons_get_type ())
G_DECLARE_FINAL_TYPE (HlLessons, hl_lessons, HL, LESSONS, GObject)

HlLessons *hl_lessons_new (GtkWindow *window,
                           HlDocument *document,
                           HlOpener *opener,
                           HlSaver *saver,
                           HlPlayer *player);

/* Adds the lessons that come with Halation to a list and a menu. */
void hl_lessons_offer (GtkFlowBox *list, GMenu *menu);

GtkFileFilter *hl_filter_new_for_lessons (void);
