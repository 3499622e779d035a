/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-tags.h"

#include <gexiv2/gexiv2.h>

#define PACKET_START "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>"
#define PACKET_END "<?xpacket end=\"w\"?>"
#define EMPTY_PACKET                                                                               \
  "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"                                                           \
  "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'/></x:xmpmeta>"
#define EMPTY_BLOCK "II*\0\10\0\0\0\0\0\0\0\0"
/* One directory with one tag, an orientation of 1. */
#define LEAST_LITTLE_ENDIAN_TIFF "II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0\1\0\0\0\0\0\0"
#define LEAST_BIG_ENDIAN_TIFF "MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\1\0\0\0\0\0"

struct _HlTags
{
  GExiv2Metadata *exiv;
  GBytes *source; /* which Exiv2 goes on reading from */
  gboolean is_xmp;
  gboolean changed;
  GStrv keys; /* as last listed, or NULL if they may have changed; gexiv2 is slow to sort them */
};

static GRecMutex exiv_lock;
static gboolean xmp_was_refused; /* under the lock */

/* Exiv2 says only here that it could not read a packet. */
static void
on_message (GExiv2LogLevel level, const char *message)
{
  xmp_was_refused |= strstr (message, "Failed to decode XMP") != NULL;
  g_debug ("Exiv2: %s", message);
}

static HlTags *
tags_new (GBytes *source, gboolean is_xmp)
{
  HlTags *self = g_new (HlTags, 1);

  g_rec_mutex_lock (&exiv_lock);
  gexiv2_log_set_handler (on_message);
  *self = (HlTags){ gexiv2_metadata_new (), source, is_xmp };
  return self;
}

void
hl_tags_free (HlTags *self)
{
  g_object_unref (self->exiv);
  g_rec_mutex_unlock (&exiv_lock);
  g_bytes_unref (self->source);
  g_strfreev (self->keys);
  g_free (self);
}

HlTags *
hl_tags_open_exif (GBytes *block)
{
  g_autoptr (HlTags) self = tags_new (
      block != NULL ? g_bytes_ref (block) : g_bytes_new_static (EMPTY_BLOCK, sizeof EMPTY_BLOCK),
      FALSE);
  g_autoptr (GError) error = NULL;
  gsize length;
  const guint8 *data = g_bytes_get_data (self->source, &length);

  if (length == 0 || !gexiv2_metadata_from_app1_segment (self->exiv, data, (glong) length, &error))
    return NULL;
  return g_steal_pointer (&self);
}

/* Exiv2 knows a packet by its wrapper, which some programs leave out and others put text before. */
static GBytes *
wrap_packet (GBytes *packet)
{
  gsize length = sizeof EMPTY_PACKET;
  const char *data = packet != NULL ? g_bytes_get_data (packet, &length) : EMPTY_PACKET;
  g_autofree char *text = g_strndup (length > 0 ? data : "", length);
  const char *start = strchr (text, '<'), *end = strrchr (text, '>');
  GString *wrapped = g_string_new (PACKET_START);

  while (start != NULL && start[1] == '?')
    start = strchr (start + 1, '<');
  if (start != NULL && end != NULL && end > start)
    g_string_append_len (wrapped, start, end + 1 - start);
  return g_string_free_to_bytes (g_string_append (wrapped, PACKET_END "\n\n\n\n\n\n\n\n"));
}

HlTags *
hl_tags_open_xmp (GBytes *packet)
{
  g_autoptr (HlTags) self = tags_new (wrap_packet (packet), TRUE);
  g_autoptr (GError) error = NULL;
  gsize length;
  const guint8 *data = g_bytes_get_data (self->source, &length);

  xmp_was_refused = FALSE;
  if (!gexiv2_metadata_open_buf (self->exiv, data, (glong) length, &error) || xmp_was_refused)
    return NULL;
  return g_steal_pointer (&self);
}

GStrv
hl_tags_list (HlTags *self)
{
  if (self->keys == NULL)
    self->keys = self->is_xmp ? gexiv2_metadata_get_xmp_tags (self->exiv)
                              : gexiv2_metadata_get_exif_tags (self->exiv);
  return g_strdupv (self->keys);
}

char *
hl_tags_get (HlTags *self, const char *key)
{
  g_autoptr (GError) error = NULL;

  /* For a missing EXIF tag, gexiv2 is quicker to say so here. */
  if (!gexiv2_metadata_try_has_tag (self->exiv, key, &error))
    return NULL;
  return gexiv2_metadata_try_get_tag_string (self->exiv, key, &error);
}

GBytes *
hl_tags_get_bytes (HlTags *self, const char *key)
{
  g_autoptr (GError) error = NULL;

  return gexiv2_metadata_try_get_tag_raw (self->exiv, key, &error);
}

double
hl_tags_get_number (HlTags *self, const char *key)
{
  g_autofree char *text = hl_tags_get (self, key);
  char *rest;
  double numerator, denominator;

  if (text == NULL)
    return 0;
  numerator = g_ascii_strtod (text, &rest);
  denominator = *rest == '/' ? g_ascii_strtod (rest + 1, NULL) : 1;
  return denominator != 0 ? numerator / denominator : 0;
}

void
hl_tags_set (HlTags *self, const char *key, const char *value)
{
  g_autofree char *old = hl_tags_get (self, key);
  g_autoptr (GError) error = NULL;

  if (g_strcmp0 (old, value) == 0)
    return;
  self->changed = TRUE;
  if (old == NULL)
    g_clear_pointer (&self->keys, g_strfreev);
  if (!gexiv2_metadata_try_set_tag_string (self->exiv, key, value, &error))
    g_debug ("Exiv2 does not set %s: %s", key, error != NULL ? error->message : "");
}

void
hl_tags_update (HlTags *self, const char *key, int value)
{
  g_autofree char *old = hl_tags_get (self, key);
  g_autofree char *text = g_strdup_printf ("%d", value);

  if (old != NULL)
    hl_tags_set (self, key, text);
}

void
hl_tags_swap (HlTags *self, const char *key, const char *other_key)
{
  g_autofree char *value = hl_tags_get (self, key);
  g_autofree char *other_value = hl_tags_get (self, other_key);

  if (value == NULL || other_value == NULL)
    return;
  hl_tags_set (self, key, other_value);
  hl_tags_set (self, other_key, value);
}

static GRegex *
compile (const char *pattern)
{
  return g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
}

gboolean
hl_tags_match (HlTags *self, const char *pattern)
{
  g_autoptr (GRegex) regex = compile (pattern);
  g_auto (GStrv) keys = hl_tags_list (self);

  for (GStrv key = keys; *key != NULL; key++)
    if (g_regex_match (regex, *key, G_REGEX_MATCH_DEFAULT, NULL))
      return TRUE;
  return FALSE;
}

void
hl_tags_remove_key (HlTags *self, const char *key)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->keys, g_strfreev);
  self->changed |= gexiv2_metadata_try_clear_tag (self->exiv, key, &error);
}

/* The structures and arrays that @key lies in have keys too, such as "Xmp.a.b" and "Xmp.a.b[1]" for
 * "Xmp.a.b[1]/c:d". gexiv2 neither lists nor removes them until they have a value. */
static void
remove_containers (HlTags *self, const char *key, const GRegex *regex)
{
  for (const char *end = key; (end = strpbrk (end + 1, "[/")) != NULL;)
    {
      g_autofree char *container = g_strndup (key, (gsize) (end - key));

      if (g_regex_match (regex, container, G_REGEX_MATCH_DEFAULT, NULL))
        {
          hl_tags_set (self, container, "-");
          hl_tags_remove_key (self, container);
        }
    }
}

void
hl_tags_remove (HlTags *self, const char *pattern)
{
  g_autoptr (GRegex) regex = compile (pattern);
  g_auto (GStrv) keys = hl_tags_list (self);

  for (GStrv key = keys; *key != NULL; key++)
    if (g_regex_match (regex, *key, G_REGEX_MATCH_DEFAULT, NULL))
      {
        hl_tags_remove_key (self, *key);
        remove_containers (self, *key, regex);
      }
}

gboolean
hl_tags_have_changed (const HlTags *self)
{
  return self->changed;
}

static gboolean
is_big_endian (const HlTags *self)
{
  return *(const char *) g_bytes_get_data (self->source, NULL) == 'M';
}

GBytes *
hl_tags_get_least_tiff (const HlTags *self)
{
  return g_bytes_new_static (is_big_endian (self) ? LEAST_BIG_ENDIAN_TIFF
                                                  : LEAST_LITTLE_ENDIAN_TIFF,
                             sizeof LEAST_BIG_ENDIAN_TIFF);
}

GBytes *
hl_tags_to_short_exif (HlTags *self)
{
  g_autoptr (GError) error = NULL;

  /* A maker note that Exiv2 does not know is copied as it is, in the source's byte order. */
  return gexiv2_metadata_get_exif_data (
      self->exiv, is_big_endian (self) ? GEXIV2_BYTE_ORDER_BIG : GEXIV2_BYTE_ORDER_LITTLE, &error);
}

gboolean
hl_tags_write_to_tiff (HlTags *self, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;

  /* Exiv2 makes these up from Exif.Canon.AFInfo, and would write them beside it. */
  hl_tags_remove (self, "^Exif\\.Canon\\.AF(InfoSize|Area|NumPoints|ValidPoints|(Canon)?Image"
                        "|[XY]Positions|Points(InFocus|Selected|Unusable))");
  return gexiv2_metadata_save_file (self->exiv, path, &cause)
         || hl_fail (error, HL_ERROR_FAILED, "Exiv2: %s", cause != NULL ? cause->message : "");
}

GBytes *
hl_tags_to_xmp (HlTags *self)
{
  g_autoptr (GError) error = NULL;
  char *packet;

  if (!gexiv2_metadata_has_xmp (self->exiv))
    return NULL;
  packet =
      gexiv2_metadata_try_generate_xmp_packet (self->exiv, GEXIV2_USE_COMPACT_FORMAT, 1, &error);
  return packet != NULL ? g_bytes_new_take (packet, strlen (packet)) : NULL;
}
