/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-kernels.h"
#include "app/model/hl-preview.h"
#include "app/shell/hl-layout.h"

/* Adds, opens and saves users' kernels. It owns these actions:
 *   win.new-kernel (s)     a draft from the starter of that name; "" offers them all
 *   win.add-kernel (ay)    the file at that path
 *   win.edit-kernel (ay)   shows that file, which a step runs, in the editor
 *   win.open-kernel, win.save-kernel, win.save-kernel-as */
#define HL_TYPE_KERNEL_ACTIONS (hl_kernel_actions_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelActions, hl_kernel_actions, HL, KERNEL_ACTIONS, GObject)

HlKernelActions *hl_kernel_actions_new (HlLayout *layout, HlPreview *preview, HlKernels *kernels);

/* Opens the editor on its list of starters. */
void hl_kernel_actions_offer_starters (HlKernelActions *self);

/* Whether @file is local and has the name of a kernel's file. */
gboolean hl_kernel_actions_accept (GFile *file);

/* Adds a step for the file at @path and shows it in the editor, or says why not. */
gboolean hl_kernel_actions_open (HlKernelActions *self, const char *path);
