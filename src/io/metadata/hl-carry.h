/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/metadata/hl-metadata.h"
#include "io/metadata/hl-revision.h"

/* What a format has a place for, in the files that Halation writes. */
typedef enum
{
  HL_CARRIES_PROFILE = 1 << 0,
  HL_CARRIES_RESOLUTION = 1 << 1, /* outside EXIF */
  HL_CARRIES_EXIF = 1 << 2,       /* as much as fits a JPEG marker */
  HL_CARRIES_LONG_EXIF = 1 << 3,  /* and more */
  HL_CARRIES_XMP = 1 << 4,
  HL_CARRIES_IPTC = 1 << 5,
  HL_CARRIES_COMMENTS = 1 << 6, /* texts without a key */
  HL_CARRIES_TEXTS = 1 << 7,    /* and with one */
} HlCarries;

/* Whether one of @metadata's texts is a GPS position. */
gboolean hl_carry_texts_have_location (const HlMetadata *metadata);

/* Gives @target the blocks and texts of @source, revised, as far as the format @title @carries
 * them. What is left out is named in @remarks (nullable). @target has its resolution already. */
void hl_carry_blocks (const HlMetadata *source,
                      HlMetadata *target,
                      const HlRevision *revision,
                      HlCarries carries,
                      const char *title,
                      GStrvBuilder *remarks);
