/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"

/* Keeps a snapshot of a window's unsaved work on the disk, from a moment after each change until
 * the work is saved or the window is closed. */
void hl_recovery_add_to (HlWindow *window);

/* Brings the snapshot up to date at once, since the process is about to end. */
void hl_recovery_flush (HlWindow *window);

/* Offers back, in a question on @window, the work that ended processes have left. */
void hl_recovery_offer (HlWindow *window);
