/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"
#include "app/model/hl-kernels.h"

/* Lets the window add and save users' kernels: from the sidebar, by dropping a .cl file, and by
 * these actions:
 *   win.new-kernel (s)     a draft from the starter of that name; "" offers them all
 *   win.add-kernel (ay)    the file at that path
 *   win.edit-kernel (ay)   shows that file, which a step runs, in the editor
 *   win.open-kernel, win.save-kernel, win.save-kernel-as */
void hl_kernel_actions_add_to (HlWindow *window);

HlKernels *hl_kernel_actions_get_kernels (HlWindow *window);
