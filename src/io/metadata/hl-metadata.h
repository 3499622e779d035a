/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-depth.h"

#define HL_INCHES_PER_METRE (1 / 0.0254)
#define HL_JPEG_TABLE_LENGTH 64

/* The key of a text that has none of its own, such as a JPEG's comment. */
#define HL_TEXT_COMMENT "Comment"

/* An author's words outside EXIF, XMP and IPTC. */
typedef struct
{
  char *key;      /* as in PNG: 1 to 79 characters of Latin-1 */
  char *value;    /* as stored; most formats do not say in which encoding */
  char *language; /* NULL unless the value was stored as UTF-8; may be empty */
} HlText;

/* What a file held beside its one picture. No save carries these. */
typedef enum
{
  HL_EXTRA_PAGES = 1 << 0,
  HL_EXTRA_GAIN_MAP = 1 << 1,
  HL_EXTRA_DEPTH_MAP = 1 << 2,
  HL_EXTRA_VIDEO = 1 << 3,
  HL_EXTRA_LAYERS = 1 << 4,
} HlExtras;

/* What travels with the pixels from the opened file into the saved one. Reference-counted, and
 * read-only once it has been shared. Any block may be NULL. */
typedef struct
{
  GBytes *icc_profile; /* a usable RGB ICC profile, or NULL for sRGB */
  double x_dpi, y_dpi; /* pixels per inch, or both 0 if unknown */

  GBytes *exif;      /* from its TIFF header on */
  GBytes *xmp;       /* one packet */
  GBytes *photoshop; /* Photoshop's image resources, one of which holds the IPTC data */
  GArray *texts;     /* of HlText; never NULL */

  gboolean has_location; /* one of those blocks holds a GPS position */
  gboolean axes_swapped; /* standing the pixels upright turned their rows into columns */
  HlExtras extras;

  /* How the file stored its pixels, for a save to do likewise. */
  HlDepth depth;
  gboolean hdr;           /* in a way that has room for light above white */
  gboolean grey;          /* in one channel, beside any alpha */
  GBytes *stored_profile; /* its own, which may be for greys, or NULL */
  gboolean stored_linear; /* that profile is linear, and the pixels no longer are */

  /* How well the file was compressed, for a save in the same format to match. */
  gboolean lossless_webp, lossless_avif, lossless_jxl;
  guint16 jpeg_tables[2][HL_JPEG_TABLE_LENGTH]; /* luma and chroma quantisers, or all 0 */
} HlMetadata;

HlMetadata *hl_metadata_new (void);
HlMetadata *hl_metadata_ref (HlMetadata *self);
void hl_metadata_unref (HlMetadata *self);

/* Copies @value up to its first NUL, or to @length. An empty one is passed over. */
void hl_metadata_add_text (HlMetadata *self,
                           const char *key,
                           const char *value,
                           gsize length,
                           const char *language);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlMetadata, hl_metadata_unref)
