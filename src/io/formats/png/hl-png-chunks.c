/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libpng knows nothing of animation or cICP, stops before the pixels, and drops EXIF data over
 * trifles that other readers forgive. So a PNG's metadata is looked up in the file itself. */

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"
#include "io/formats/png/hl-png.h"
#include "io/metadata/hl-photoshop.h"

#define ZLIB_CONST
#include <zlib.h>

#define CHECKSUM_LENGTH 4
#define CHUNK_OVERHEAD 12
#define MAX_KEY_LENGTH 79
#define MAX_TEXTS 1000
#define FIXED_ONE 100000.0

typedef struct
{
  const guint8 *type, *data;
  gsize length;
} Chunk;

typedef struct
{
  HlDecoding *decoding;
  gsize budget; /* how many more bytes compressed texts may grow to */
  Chunk codes, srgb, gamma, chromaticities, profile;
} Reader;

/* Moves @chunk, which starts out empty, to the next whole one. */
static gboolean
next_chunk (const HlDecoding *decoding, Chunk *chunk)
{
  const gsize at = chunk->data == NULL
                       ? strlen (HL_PNG_SIGNATURE)
                       : (gsize) (chunk->data - decoding->data) + chunk->length + CHECKSUM_LENGTH;
  const guint8 *start = decoding->data + at;

  if (!hl_decoding_need (decoding, at, CHUNK_OVERHEAD, NULL))
    return FALSE;
  *chunk = (Chunk){ start + 4, start + 8, hl_read_be (start, 4) };
  return hl_decoding_need (decoding, at + CHUNK_OVERHEAD, chunk->length, NULL);
}

static gboolean
has_type (const Chunk *chunk, const char *type)
{
  return memcmp (chunk->type, type, 4) == 0;
}

/* Takes a string and its NUL from the front of @chunk. NULL if there is none. */
static const char *
take_string (Chunk *chunk)
{
  const char *string = (const char *) chunk->data;
  const gsize length = strnlen (string, chunk->length) + 1;

  if (length > chunk->length)
    return NULL;
  chunk->data += length;
  chunk->length -= length;
  return string;
}

static GString *
inflate_text (Reader *self, const Chunk *chunk)
{
  z_stream stream = { .next_in = chunk->data, .avail_in = (uInt) chunk->length };
  g_autoptr (GString) text = g_string_new (NULL);
  int status = inflateInit (&stream);
  guint8 piece[4096];

  while (status == Z_OK && self->budget >= sizeof piece)
    {
      stream.next_out = piece;
      stream.avail_out = sizeof piece;
      status = inflate (&stream, Z_NO_FLUSH);
      g_string_append_len (text, (const char *) piece, stream.next_out - piece);
      self->budget -= (gsize) (stream.next_out - piece);
    }
  inflateEnd (&stream);
  return status == Z_STREAM_END ? g_steal_pointer (&text) : NULL;
}

/* ImageMagick's way with a block: its name, its length, and its bytes in hexadecimal lines. */
static GBytes *
decode_raw_profile (const char *text)
{
  const char *at = strchr (text + strspn (text, "\n"), '\n');
  GByteArray *block = g_byte_array_new ();
  int high = -1;

  for (at = at != NULL ? strchr (at + 1, '\n') : NULL; at != NULL && *at != '\0'; at++)
    {
      const int digit = g_ascii_xdigit_value (*at);

      if (digit >= 0 && high >= 0)
        g_byte_array_append (block, &(guint8){ (guint8) (high << 4 | digit) }, 1);
      if (digit >= 0)
        high = high < 0 ? digit : -1;
    }
  return g_byte_array_free_to_bytes (block);
}

/* Other kinds are some program's own, and may hold anything. */
static void
add_raw_profile (HlMetadata *metadata, const char *kind, const char *text)
{
  g_autoptr (GBytes) block = decode_raw_profile (text);
  g_autofree char *name = g_ascii_strdown (kind, -1);
  GBytes **place = g_str_equal (name, "exif") || g_str_equal (name, "app1") ? &metadata->exif
                   : g_str_equal (name, "xmp")                              ? &metadata->xmp
                   : g_str_equal (name, "icc") || g_str_equal (name, "icm") ? &metadata->icc_profile
                                                                            : NULL;

  if (g_bytes_get_size (block) == 0)
    return;
  if (place != NULL && *place == NULL)
    *place = g_steal_pointer (&block);
  else if (g_str_equal (name, "iptc") || g_str_equal (name, "8bim"))
    hl_photoshop_add (metadata, g_bytes_get_data (block, NULL), g_bytes_get_size (block));
}

static gboolean
read_text (Reader *self, Chunk chunk)
{
  HlMetadata *metadata = self->decoding->metadata;
  const gsize n_flags = has_type (&chunk, "iTXt") ? 2 : has_type (&chunk, "zTXt") ? 1 : 0;
  const char *key = take_string (&chunk), *language = NULL;
  g_autoptr (GString) text = NULL;
  gboolean compressed;

  if (key == NULL || *key == '\0' || strlen (key) > MAX_KEY_LENGTH || chunk.length < n_flags
      || metadata->texts->len == MAX_TEXTS)
    return FALSE;
  compressed = n_flags == 1 || (n_flags == 2 && chunk.data[0] != 0);
  chunk.data += n_flags;
  chunk.length -= n_flags;
  if (n_flags == 2 && ((language = take_string (&chunk)) == NULL || take_string (&chunk) == NULL))
    return FALSE;
  text = compressed ? inflate_text (self, &chunk)
                    : g_string_new_len ((const char *) chunk.data, (gssize) chunk.length);
  if (text == NULL)
    return FALSE;

  if (g_str_has_prefix (key, HL_PNG_KEY_RAW))
    add_raw_profile (metadata, key + strlen (HL_PNG_KEY_RAW), text->str);
  else if (!g_str_equal (key, HL_PNG_KEY_XMP))
    hl_metadata_add_text (metadata, key, text->str, text->len, language);
  else if (metadata->xmp == NULL)
    metadata->xmp = g_string_free_to_bytes (g_steal_pointer (&text));
  return TRUE;
}

static HlChromaticity
read_chromaticity (const guint8 *data)
{
  return (HlChromaticity){ hl_read_be (data, 4) / FIXED_ONE, hl_read_be (data + 4, 4) / FIXED_ONE };
}

/* The standard's order: cICP, iCCP, sRGB, and last cHRM with gAMA. */
static void
choose_colour_space (const Reader *self)
{
  GBytes **profile = &self->decoding->metadata->icc_profile;
  const guint8 *codes = self->codes.data, *xy = self->chromaticities.data;
  const guint32 gamma = self->gamma.length == 4 ? hl_read_be (self->gamma.data, 4) : 0;
  HlPrimaries primaries = hl_primaries_srgb;

  /* A profile beside the codes says the same, unless they speak of light above white. */
  if (self->codes.length == 4 && (*profile == NULL || hl_code_is_hdr (codes[1])))
    hl_decoding_set_codes (self->decoding, codes[0], codes[1], codes[3]);
  if (*profile != NULL || self->codes.length == 4 || self->srgb.type != NULL)
    return;
  if (self->chromaticities.length == 32)
    primaries = (HlPrimaries){ read_chromaticity (xy), read_chromaticity (xy + 8),
                               read_chromaticity (xy + 16), read_chromaticity (xy + 24) };
  *profile = hl_icc_profile_from_gamma (&primaries, gamma > 0 ? FIXED_ONE / gamma : 0);
  if (self->profile.type != NULL)
    self->decoding->remarks |= HL_REMARK_PROFILE;
}

void
hl_png_read_chunks (HlDecoding *decoding)
{
  Reader self = { decoding, HL_PNG_MAX_CHUNK_LENGTH };
  HlMetadata *metadata = decoding->metadata;

  for (Chunk chunk = { 0 }; next_chunk (decoding, &chunk) && !has_type (&chunk, "IEND");)
    if (has_type (&chunk, "tEXt") || has_type (&chunk, "zTXt") || has_type (&chunk, "iTXt"))
      decoding->remarks |= read_text (&self, chunk) ? 0 : HL_REMARK_TEXT;
    else if (has_type (&chunk, "eXIf"))
      {
        g_clear_pointer (&metadata->exif, g_bytes_unref);
        metadata->exif = g_bytes_new (chunk.data, chunk.length);
      }
    else if (has_type (&chunk, "acTL") && chunk.length >= 4 && hl_read_be (chunk.data, 4) > 1)
      metadata->extras |= HL_EXTRA_PAGES;
    else if (has_type (&chunk, "cICP"))
      self.codes = chunk;
    else if (has_type (&chunk, "iCCP"))
      self.profile = chunk;
    else if (has_type (&chunk, "sRGB"))
      self.srgb = chunk;
    else if (has_type (&chunk, "gAMA"))
      self.gamma = chunk;
    else if (has_type (&chunk, "cHRM"))
      self.chromaticities = chunk;
  choose_colour_space (&self);
}
