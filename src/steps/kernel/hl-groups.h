/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-binding.h"

/* The work-group for a range of @wanted items: the required one, the given one, or a guess. */
gboolean hl_groups_choose (const HlBinding *binding,
                           const HlExtents *wanted,
                           gsize local[3],
                           GError **error);

/* Whether the file says what size of group it was written for. */
gboolean hl_groups_is_stated (const HlUserFile *file);
