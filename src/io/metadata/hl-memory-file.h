/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* A file that lives in memory and goes with its descriptor, for libraries that only take a path. */
typedef struct
{
  int fd;
  char *path;
} HlMemoryFile;

/* @content is nullable. */
HlMemoryFile *hl_memory_file_new (GBytes *content, GError **error);
void hl_memory_file_free (HlMemoryFile *self);

/* Its content, without a copy. The file must not be written to while the bytes are in use. */
GBytes *hl_memory_file_map (const HlMemoryFile *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlMemoryFile, hl_memory_file_free)
