/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-exif.h"

#include "io/metadata/hl-maker-note.h"
#include "io/metadata/hl-previews.h"

#include <math.h>

#define UNIT_NONE 1
#define UNIT_CENTIMETRE 3
#define SPACE_SRGB 1
#define SPACE_ADOBE_RGB 2
/* A header and one empty directory, with room to spare. */
#define MAX_EMPTY_LENGTH 32
/* Exiv2 never leaves out a smaller tag. */
#define LARGE_TAG 4096
/* Its entry and padding, and a directory of its own with the entry that points there. */
#define MAX_TAG_OVERHEAD 40

#define POSITION "^Exif\\.GPSInfo\\.GPS(Dest)?(Latitude|Longitude)$"
#define LOCATION "^Exif\\.(GPSInfo\\.|Image\\.GPSTag)"

/* Further pictures, the tags that point to them, and numbers too low for any real tag. */
#define PREVIEWS                                                                                   \
  "^Exif\\.(Thumbnail|Image[2-9]|SubImage.|SubThumb.)\\."                                          \
  "|^Exif\\.Image\\.(JPEGInterchangeFormat|SubIFDs|ImageSourceData|0x935c|DNGPrivateData|0x000)"

/* Blocks that have places of their own in every format. */
#define NESTED_BLOCKS "^Exif\\.Image\\.(XMLPacket|ImageResources|InterColorProfile)$"

/* How a TIFF file stores its pixels. */
#define TIFF_LAYOUT                                                                                \
  "^Exif\\.Image\\.((New)?SubfileType|Image(Width|Length)|BitsPerSample|Compression|Photometric"   \
  "|Thresholding|Cell|FillOrder|Strip|Samples?(PerPixel|Format)|RowsPerStrip|Planar|Gray|T[46]Opt" \
  "|PageNumber|Transfer|Predictor|WhitePoint|PrimaryChrom|ColorMap|Halftone|Tile|Ink|NumberOfInks" \
  "|DotRange|ExtraSamples|S?M(in|ax)SampleValue|[XY]?ClipPath|Indexed|JPEG|YCbCr|ReferenceBlack"   \
  "|IPTCNAA|0x011[89]|0x012[01]|0x80e[3-6])"

static gboolean
is_adobe_rgb (HlTags *tags)
{
  g_autofree char *rules = hl_tags_get (tags, "Exif.Iop.InteroperabilityIndex");
  const double space = hl_tags_get_number (tags, "Exif.Photo.ColorSpace");

  return space != SPACE_SRGB
         && (g_strcmp0 (rules, "R03") == 0 || space == SPACE_ADOBE_RGB
             || hl_tags_get_number (tags, "Exif.Canon.ColorSpace") == SPACE_ADOBE_RGB
             || hl_tags_get_number (tags, "Exif.Nikon3.ColorSpace") == SPACE_ADOBE_RGB);
}

static void
read_facts (HlTags *tags, HlPixelFacts *facts)
{
  const double unit = hl_tags_get_number (tags, "Exif.Image.ResolutionUnit");
  const double orientation = hl_tags_get_number (tags, "Exif.Image.Orientation");

  facts->adobe_rgb = is_adobe_rgb (tags);
  if (facts->orientation == 0 && orientation >= 1 && orientation <= 8)
    facts->orientation = (int) orientation;
  if (facts->x_dpi == 0 && unit != UNIT_NONE)
    {
      const double scale = unit == UNIT_CENTIMETRE ? 2.54 : 1;

      facts->x_dpi = scale * hl_tags_get_number (tags, "Exif.Image.XResolution");
      facts->y_dpi = scale * hl_tags_get_number (tags, "Exif.Image.YResolution");
    }
}

static void
adopt_nested_block (HlTags *tags, const char *key, GBytes **place)
{
  if (*place == NULL)
    *place = hl_tags_get_bytes (tags, key);
}

/* Some programs put JPEG's prefix into other formats too. */
static GBytes *
skip_prefix (GBytes *block)
{
  const gsize length = g_bytes_get_size (block);
  const gsize start =
      length > sizeof HL_EXIF_PREFIX && memcmp (g_bytes_get_data (block, NULL), "Exif", 4) == 0
          ? sizeof HL_EXIF_PREFIX
          : 0;

  return g_bytes_new_from_bytes (block, start, length - start);
}

GBytes *
hl_exif_unwrap (const guint8 *data, gsize length)
{
  for (gsize i = 0; i + 4 <= length; i++)
    if (memcmp (data + i, "II*", 4) == 0 || memcmp (data + i, "MM\0*", 4) == 0)
      return g_bytes_new (data + i, length - i);
  return length > 0 ? g_bytes_new (data, length) : NULL;
}

static GBytes *
without_pictures (GBytes *block)
{
  gsize length;
  guint8 *copy = g_bytes_unref_to_data (g_bytes_ref (block), &length);

  hl_previews_erase (copy, length);
  return g_bytes_new_take (copy, length);
}

gboolean
hl_exif_settle (HlMetadata *metadata, HlPixelFacts *facts)
{
  g_autoptr (GBytes) stored = g_steal_pointer (&metadata->exif);
  g_autoptr (GBytes) block = NULL;
  g_autoptr (HlTags) tags = NULL;

  if (stored == NULL)
    return TRUE;
  block = skip_prefix (stored);
  tags = hl_tags_open_exif (block);
  if (tags == NULL || !hl_tags_match (tags, "."))
    return g_bytes_get_size (block) <= MAX_EMPTY_LENGTH;

  read_facts (tags, facts);
  adopt_nested_block (tags, "Exif.Image.XMLPacket", &metadata->xmp);
  adopt_nested_block (tags, "Exif.Image.ImageResources", &metadata->photoshop);
  adopt_nested_block (tags, "Exif.Image.InterColorProfile", &metadata->icc_profile);
  metadata->has_location |= hl_tags_match (tags, POSITION);
  /* Orientation and resolution travel by themselves; a block of nothing else is no loss. */
  hl_tags_remove (tags, PREVIEWS "|" NESTED_BLOCKS "|Image\\.(Orientation|.?Resolution(Unit)?)$");
  if (hl_tags_match (tags, "."))
    metadata->exif = without_pictures (block);
  return TRUE;
}

static gboolean
lacks_large_tag (GBytes *shortened, GBytes *whole)
{
  g_autoptr (HlTags) written = hl_tags_open_exif (shortened);
  g_autoptr (HlTags) tags = hl_tags_open_exif (whole);
  g_auto (GStrv) keys = hl_tags_list (tags);

  for (GStrv key = keys; written != NULL && *key != NULL; key++)
    {
      g_autoptr (GBytes) value = hl_tags_get_bytes (tags, *key);
      g_autoptr (GBytes) copy = hl_tags_get_bytes (written, *key);

      if (value != NULL && g_bytes_get_size (value) > LARGE_TAG && copy == NULL)
        return TRUE;
    }
  return FALSE;
}

static gboolean
surely_fits_short_block (HlTags *tags)
{
  g_auto (GStrv) keys = hl_tags_list (tags);
  gsize length = 0;

  for (GStrv key = keys; *key != NULL; key++)
    {
      g_autoptr (GBytes) value = hl_tags_get_bytes (tags, *key);

      length += MAX_TAG_OVERHEAD + (value != NULL ? g_bytes_get_size (value) : 0);
    }
  return length <= HL_EXIF_SHORT_LENGTH;
}

/* A block is a TIFF file without pixels, and into a TIFF file Exiv2 writes tags of any length. */
GBytes *
hl_exif_serialise (HlTags *tags)
{
  g_autoptr (GBytes) start = NULL;
  g_autoptr (HlMemoryFile) file = NULL;

  if (surely_fits_short_block (tags))
    return hl_tags_to_short_exif (tags);
  start = hl_tags_get_least_tiff (tags);
  file = hl_memory_file_new (start, NULL);
  return file != NULL && hl_tags_write_to_tiff (tags, file->path, NULL)
             ? hl_memory_file_map (file, NULL)
             : NULL;
}

static void
set_ratio (HlTags *tags, const char *key, double value)
{
  const long denominator = value == round (value) ? 1 : 1000;
  g_autofree char *text =
      g_strdup_printf ("%ld/%ld", lround (value * (double) denominator), denominator);

  hl_tags_set (tags, key, text);
}

static void
update_geometry (HlTags *tags, const HlRevision *revision)
{
  hl_tags_update (tags, "Exif.Image.Orientation", 1);
  hl_tags_update (tags, "Exif.Image.ImageWidth", revision->size.width);
  hl_tags_update (tags, "Exif.Image.ImageLength", revision->size.height);
  hl_tags_update (tags, "Exif.Photo.PixelXDimension", revision->size.width);
  hl_tags_update (tags, "Exif.Photo.PixelYDimension", revision->size.height);
  if (revision->x_dpi > 0)
    {
      set_ratio (tags, "Exif.Image.XResolution", revision->x_dpi);
      set_ratio (tags, "Exif.Image.YResolution", revision->y_dpi);
      hl_tags_set (tags, "Exif.Image.ResolutionUnit", "2");
    }
  else if (revision->axes_swapped)
    hl_tags_swap (tags, "Exif.Image.XResolution", "Exif.Image.YResolution");
}

static HlTags *
open_without_note (GBytes *block)
{
  g_autoptr (GBytes) bare = block != NULL ? hl_maker_note_remove (block) : NULL;

  return hl_tags_open_exif (bare);
}

gboolean
hl_exif_revise (GBytes *block, const HlRevision *revision, GBytes **revised)
{
  g_autoptr (HlTags) tags = open_without_note (block);
  g_autoptr (GBytes) written = NULL;

  *revised = NULL;
  if (tags == NULL)
    return FALSE;
  hl_tags_remove (tags, PREVIEWS "|" NESTED_BLOCKS);
  if (!revision->keep_location && hl_tags_match (tags, POSITION))
    hl_tags_remove (tags, LOCATION);
  update_geometry (tags, revision);
  if (!hl_tags_match (tags, "."))
    return TRUE;
  if ((written = hl_exif_serialise (tags)) == NULL)
    return FALSE;
  *revised = block != NULL ? hl_maker_note_restore (written, block) : g_bytes_ref (written);
  return TRUE;
}

GBytes *
hl_exif_shorten (GBytes *block, gboolean *lost_tags)
{
  g_autoptr (HlTags) tags = NULL;
  GBytes *shortened;

  *lost_tags = FALSE;
  if (g_bytes_get_size (block) <= HL_EXIF_SHORT_LENGTH)
    return g_bytes_ref (block);
  tags = hl_tags_open_exif (block);
  shortened = tags != NULL ? hl_tags_to_short_exif (tags) : NULL;
  *lost_tags = shortened != NULL && lacks_large_tag (shortened, block);
  return shortened;
}

HlMemoryFile *
hl_exif_add_to_tiff (GBytes *block, const HlMemoryFile *tiff, GError **error)
{
  g_autoptr (HlTags) tags = open_without_note (block);
  g_autoptr (GBytes) written = NULL;
  g_autoptr (GBytes) whole = NULL;

  if (tags != NULL)
    hl_tags_remove (tags, TIFF_LAYOUT);
  if ((tags != NULL && !hl_tags_write_to_tiff (tags, tiff->path, error))
      || (written = hl_memory_file_map (tiff, error)) == NULL)
    return NULL;
  whole = hl_maker_note_restore (written, block);
  return hl_memory_file_new (whole, error);
}

GBytes *
hl_exif_extract (const guint8 *tiff, gsize length)
{
  g_autoptr (GBytes) file = g_bytes_new_static (tiff, length);
  g_autoptr (HlTags) tags = hl_tags_open_exif (file);
  g_autoptr (GBytes) written = NULL;
  const gsize note_end = hl_maker_note_get_end (file);

  if (tags == NULL)
    return NULL;
  hl_tags_remove (tags, TIFF_LAYOUT "|" PREVIEWS "|" NESTED_BLOCKS);
  written = hl_exif_serialise (tags);
  /* A note that lies deep in the file cannot keep its offset, and stays as Exiv2 has moved it. */
  return written != NULL && note_end <= HL_EXIF_SHORT_LENGTH ? hl_maker_note_restore (written, file)
                                                             : g_steal_pointer (&written);
}
