/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-tiff-exif.h"

#include "io/metadata/hl-exif.h"

#include <tiff.h>

#define MAX_TAGS 256
#define MAX_VALUE_LENGTH 4096

typedef struct
{
  const HlDecoding *file;
  ExifByteOrder order;
  gsize word; /* the length of an offset: 4, or 8 in BigTIFF */
  ExifData *exif;
  guint64 offsets[EXIF_IFD_COUNT]; /* of the directories that have been heard of */
} Gatherer;

static guint64
get_number (const Gatherer *self, guint64 offset, gsize length)
{
  guint64 value = 0;

  if (!hl_decoding_need (self->file, offset, length, NULL))
    return 0;
  for (gsize i = 0; i < length; i++)
    value =
        value << 8
        | self->file->data[offset + (self->order == EXIF_BYTE_ORDER_INTEL ? length - 1 - i : i)];
  return value;
}

static void
copy_entry (Gatherer *self, ExifIfd ifd, guint64 entry)
{
  guint tag = (guint) get_number (self, entry, 2), type = (guint) get_number (self, entry + 2, 2);
  guint64 count = get_number (self, entry + 4, self->word), value = entry + 4 + self->word;
  guint64 length = MIN (count, G_MAXUINT32) * exif_format_get_size (type);

  if (tag == TIFFTAG_EXIFIFD || tag == TIFFTAG_GPSIFD)
    {
      self->offsets[tag == TIFFTAG_EXIFIFD ? EXIF_IFD_EXIF : EXIF_IFD_GPS] =
          get_number (self, value, type == TIFF_LONG || type == TIFF_IFD ? 4 : self->word);
      return;
    }
  /* These two point into the file, and would point nowhere afterwards. */
  if (tag == EXIF_TAG_MAKER_NOTE || tag == EXIF_TAG_INTEROPERABILITY_IFD_POINTER
      || !hl_exif_is_lasting (ifd, tag))
    return;
  if (length > self->word)
    value = get_number (self, value, self->word);
  if (length > 0 && length <= MAX_VALUE_LENGTH
      && hl_decoding_need (self->file, value, length, NULL))
    memcpy (hl_exif_set (self->exif, ifd, tag, type, count), self->file->data + value, length);
}

GBytes *
hl_tiff_gather_exif (const HlDecoding *decoding)
{
  g_autoptr (ExifData) exif = hl_exif_parse (NULL);
  Gatherer self = {
    .file = decoding,
    .order = decoding->data[0] == 'I' ? EXIF_BYTE_ORDER_INTEL : EXIF_BYTE_ORDER_MOTOROLA,
    .exif = exif,
  };
  gboolean big = get_number (&self, 2, 2) == TIFF_VERSION_BIG;
  gsize count_length = big ? 8 : 2;

  self.word = big ? 8 : 4;
  self.offsets[EXIF_IFD_0] = get_number (&self, self.word, self.word);
  exif_data_set_byte_order (exif, self.order);
  for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
    {
      guint64 start = self.offsets[ifd];
      guint64 count = start > 0 ? get_number (&self, start, count_length) : 0;

      for (guint64 i = 0; i < MIN (count, MAX_TAGS); i++)
        copy_entry (&self, ifd, start + count_length + i * (4 + 2 * self.word));
    }
  return hl_exif_serialise (exif);
}
