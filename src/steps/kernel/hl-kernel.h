/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* The step that runs a user's kernel, named with `file=`. See hl-sandbox-child.h for what a program
 * must do before it can run one. */
extern const HlStepType hl_step_kernel;
