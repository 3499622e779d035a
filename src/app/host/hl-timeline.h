/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/host/hl-host-files.h"

#include <adwaita.h>

/* A row for each OpenCL event, with its wait in the queue and its run along one axis of time.
 *
 * Signal:
 *   chosen (int)   the line of host.c that enqueues the event which has been selected */
#define HL_TYPE_TIMELINE (hl_timeline_get_type ())
G_DECLARE_FINAL_TYPE (HlTimeline, hl_timeline, HL, TIMELINE, GtkBox)

/* Selects the same row as before, or the first. */
void hl_timeline_set_code (HlTimeline *self, const HlHostCode *code);
