/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-examiner.h"
#include "app/model/hl-kernels.h"

#include <adwaita.h>

/* The tool in which the current kernel file is edited, with how its last run went and what
 * examining it has found. */
#define HL_TYPE_EDITOR (hl_editor_get_type ())
G_DECLARE_FINAL_TYPE (HlEditor, hl_editor, HL, EDITOR, AdwBin)

GtkWidget *hl_editor_new (HlPreview *preview, HlKernels *kernels, HlExaminer *examiner);
