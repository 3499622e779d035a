/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/host/hl-host-writer.h"
#include "steps/hl-step.h"

/* Writes the launch of a user's kernel, with all that its host does before and after: laying the
 * pictures out, uploading, and reading back. @named_buffers is its memory from one launch to the
 * next: a table of direct keys, whose values are freed with g_free(). */
gboolean hl_host_user_write (HlHostWriter *writer,
                             const HlCall *call,
                             const HlStep *step,
                             GHashTable *named_buffers,
                             GError **error);
