/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"

#include <gtk/gtk.h>

/* Work in the background, which shows itself with a progress bar and Cancel once it has lasted long
 * enough to be noticed. It is made and freed on the main thread. */
typedef struct _HlActivity HlActivity;

/* Where @window lists its activities. It is set once, before the first of them. */
void hl_activities_set_list (GtkWindow *window, GtkBox *list);

HlActivity *hl_activity_new (GtkWindow *window, const char *title);
void hl_activity_free (HlActivity *self);

/* For any thread, as long as @self lives. */
const HlProgress *hl_activity_get_progress (HlActivity *self);
