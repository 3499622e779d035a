/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Many maker notes count their offsets from the start of the EXIF block, in layouts that only the
 * maker knows. Exiv2 moves a note and rewrites what it understands, which spoilt those of one real
 * photo in ten. So Exiv2 gets a block without its note, and the note goes back where it was. */

/* A copy of @block whose maker note, if it has one, is an empty stand-in. */
GBytes *hl_maker_note_remove (GBytes *block);

/* @written, a block or a TIFF file with such a stand-in, with the note of @source at the offset
 * that it has there, and without its pointers to previews. It comes back as it is if either has
 * none. */
GBytes *hl_maker_note_restore (GBytes *written, GBytes *source);

/* Where the note of a block or a TIFF file ends, or 0 if it has none. */
gsize hl_maker_note_get_end (GBytes *block);
