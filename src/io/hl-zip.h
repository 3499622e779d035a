/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* Reads a zip's entries, one after another, into memory. Errors do not name the zip. */
typedef struct _HlZip HlZip;

HlZip *hl_zip_open (const char *path, GError **error);
HlZip *hl_zip_open_bytes (GBytes *bytes, GError **error);
void hl_zip_free (HlZip *self);

/* Moves to the next entry. @name is valid until the next call, and NULL after the last. It is in
 * UTF-8 if the zip says how it is encoded, and otherwise as it was stored. */
gboolean hl_zip_next (HlZip *self, const char **name, GError **error);

/* Whether the entry is a plain file, and not a folder or a link. */
gboolean hl_zip_is_at_file (const HlZip *self);

/* What the entry claims to unpack to. */
guint64 hl_zip_get_size (const HlZip *self);

/* Unpacks no more than that: an entry that has more is damaged. */
GBytes *hl_zip_read (HlZip *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlZip, hl_zip_free)
