/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* The tags of one EXIF block or XMP packet, under Exiv2's keys: "Exif.Image.Make", "Xmp.dc.title".
 * Exiv2 has global state, so another thread that opens tags waits until these are freed. */
typedef struct _HlTags HlTags;

/* These return NULL if the data cannot be read. A NULL @block or @packet gives no tags. */
HlTags *hl_tags_open_exif (GBytes *block);
HlTags *hl_tags_open_xmp (GBytes *packet);

void hl_tags_free (HlTags *self);

/* Every key that has a value. */
GStrv hl_tags_list (HlTags *self);

/* NULL, or 0, where there is no such tag. */
char *hl_tags_get (HlTags *self, const char *key);
GBytes *hl_tags_get_bytes (HlTags *self, const char *key);
double hl_tags_get_number (HlTags *self, const char *key);

/* @value is in Exiv2's notation: "1/60" for a ratio, and spaces between numbers. */
void hl_tags_set (HlTags *self, const char *key, const char *value);

/* Changes a tag that is there, and adds none. */
void hl_tags_update (HlTags *self, const char *key, int value);

/* Exchanges two values, if both are there. */
void hl_tags_swap (HlTags *self, const char *key, const char *other_key);

/* A @pattern is a regular expression that is looked for in keys, in any letter case. Removing an
 * XMP structure or array removes all that is in it. */
gboolean hl_tags_match (HlTags *self, const char *pattern);
void hl_tags_remove (HlTags *self, const char *pattern);
void hl_tags_remove_key (HlTags *self, const char *key);

gboolean hl_tags_have_changed (const HlTags *self);

/* An EXIF block that fits a JPEG marker: Exiv2 leaves out the largest tags if it must. NULL if
 * there are no tags, or that does not help. From 0.28 on, Exiv2 removes them from @self too. */
GBytes *hl_tags_to_short_exif (HlTags *self);

/* The least that Exiv2 takes for a TIFF file to write into, in the byte order of @self. */
GBytes *hl_tags_get_least_tiff (const HlTags *self);

/* Replaces the tags of the TIFF file at @path, but for those that describe its pixels. */
gboolean hl_tags_write_to_tiff (HlTags *self, const char *path, GError **error);

/* An XMP packet without padding, or NULL if there are no tags. */
GBytes *hl_tags_to_xmp (HlTags *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlTags, hl_tags_free)
