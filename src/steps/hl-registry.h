/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Every step, in the order that lists show them; ends with NULL. */
const HlStepType *const *hl_registry_get_types (void);

/* Fails with HL_ERROR_USAGE, naming the nearest step. */
const HlStepType *hl_registry_find (const char *name, GError **error);
