/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/present/hl-presentation.h"
#include "app/present/hl-staging.h"
#include "lab/lesson/hl-lesson.h"

/* Moves a presentation through a lesson's scenes. It owns these actions:
 *   win.next-scene, win.previous-scene
 *   win.resume-lesson   goes back to the scene at which the presentation was left */
#define HL_TYPE_PLAYER (hl_player_get_type ())
G_DECLARE_FINAL_TYPE (HlPlayer, hl_player, HL, PLAYER, GObject)

typedef enum
{
  HL_TRUST_NONE,  /* its kernels stay switched off */
  HL_TRUST_STEPS, /* those that hl_lesson_list_kernels() names may run */
  HL_TRUST_ALL,
} HlTrust;

HlPlayer *hl_player_new (const HlStaging *staging, HlPresentation *presentation);

/* Takes @lesson over. A picture must be open. */
void hl_player_play (HlPlayer *self, HlLesson *lesson, HlTrust trust);
