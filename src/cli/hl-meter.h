/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"

/* Progress on stderr, with the time left: one line that rewrites itself on a terminal, and a line
 * every few seconds elsewhere. */
typedef struct
{
  const char *label; /* what is being done; borrowed */

  /* Private */
  double started_ms, shown_ms;
  gboolean line_open;
} HlMeter;

void hl_meter_update (HlMeter *self, double fraction);

/* For work that reports by itself, on this thread. */
HlProgress hl_meter_get_progress (HlMeter *self);

/* Clears the line; call it before printing anything else. The meter may be updated again. */
void hl_meter_clear (HlMeter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlMeter, hl_meter_clear)
