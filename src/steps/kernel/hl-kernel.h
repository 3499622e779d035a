/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* The step that runs a user's kernel, named with `file=`. See hl-sandbox-child.h for what a program
 * must do before it can run one. */
extern const HlStepType hl_step_kernel;

/* The interned names of all the kernels in such a step's file. */
const GPtrArray *hl_kernel_get_entry_points (const HlStep *step);

/* The paths of the headers that it includes, or would if they were there. */
const GPtrArray *hl_kernel_get_headers (const HlStep *step);
