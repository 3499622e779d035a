/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-icc-profiles.h"
#include "io/formats/tiff/hl-tiff.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"

#include <math.h>

/* Exiv2 cannot read a BigTIFF file, so its tags come from libtiff one by one, as text. */

static void
append_number (GString *text, TIFFDataType type, const void *value, int size)
{
  if (type == TIFF_RATIONAL || type == TIFF_SRATIONAL)
    {
      const double real = size == 8 ? *(const double *) value : *(const float *) value;
      const long denominator = fabs (real) < 2000 ? 1000000 : 1;

      g_string_append_printf (text, "%ld/%ld ", lround (real * (double) denominator), denominator);
    }
  else
    g_string_append_printf (text, "%u ",
                            size == 1   ? *(const guint8 *) value
                            : size == 2 ? *(const guint16 *) value
                                        : *(const guint32 *) value);
}

/* TIFFGetField() takes other arguments for each shape of field. */
static char *
describe_field (TIFF *tiff, const TIFFField *field)
{
  const guint32 tag = TIFFFieldTag (field);
  const TIFFDataType type = TIFFFieldDataType (field);
  const int size = TIFFFieldSetGetSize (field);
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 count = (guint32) MAX (TIFFFieldReadCount (field), 0);
  guint16 short_count = 0;
  double single = 0;
  const char *values = (const char *) &single;
  gboolean found;

  if (TIFFFieldPassCount (field) && TIFFFieldSetGetCountSize (field) == 2)
    {
      found = TIFFGetField (tiff, tag, &short_count, &values);
      count = short_count;
    }
  else if (TIFFFieldPassCount (field))
    found = TIFFGetField (tiff, tag, &count, &values);
  else
    found = TIFFGetField (tiff, tag, type != TIFF_ASCII && count == 1 ? (void *) &single : &values);

  if (!found || values == NULL || size == 0)
    return NULL;
  if (type == TIFF_ASCII)
    return TIFFFieldPassCount (field) ? g_strndup (values, count) : g_strdup (values);
  for (gsize i = 0; i < count; i++)
    append_number (text, type, values + i * (gsize) size, size);
  return count > 0 ? g_strndup (text->str, text->len - 1) : NULL;
}

static void
copy_fields (TIFF *tiff, HlTags *tags, const char *group, gboolean only_text)
{
  for (int i = 0; i < TIFFGetTagListCount (tiff); i++)
    {
      const guint32 tag = TIFFGetTagListEntry (tiff, i);
      const TIFFField *field = TIFFFieldWithTag (tiff, tag);
      g_autofree char *key = g_strdup_printf ("Exif.%s.0x%04x", group, tag);
      g_autofree char *value = NULL;

      if (field != NULL && (!only_text || TIFFFieldDataType (field) == TIFF_ASCII)
          && tag != EXIFTAG_USERCOMMENT && (value = describe_field (tiff, field)) != NULL)
        hl_tags_set (tags, key, value);
    }
}

static GBytes *
gather_big_exif (TIFF *tiff)
{
  g_autoptr (HlTags) tags = hl_tags_open_exif (NULL);
  guint64 exif = 0, gps = 0;

  if (tags == NULL)
    return NULL;
  copy_fields (tiff, tags, "Image", TRUE);
  TIFFGetField (tiff, TIFFTAG_EXIFIFD, &exif);
  TIFFGetField (tiff, TIFFTAG_GPSIFD, &gps);
  if (exif != 0 && TIFFReadEXIFDirectory (tiff, exif))
    copy_fields (tiff, tags, "Photo", FALSE);
  if (gps != 0 && TIFFReadGPSDirectory (tiff, gps))
    copy_fields (tiff, tags, "GPSInfo", FALSE);
  if (exif != 0 || gps != 0)
    TIFFSetDirectory (tiff, 0);
  hl_tags_remove (tags, "InteroperabilityTag");
  return hl_exif_serialise (tags);
}

static GBytes *
read_colour_space (TIFF *tiff)
{
  HlPrimaries primaries = hl_primaries_srgb;
  guint32 length;
  const void *profile;
  const float *xy;

  if (TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &length, &profile))
    return g_bytes_new (profile, length);
  if (!TIFFGetField (tiff, TIFFTAG_PRIMARYCHROMATICITIES, &xy))
    return NULL;
  primaries.red = (HlChromaticity){ xy[0], xy[1] };
  primaries.green = (HlChromaticity){ xy[2], xy[3] };
  primaries.blue = (HlChromaticity){ xy[4], xy[5] };
  if (TIFFGetField (tiff, TIFFTAG_WHITEPOINT, &xy))
    primaries.white = (HlChromaticity){ xy[0], xy[1] };
  return hl_icc_profile_from_gamma (&primaries, 0);
}

void
hl_tiff_read_metadata (TIFF *tiff, HlDecoding *decoding)
{
  HlMetadata *metadata = decoding->metadata;
  guint16 orientation = 0, unit;
  guint32 length;
  const guint8 *data;
  float x, y;

  TIFFGetField (tiff, TIFFTAG_ORIENTATION, &orientation);
  decoding->facts.orientation = orientation;
  TIFFGetFieldDefaulted (tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
  if (unit != RESUNIT_NONE && TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &x)
      && TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &y))
    {
      decoding->facts.x_dpi = x * (unit == RESUNIT_CENTIMETER ? 2.54 : 1);
      decoding->facts.y_dpi = y * (unit == RESUNIT_CENTIMETER ? 2.54 : 1);
    }
  metadata->icc_profile = read_colour_space (tiff);
  if (TIFFGetField (tiff, TIFFTAG_XMLPACKET, &length, &data))
    metadata->xmp = g_bytes_new (data, length);
  if (TIFFGetField (tiff, TIFFTAG_RICHTIFFIPTC, &length, &data))
    hl_photoshop_add (metadata, data, length);
  if (TIFFGetField (tiff, TIFFTAG_PHOTOSHOP, &length, &data))
    hl_photoshop_add (metadata, data, length);
  metadata->exif = TIFFIsBigTIFF (tiff) ? gather_big_exif (tiff)
                                        : hl_exif_extract (decoding->data, decoding->length);
}
