/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

/* A view of OpenCL C, with a scroll bar. */
#define HL_TYPE_CODE_VIEW (hl_code_view_get_type ())
G_DECLARE_FINAL_TYPE (HlCodeView, hl_code_view, HL, CODE_VIEW, AdwBin)

GtkSourceView *hl_code_view_get_text (HlCodeView *self);
