/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-notes.h"

#include <gtk/gtk.h>

/* A named buffer's numbers, as bars under a caption. A few numbers are only written out. */
GtkWidget *hl_buffer_chart_new (const HlNamedBuffer *buffer);
