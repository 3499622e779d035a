/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/inspect/hl-trace.h"

#include <gtk/gtk.h>

/* Fills @grid with a row for each of the trace's readings: the stage, and its channels as 0..255
 * and as 0..1. The rows that it has already are used again. */
void hl_readings_show (GtkGrid *grid, const HlTrace *trace);
