/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-exif.h"

#include <math.h>
#include <stdlib.h>

#define MAX_LENGTH (65533 - HL_EXIF_PREFIX_LENGTH)
#define UNIT_INCH 2
#define UNIT_CENTIMETRE 3

/* The tags of the first directory that describe the picture. The others describe how the old file
 * stored its pixels, or point into it. */
static const guint16 lasting_tags[] = {
  EXIF_TAG_DOCUMENT_NAME,
  EXIF_TAG_IMAGE_DESCRIPTION,
  EXIF_TAG_MAKE,
  EXIF_TAG_MODEL,
  EXIF_TAG_SOFTWARE,
  EXIF_TAG_DATE_TIME,
  EXIF_TAG_ARTIST,
  EXIF_TAG_COPYRIGHT,
  EXIF_TAG_XP_TITLE,
  EXIF_TAG_XP_COMMENT,
  EXIF_TAG_XP_AUTHOR,
  EXIF_TAG_XP_KEYWORDS,
  EXIF_TAG_XP_SUBJECT,
  0x013c, /* host computer */
  0x4746, /* rating */
  0x4749, /* rating in per cent */
};

ExifData *
hl_exif_parse (GBytes *bytes)
{
  ExifData *self = exif_data_new ();
  g_autoptr (GByteArray) prefixed = g_byte_array_new ();
  gsize length = 0;
  const guint8 *data = bytes != NULL ? g_bytes_get_data (bytes, &length) : NULL;

  exif_data_unset_option (self, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
  exif_data_unset_option (self, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  if (length < HL_EXIF_PREFIX_LENGTH)
    return self;

  /* Some programs put the prefix into other formats too. */
  if (memcmp (data, HL_EXIF_PREFIX, HL_EXIF_PREFIX_LENGTH) != 0)
    g_byte_array_append (prefixed, (const guint8 *) HL_EXIF_PREFIX, HL_EXIF_PREFIX_LENGTH);
  g_byte_array_append (prefixed, data, (guint) length);
  exif_data_load_data (self, prefixed->data, prefixed->len);
  return self;
}

GBytes *
hl_exif_serialise (ExifData *self)
{
  unsigned char *data = NULL;
  unsigned int length = 0;

  exif_data_save_data (self, &data, &length);
  if (data == NULL)
    g_error ("Out of memory for EXIF data");
  return g_bytes_new_with_free_func (data + HL_EXIF_PREFIX_LENGTH, length - HL_EXIF_PREFIX_LENGTH,
                                     free, data);
}

static gboolean
remove_tag (ExifData *self, ExifIfd ifd, guint tag)
{
  ExifEntry *entry = exif_content_get_entry (self->ifd[ifd], tag);

  if (entry == NULL)
    return FALSE;
  exif_content_remove_entry (self->ifd[ifd], entry);
  return TRUE;
}

guint8 *
hl_exif_set (ExifData *self, ExifIfd ifd, guint tag, ExifFormat format, gsize count)
{
  ExifEntry *entry = exif_entry_new ();
  gsize size = count * exif_format_get_size (format);
  guint8 *value = g_malloc0 (size); /* libexif calls free(), which GLib's memory allows */

  entry->tag = tag;
  entry->format = format;
  entry->components = count;
  entry->size = (unsigned int) size;
  entry->data = value;
  remove_tag (self, ifd, tag);
  exif_content_add_entry (self->ifd[ifd], entry);
  exif_entry_unref (entry);
  return value;
}

void
hl_exif_set_number (ExifData *self, ExifIfd ifd, guint tag, ExifFormat format, guint32 value)
{
  guint8 *to = hl_exif_set (self, ifd, tag, format, 1);

  if (format == EXIF_FORMAT_SHORT)
    exif_set_short (to, exif_data_get_byte_order (self), (ExifShort) value);
  else
    exif_set_long (to, exif_data_get_byte_order (self), value);
}

/* A number from the first directory, or 0. */
static double
get_number (ExifData *self, ExifTag tag)
{
  const ExifEntry *entry = exif_content_get_entry (self->ifd[EXIF_IFD_0], tag);
  ExifByteOrder order = exif_data_get_byte_order (self);
  ExifRational ratio;

  if (entry == NULL || entry->data == NULL || entry->size < exif_format_get_size (entry->format))
    return 0;
  if (entry->format == EXIF_FORMAT_SHORT)
    return exif_get_short (entry->data, order);
  if (entry->format == EXIF_FORMAT_LONG)
    return exif_get_long (entry->data, order);
  if (entry->format != EXIF_FORMAT_RATIONAL)
    return 0;
  ratio = exif_get_rational (entry->data, order);
  return ratio.denominator > 0 ? (double) ratio.numerator / ratio.denominator : 0;
}

gboolean
hl_exif_is_lasting (ExifIfd ifd, guint tag)
{
  for (guint i = 0; ifd == EXIF_IFD_0 && i < G_N_ELEMENTS (lasting_tags); i++)
    if (tag == lasting_tags[i])
      return TRUE;
  return ifd != EXIF_IFD_0 && ifd != EXIF_IFD_1;
}

static guint
count_tags (const ExifData *self)
{
  guint count = 0;

  for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
    count += self->ifd[ifd]->count;
  return count;
}

static void
remove_stale (ExifData *self)
{
  for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
    for (guint i = self->ifd[ifd]->count; i-- > 0;)
      if (!hl_exif_is_lasting (ifd, self->ifd[ifd]->entries[i]->tag))
        exif_content_remove_entry (self->ifd[ifd], self->ifd[ifd]->entries[i]);
  /* The thumbnail. */
  g_clear_pointer (&self->data, free);
  self->size = 0;
}

void
hl_exif_settle (HlDecoding *decoding)
{
  g_autoptr (GBytes) stored = g_steal_pointer (&decoding->exif);
  g_autoptr (ExifData) self = NULL;
  double unit;

  if (stored == NULL)
    return;
  self = hl_exif_parse (stored);
  if (count_tags (self) == 0 && g_bytes_get_size (stored) > 32)
    decoding->remarks |= HL_REMARK_EXIF;

  if (decoding->orientation == 0)
    decoding->orientation = (int) fmin (get_number (self, EXIF_TAG_ORIENTATION), G_MAXINT16);
  unit = get_number (self, EXIF_TAG_RESOLUTION_UNIT);
  if (decoding->x_dpi == 0 && (unit == 0 || unit == UNIT_INCH || unit == UNIT_CENTIMETRE))
    {
      double scale = unit == UNIT_CENTIMETRE ? 2.54 : 1;

      decoding->x_dpi = scale * get_number (self, EXIF_TAG_X_RESOLUTION);
      decoding->y_dpi = scale * get_number (self, EXIF_TAG_Y_RESOLUTION);
    }

  remove_stale (self);
  if (count_tags (self) == 0)
    return;
  hl_exif_set_number (self, EXIF_IFD_0, EXIF_TAG_ORIENTATION, EXIF_FORMAT_SHORT, 1);
  decoding->exif = hl_exif_serialise (self);
}

static void
set_resolution (ExifData *self, ExifTag tag, double dpi)
{
  ExifLong denominator = dpi == round (dpi) ? 1 : 1000;

  exif_set_rational (hl_exif_set (self, EXIF_IFD_0, tag, EXIF_FORMAT_RATIONAL, 1),
                     exif_data_get_byte_order (self),
                     (ExifRational){ (ExifLong) lround (dpi * denominator), denominator });
}

GBytes *
hl_exif_update (GBytes *exif, HlSize size, double x_dpi, double y_dpi)
{
  g_autoptr (ExifData) self = hl_exif_parse (exif);

  if (self->ifd[EXIF_IFD_EXIF]->count > 0)
    {
      hl_exif_set_number (self, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, EXIF_FORMAT_LONG,
                          (guint32) size.width);
      hl_exif_set_number (self, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, EXIF_FORMAT_LONG,
                          (guint32) size.height);
    }
  if (x_dpi > 0)
    {
      set_resolution (self, EXIF_TAG_X_RESOLUTION, x_dpi);
      set_resolution (self, EXIF_TAG_Y_RESOLUTION, y_dpi);
      hl_exif_set_number (self, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, EXIF_FORMAT_SHORT, UNIT_INCH);
    }
  do
    {
      g_autoptr (GBytes) bytes = hl_exif_serialise (self);

      if (g_bytes_get_size (bytes) <= MAX_LENGTH)
        return g_steal_pointer (&bytes);
    }
  while (remove_tag (self, EXIF_IFD_EXIF, EXIF_TAG_MAKER_NOTE));
  return NULL;
}
