/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/metadata/hl-metadata.h"
#include "io/metadata/hl-revision.h"
#include "io/metadata/hl-tags.h"

/* Checks the packet of @metadata, and fills in what @facts lacks. If the packet cannot be read, it
 * is dropped and the result is FALSE. */
gboolean hl_xmp_settle (HlMetadata *metadata, HlPixelFacts *facts);

/* @packet (nullable) without previews and pointers to other parts of its file, up to date, and with
 * @texts (of HlText) added. It comes back unchanged where it can, and as NULL if it is empty. */
GBytes *hl_xmp_revise (GBytes *packet, const HlRevision *revision, const GArray *texts);

/* JPEG keeps a long packet in two parts: a @standard one that fits a marker, and an extension. */
GBytes *hl_xmp_join (GBytes *standard, GBytes *extension);

/* Returns the standard part, of at most @max_length bytes, and sets @extension (nullable) and the
 * @digest that links the two. */
GBytes *hl_xmp_split (GBytes *packet, gsize max_length, GBytes **extension, char **digest);
