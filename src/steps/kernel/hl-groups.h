/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-signature.h"

/* What the choice of a work-group depends on. */
typedef struct
{
  const HlStep *step;
  const HlSignature *signature;
  HlDeviceInfo device;
  gsize max_group; /* of this kernel on that device */
  HlSize output_size;
  gboolean has_only_buffers; /* named ones, and no picture */
} HlGroupNeeds;

/* The work-group for a range of @wanted items: the required one, the given one, or a guess. */
gboolean hl_groups_choose (const HlGroupNeeds *needs,
                           const HlExtents *wanted,
                           gsize local[3],
                           GError **error);

/* Whether the file says what size of group it was written for. */
gboolean hl_groups_is_stated (const HlUserFile *file);
