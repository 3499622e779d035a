/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/metadata/hl-metadata.h"
#include "io/metadata/hl-revision.h"

/* Photoshop's image resources are a list of numbered blocks, and the usual home of IPTC data. */

/* Adds @length bytes of resources, or of bare IPTC data, to those of @metadata. */
void hl_photoshop_add (HlMetadata *metadata, const guint8 *data, gsize length);

/* @resources without previews, paths and copies of other blocks; NULL if nothing is left. */
GBytes *hl_photoshop_revise (GBytes *resources, const HlRevision *revision);

/* The IPTC data among @resources (nullable), or NULL. */
GBytes *hl_photoshop_get_iptc (GBytes *resources);
