/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-kernels.h"

#include <gtk/gtk.h>

/* Offers the kernels of a step's file as a list. It is hidden while there is only one. */
#define HL_TYPE_KERNEL_CHOOSER (hl_kernel_chooser_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelChooser, hl_kernel_chooser, HL, KERNEL_CHOOSER, GtkBox)

HlKernelChooser *hl_kernel_chooser_new (HlKernels *kernels, guint step);

/* @step is the one at its place, as it is now. */
void hl_kernel_chooser_update (HlKernelChooser *self, const HlStep *step);
