/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-recovery.h"

/* Creates the models, the parts and the panels, and connects them. None of them knows this type. */
#define HL_TYPE_WINDOW (hl_window_get_type ())
G_DECLARE_FINAL_TYPE (HlWindow, hl_window, HL, WINDOW, AdwApplicationWindow)

HlWindow *hl_window_new (GtkApplication *application);

/* See hl_opener_open(). */
void hl_window_open (HlWindow *self, GFile *file);

/* Whether it has no picture, and none is on its way. */
gboolean hl_window_is_empty (HlWindow *self);

HlRecovery *hl_window_get_recovery (HlWindow *self);
