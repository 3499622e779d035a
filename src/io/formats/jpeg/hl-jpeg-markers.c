/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/formats/jpeg/hl-jpeg.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"
#include "io/metadata/hl-xmp.h"

#define MARKER_EXIF (JPEG_APP0 + 1) /* and XMP */
#define MARKER_PROFILE (JPEG_APP0 + 2)
#define MARKER_PHOTOSHOP (JPEG_APP0 + 13)
#define MAX_MARKER_LENGTH 65533

/* A prefix includes its NUL. */
#define XMP_PREFIX "http://ns.adobe.com/xap/1.0/"
#define EXTENSION_PREFIX "http://ns.adobe.com/xmp/extension/"
#define PHOTOSHOP_PREFIX "Photoshop 3.0"

/* After its prefix, each piece of extended XMP has a digest, the whole length and its own offset.
 */
#define DIGEST_LENGTH 32
#define PIECE_HEADER_LENGTH (sizeof EXTENSION_PREFIX + DIGEST_LENGTH + 8)

void
hl_jpeg_keep_markers (j_decompress_ptr codec)
{
  jpeg_save_markers (codec, MARKER_EXIF, G_MAXUINT16);
  jpeg_save_markers (codec, MARKER_PROFILE, G_MAXUINT16);
  jpeg_save_markers (codec, MARKER_PHOTOSHOP, G_MAXUINT16);
  jpeg_save_markers (codec, JPEG_COM, G_MAXUINT16);
}

static gboolean
is_marker (jpeg_saved_marker_ptr marker, int code, const char *prefix, gsize header_length)
{
  return marker->marker == code && marker->data_length > header_length
         && memcmp (marker->data, prefix, strlen (prefix) + 1) == 0;
}

static GBytes *
copy_after (jpeg_saved_marker_ptr marker, gsize header_length)
{
  return g_bytes_new (marker->data + header_length, marker->data_length - header_length);
}

/* Pieces that do not follow on, such as those of an earlier packet, are passed over. */
static void
add_piece (GByteArray *extension, GBytes *packet, jpeg_saved_marker_ptr marker)
{
  const guint8 *digest = marker->data + sizeof EXTENSION_PREFIX;
  const guint8 *piece = marker->data + PIECE_HEADER_LENGTH;

  if (hl_read_be (piece - 4, 4) == extension->len
      && memmem (g_bytes_get_data (packet, NULL), g_bytes_get_size (packet), digest, DIGEST_LENGTH))
    g_byte_array_append (extension, piece, (guint) (marker->data_length - PIECE_HEADER_LENGTH));
}

static void
read_extended_xmp (j_decompress_ptr codec, HlMetadata *metadata)
{
  g_autoptr (GBytes) standard = metadata->xmp;
  GByteArray *pieces = g_byte_array_new ();
  g_autoptr (GBytes) extension = NULL;

  for (jpeg_saved_marker_ptr at = codec->marker_list; at != NULL; at = at->next)
    if (is_marker (at, MARKER_EXIF, EXTENSION_PREFIX, PIECE_HEADER_LENGTH))
      add_piece (pieces, standard, at);
  extension = g_byte_array_free_to_bytes (pieces);
  metadata->xmp = hl_xmp_join (standard, extension);
}

void
hl_jpeg_read_markers (j_decompress_ptr codec, HlMetadata *metadata)
{
  g_autoptr (GByteArray) resources = g_byte_array_new ();

  for (jpeg_saved_marker_ptr at = codec->marker_list; at != NULL; at = at->next)
    if (metadata->exif == NULL && is_marker (at, MARKER_EXIF, "Exif", sizeof HL_EXIF_PREFIX))
      metadata->exif = copy_after (at, sizeof HL_EXIF_PREFIX);
    else if (metadata->xmp == NULL && is_marker (at, MARKER_EXIF, XMP_PREFIX, sizeof XMP_PREFIX))
      metadata->xmp = copy_after (at, sizeof XMP_PREFIX);
    else if (is_marker (at, MARKER_PHOTOSHOP, PHOTOSHOP_PREFIX, sizeof PHOTOSHOP_PREFIX))
      g_byte_array_append (resources, at->data + sizeof PHOTOSHOP_PREFIX,
                           at->data_length - sizeof PHOTOSHOP_PREFIX);
    else if (at->marker == JPEG_COM)
      hl_metadata_add_text (metadata, HL_TEXT_COMMENT, (const char *) at->data, at->data_length,
                            NULL);
  if (resources->len > 0)
    hl_photoshop_add (metadata, resources->data, resources->len);
  if (metadata->xmp != NULL)
    read_extended_xmp (codec, metadata);
}

HlExtras
hl_jpeg_find_extras (const guint8 *trailer, gsize length)
{
  static const struct
  {
    const char *sign;
    HlExtras extra;
  } signs[] = {
    { "hdr-gain-map", HL_EXTRA_GAIN_MAP },
    { "hdrgainmap", HL_EXTRA_GAIN_MAP },
    { "urn:iso:std:iso:ts:21496", HL_EXTRA_GAIN_MAP },
    { "aux:depth", HL_EXTRA_DEPTH_MAP },
    { "depthData", HL_EXTRA_DEPTH_MAP },
    { "ftypmp4", HL_EXTRA_VIDEO },
    { "ftypisom", HL_EXTRA_VIDEO },
    { "ftypqt", HL_EXTRA_VIDEO },
  };
  HlExtras extras = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (memmem (trailer, length, signs[i].sign, strlen (signs[i].sign)) != NULL)
      extras |= signs[i].extra;
  /* The further views of a stereo photo have a marker of their own, and previews have none. */
  if (extras == 0
      && (memmem (trailer, length, "MPF\0II", 6) != NULL
          || memmem (trailer, length, "MPF\0MM", 6) != NULL))
    extras = HL_EXTRA_PAGES;
  return extras;
}

/* As many markers as @block needs, each starting with @header. With @numbered, the last four bytes
 * of @header are set to each piece's offset. */
static void
append_markers (GByteArray *to,
                int code,
                gconstpointer header,
                gsize header_length,
                GBytes *block,
                gboolean numbered)
{
  gsize total = 0, length;
  const guint8 *data = block != NULL ? g_bytes_get_data (block, &total) : NULL;

  for (gsize at = 0; at < total; at += length)
    {
      guint8 start[4] = { 0xff, (guint8) code };

      length = MIN (total - at, MAX_MARKER_LENGTH - header_length);
      hl_write_be (start + 2, 2, (guint32) (2 + header_length + length));
      g_byte_array_append (to, start, sizeof start);
      g_byte_array_append (to, header, (guint) header_length);
      if (numbered)
        hl_write_be (to->data + to->len - 4, 4, (guint32) at);
      g_byte_array_append (to, data + at, (guint) length);
    }
}

static void
append_xmp (GByteArray *to, GBytes *packet)
{
  g_autoptr (GBytes) extension = NULL;
  g_autofree char *digest = NULL;
  g_autoptr (GBytes) standard =
      hl_xmp_split (packet, MAX_MARKER_LENGTH - sizeof XMP_PREFIX, &extension, &digest);
  guint8 header[PIECE_HEADER_LENGTH] = EXTENSION_PREFIX;

  append_markers (to, MARKER_EXIF, XMP_PREFIX, sizeof XMP_PREFIX, standard, FALSE);
  if (extension == NULL)
    return;
  memcpy (header + sizeof EXTENSION_PREFIX, digest, DIGEST_LENGTH);
  hl_write_be (header + sizeof header - 8, 4, (guint32) g_bytes_get_size (extension));
  append_markers (to, MARKER_EXIF, header, sizeof header, extension, TRUE);
}

GBytes *
hl_jpeg_make_markers (const HlMetadata *metadata)
{
  GByteArray *markers = g_byte_array_new ();

  append_markers (markers, MARKER_EXIF, HL_EXIF_PREFIX, sizeof HL_EXIF_PREFIX, metadata->exif,
                  FALSE);
  if (metadata->xmp != NULL)
    append_xmp (markers, metadata->xmp);
  append_markers (markers, MARKER_PHOTOSHOP, PHOTOSHOP_PREFIX, sizeof PHOTOSHOP_PREFIX,
                  metadata->photoshop, FALSE);
  for (guint i = 0; i < metadata->texts->len; i++)
    {
      const char *comment = g_array_index (metadata->texts, HlText, i).value;
      g_autoptr (GBytes) block = g_bytes_new_static (comment, strlen (comment));

      append_markers (markers, JPEG_COM, "", 0, block, FALSE);
    }
  return g_byte_array_free_to_bytes (markers);
}
