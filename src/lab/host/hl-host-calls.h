/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-recording.h"
#include "engine/hl-recipe.h"
#include "lab/host/hl-host-files.h"

/* Fills the empty @code in from a @recording of @recipe. */
gboolean hl_host_calls_write (HlHostCode *code,
                              const HlRecording *recording,
                              const HlRecipe *recipe,
                              GError **error);
