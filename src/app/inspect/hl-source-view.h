/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* The tool that shows the kernel which made the stage on the canvas, with its sizes and time. */
#define HL_TYPE_SOURCE_VIEW (hl_source_view_get_type ())
G_DECLARE_FINAL_TYPE (HlSourceView, hl_source_view, HL, SOURCE_VIEW, AdwBin)

GtkWidget *hl_source_view_new (HlPreview *preview);
