/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-xmp.h"

/* Exiv2's time grows with the square of their number. A camera writes about a hundred. */
#define MAX_PROPERTIES 10000

#define EXTENSION_KEY "Xmp.xmpNote.HasExtendedXMP"
#define COMMENT_KEY "Xmp.exif.UserComment"

/* Pictures, and pointers to the parts of a file that no save carries. Google's HDR+ note holds a
 * small copy of the photo. */
#define PREVIEWS_AND_POINTERS                                                                      \
  "^Xmp\\.(xmp\\.(Thumbnails|PageInfo)|xmpNote\\.HasExtendedXMP"                                   \
  "|(GImage|GDepth|GAudio|G?Container|Device|hdrgm|HDRGainMap|apdi)\\."                            \
  "|\\w+\\.(MotionPhoto|MicroVideo|HdrPlusMakernote|hdrp_makernote))"

/* How a JPEG and a PNG file start in Base64. */
#define BASE64_PICTURE "(^|[\\s,>'\"])(/9j/|iVBORw0KGgo)"

/* What readers look for, and so what stays in the standard part of a split packet. */
#define CATALOGUE "Xmp\\.(dc|xmp|xmpRights|iptc|iptcExt|plus|lr|photoshop(?!\\.DocumentAnc))\\."

/* XMP's places for PNG's standard keys. */
static const char *const text_places[][2] = {
  { "Title", "Xmp.dc.title" },           { "Description", "Xmp.dc.description" },
  { "Author", "Xmp.dc.creator" },        { "Copyright", "Xmp.dc.rights" },
  { "Software", "Xmp.xmp.CreatorTool" },
};

/* Elements and attributes. The items of a plain list cost little, and do not count. */
static gsize
count_properties (GBytes *packet)
{
  gsize length, count = 0;
  const char *text = g_bytes_get_data (packet, &length);

  for (gsize i = 0; i + strlen ("<rdf:") < length; i++)
    count += (text[i] == '<' && text[i + 1] != '/' && memcmp (text + i, "<rdf:", 5) != 0)
             || (text[i] == '=' && (text[i + 1] == '"' || text[i + 1] == '\''));
  return count;
}

gboolean
hl_xmp_settle (HlMetadata *metadata, HlPixelFacts *facts)
{
  g_autoptr (GBytes) packet = g_steal_pointer (&metadata->xmp);
  g_autoptr (HlTags) tags = NULL;
  double orientation;

  if (packet == NULL)
    return TRUE;
  if (count_properties (packet) > MAX_PROPERTIES || (tags = hl_tags_open_xmp (packet)) == NULL)
    return FALSE;
  orientation = hl_tags_get_number (tags, "Xmp.tiff.Orientation");
  if (facts->orientation == 0 && orientation >= 1 && orientation <= 8)
    facts->orientation = (int) orientation;
  metadata->has_location |= hl_tags_match (tags, "latitude|longt?itude|gps(coordinates|position)");
  if (hl_tags_match (tags, "^Xmp\\.GDepth\\.|DepthMap"))
    metadata->extras |= HL_EXTRA_DEPTH_MAP;
  if (hl_tags_match (tags, "."))
    metadata->xmp = g_steal_pointer (&packet);
  return TRUE;
}

static gboolean
holds_picture (const char *text, gsize length)
{
  g_autoptr (GRegex) regex = g_regex_new (BASE64_PICTURE, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);

  return g_regex_match_full (regex, text, (gssize) length, 0, G_REGEX_MATCH_DEFAULT, NULL, NULL);
}

/* Under whatever name. Looking up every value is slow, so the @packet is searched first. */
static void
remove_pictures (HlTags *tags, GBytes *packet)
{
  g_auto (GStrv) keys = NULL;

  if (packet == NULL || !holds_picture (g_bytes_get_data (packet, NULL), g_bytes_get_size (packet)))
    return;
  keys = hl_tags_list (tags);
  for (GStrv key = keys; *key != NULL; key++)
    {
      g_autofree char *value = hl_tags_get (tags, *key);

      if (value != NULL && holds_picture (value, strlen (value)))
        hl_tags_remove_key (tags, *key);
    }
}

/* Text that does not say otherwise is Latin-1 in PNG, and mostly UTF-8 elsewhere. */
static char *
to_utf8 (const char *text)
{
  return g_utf8_validate (text, -1, NULL)
             ? g_strdup (text)
             : g_convert (text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

static const char *
find_free_place (HlTags *tags, const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (text_places); i++)
    if (g_ascii_strcasecmp (key, text_places[i][0]) == 0)
      {
        g_autofree char *taken = hl_tags_get (tags, text_places[i][1]);

        return taken == NULL ? text_places[i][1] : NULL;
      }
  return NULL;
}

/* Exiv2 takes a leading lang=… or type=… for an instruction, so it is given one before the text. */
static void
set_text (HlTags *tags, const char *key, const char *text)
{
  const gboolean plain = g_str_has_suffix (key, "creator") || g_str_has_suffix (key, "Tool");
  g_autofree char *value = g_strconcat (plain ? "" : "lang=x-default ", text, NULL);

  hl_tags_set (tags, key, value);
}

/* A text without a place of its own becomes a line of the comment. */
static void
add_texts (HlTags *tags, const GArray *texts)
{
  g_autoptr (GString) comment = g_string_new (NULL);
  g_autofree char *earlier = hl_tags_get (tags, COMMENT_KEY);

  for (guint i = 0; i < texts->len; i++)
    {
      const HlText *text = &g_array_index (texts, HlText, i);
      const char *place = find_free_place (tags, text->key);
      g_autofree char *key = to_utf8 (text->key);
      g_autofree char *value = to_utf8 (text->value);

      if (place != NULL)
        set_text (tags, place, value);
      else if (g_ascii_strcasecmp (key, HL_TEXT_COMMENT) == 0)
        g_string_append_printf (comment, "\n%s", value);
      else
        g_string_append_printf (comment, "\n%s: %s", key, value);
    }
  if (comment->len > 0 && earlier != NULL)
    hl_tags_set (tags, COMMENT_KEY, g_string_prepend (comment, earlier)->str);
  else if (comment->len > 0)
    set_text (tags, COMMENT_KEY, comment->str + 1);
}

GBytes *
hl_xmp_revise (GBytes *packet, const HlRevision *revision, const GArray *texts)
{
  g_autoptr (HlTags) tags = NULL;

  if ((packet == NULL && texts->len == 0) || (tags = hl_tags_open_xmp (packet)) == NULL)
    return NULL;
  hl_tags_remove (tags, PREVIEWS_AND_POINTERS);
  remove_pictures (tags, packet);
  if (!revision->keep_location)
    hl_tags_remove (tags, HL_LOCATION_PATTERN);
  hl_tags_update (tags, "Xmp.tiff.Orientation", 1);
  hl_tags_update (tags, "Xmp.tiff.ImageWidth", revision->size.width);
  hl_tags_update (tags, "Xmp.tiff.ImageLength", revision->size.height);
  hl_tags_update (tags, "Xmp.exif.PixelXDimension", revision->size.width);
  hl_tags_update (tags, "Xmp.exif.PixelYDimension", revision->size.height);
  if (revision->axes_swapped)
    hl_tags_swap (tags, "Xmp.tiff.XResolution", "Xmp.tiff.YResolution");
  add_texts (tags, texts);
  return hl_tags_have_changed (tags) ? hl_tags_to_xmp (tags) : g_bytes_ref (packet);
}

static char *
to_string (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);

  return g_strndup (length > 0 ? data : "", length);
}

/* The two parts have no property in common, so one's descriptions can follow the other's. */
GBytes *
hl_xmp_join (GBytes *standard, GBytes *extension)
{
  g_autofree char *first = to_string (standard);
  g_autofree char *second = to_string (extension);
  const char *gap = g_strrstr (first, "</rdf:RDF>");
  const char *start = strstr (second, "<rdf:Description"), *end = g_strrstr (second, "</rdf:RDF>");

  if (gap == NULL || start == NULL || end == NULL || end < start)
    return g_bytes_ref (standard);
  return g_string_free_to_bytes (
      g_string_insert_len (g_string_new (first), gap - first, start, end - start));
}

/* Moves all but the tags that @pattern finds into the extension. */
static GBytes *
split_by (GBytes *packet, const char *pattern, GBytes **extension, char **digest)
{
  g_autofree char *kept = g_strdup_printf ("^%s", pattern);
  g_autofree char *moved = g_strdup_printf ("^(?!%s)", pattern);
  g_autoptr (HlTags) standard = hl_tags_open_xmp (packet);
  g_autoptr (HlTags) rest = hl_tags_open_xmp (packet);
  g_autofree char *checksum = NULL;

  if (standard == NULL || rest == NULL)
    return NULL;
  hl_tags_remove (rest, kept);
  hl_tags_remove (standard, moved);
  g_clear_pointer (extension, g_bytes_unref);
  g_clear_pointer (digest, g_free);
  if ((*extension = hl_tags_to_xmp (rest)) != NULL)
    {
      checksum = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, *extension);
      *digest = g_ascii_strup (checksum, -1);
      hl_tags_set (standard, EXTENSION_KEY, *digest);
    }
  return hl_tags_to_xmp (standard);
}

GBytes *
hl_xmp_split (GBytes *packet, gsize max_length, GBytes **extension, char **digest)
{
  g_autoptr (GBytes) standard = NULL;

  *extension = NULL;
  *digest = NULL;
  if (g_bytes_get_size (packet) <= max_length)
    return g_bytes_ref (packet);
  standard = split_by (packet, CATALOGUE, extension, digest);
  if (standard != NULL && g_bytes_get_size (standard) <= max_length)
    return g_steal_pointer (&standard);
  return split_by (packet, "$", extension, digest);
}
