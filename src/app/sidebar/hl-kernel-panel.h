/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-kernels.h"
#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

/* What the card of a user's kernel has besides its sliders: the values that no one could guess, its
 * named buffers, its error or its remarks, and its bindings behind a line that sums them up. */
#define HL_TYPE_KERNEL_PANEL (hl_kernel_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelPanel, hl_kernel_panel, HL, KERNEL_PANEL, GtkBox)

/* Does nothing unless @step runs a user's kernel. */
void hl_kernel_panel_add_to (GtkBox *card, HlPreview *preview, HlKernels *kernels, guint step);
