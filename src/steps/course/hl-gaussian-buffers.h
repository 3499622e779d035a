/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/course/hl-gaussian.h"

/* A blur or a bloom in one kernel for a CPU. */
gboolean hl_gaussian_launch_on_buffers (const HlJob *job, HlFusion fusion, GError **error);
