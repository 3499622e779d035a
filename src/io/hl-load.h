/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "core/hl-progress.h"
#include "io/formats/hl-format.h"
#include "io/metadata/hl-metadata.h"

/* An opened file. Take references to the parts that should outlive it. */
typedef struct
{
  HlImage *image; /* upright; `opaque` is exact */
  const HlFormat *format;
  HlMetadata *metadata; /* never NULL */
  GStrv remarks;        /* translated sentences on what was dropped; may be empty, never NULL */
} HlPicture;

/* Reads a file, knowing its format by its content. Errors name the file. Safe on any thread, as is
 * everything in io/. */
HlPicture *hl_load_file (const char *path, const HlProgress *progress, GError **error);

/* The same for a file in memory. @name (UTF-8) stands for it in errors. */
HlPicture *
hl_load_bytes (GBytes *bytes, const char *name, const HlProgress *progress, GError **error);

/* The size that a file in memory claims, without decoding it; 0 × 0 if it cannot be opened. */
HlSize hl_load_measure (GBytes *bytes);

void hl_picture_free (HlPicture *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlPicture, hl_picture_free)
