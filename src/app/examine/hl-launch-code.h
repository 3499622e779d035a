/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-spotlight.h"

#include <adwaita.h>

/* The code of the launch in a spotlight, with its findings marked. The cursor stands on the line of
 * the chosen finding or access, and moving it chooses another. */
#define HL_TYPE_LAUNCH_CODE (hl_launch_code_get_type ())
G_DECLARE_FINAL_TYPE (HlLaunchCode, hl_launch_code, HL, LAUNCH_CODE, AdwBin)

void hl_launch_code_follow (HlLaunchCode *self, HlSpotlight *spotlight, HlExaminer *examiner);
