/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-names.h"

#define INPUT_WORDS "src|in|input|source|orig|original|old"
#define OUTPUT_WORDS "dst|dest|destination|out|output|new|target|result"
#define PICTURE_WORDS "image|img|im|pic|picture|frame|tex|texture|colou?r|gr[ae]y|rgba?"
#define QUALIFIER                                                                                  \
  "(?:" INPUT_WORDS "|" OUTPUT_WORDS "|" PICTURE_WORDS "|num|number|nb|no|of|n|pixels?|total|"     \
  "data)"
#define QUALIFIED(core) "^[iu]?" QUALIFIER "*(?:" core ")" QUALIFIER "*$"
#define GROUP_WORDS "^(?:block|group|workgroup|wg|local)"
#define EITHER_SIDE "(?:size|width|dim|side|w)?x?$"
#define ACROSS "(?:size|dim)?(?:x|w|width)$"
#define DOWN "(?:size|dim)?(?:y|h|height)$"
#define MAX_NAME_LENGTH 40

/* The patterns are few, and compiling one takes far longer than matching it. */
static gboolean
matches (const char *pattern, const char *text)
{
  static GHashTable *compiled;
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (compiled == NULL)
    compiled = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (compiled, pattern))
    g_hash_table_insert (compiled, g_strdup (pattern), g_regex_new (pattern, G_REGEX_RAW, 0, NULL));
  return g_regex_match (g_hash_table_lookup (compiled, pattern), text, 0, NULL);
}

/* Matches the name in lower case, without underscores. */
static gboolean
spells (const char *name, const char *pattern)
{
  g_autoptr (GString) plain = g_string_new (name);

  g_string_replace (g_string_ascii_down (plain), "_", "", 0);
  return plain->len <= MAX_NAME_LENGTH && matches (pattern, plain->str);
}

/* Whether one of the words of "outImage" or "d_out2" is among @words. */
static gboolean
has_word (const char *name, const char *words)
{
  g_autofree char *pattern = g_strdup_printf (
      "(?:^|_|\\d|(?<=[a-z])(?=[A-Z]))(?i:%s)(?:$|_|\\d|(?<=[a-z])(?=[A-Z]))", words);

  return matches (pattern, name);
}

HlMeasure
hl_name_get_measure (const char *name, gboolean may_be_count, gboolean may_be_pitch)
{
  if (spells (name,
              QUALIFIED ("width|w|cols?|columns|nx|pixelsx|(?:dim|size|res)x|x(?:dim|size|res)|"
                         "ancho|largura|larghezza|largeur|breite")))
    return HL_MEASURE_WIDTH;
  if (spells (name, QUALIFIED ("height|h|rows?|ny|pixelsy|(?:dim|size|res)y|y(?:dim|size|res)|"
                               "alto|altura|altezza|hauteur|hoehe")))
    return HL_MEASURE_HEIGHT;
  if (spells (name,
              QUALIFIED ("channels|chans|channelcount|nchan|nch|cn|components|bpp|bytesperpixel")))
    return HL_MEASURE_CHANNELS;
  if (spells (name,
              QUALIFIED ("(?:row|line)?pitch(?:bytes)?|(?:width|row|line)(?:step|stride|bytes)"))
      || (may_be_pitch && spells (name, QUALIFIED ("step|stride"))))
    return HL_MEASURE_PITCH;
  if (spells (name,
              "^(?:(?:num|n|total|numberof)pixels|pixelcount|(?:image|img)(?:size|length|len))$")
      || (may_be_count
          && spells (name, QUALIFIED ("n|size|length|len|count|elements|elems|pixels|total"))))
    return HL_MEASURE_COUNT;
  return HL_MEASURE_NONE;
}

gboolean
hl_name_is_row_or_column (const char *name)
{
  return spells (name, QUALIFIED ("row|col"));
}

HlSide
hl_name_get_side (const char *name)
{
  if (has_word (name, OUTPUT_WORDS) || spells (name, "^(?:dst|dest|out)|(?:out|output)$"))
    return HL_SIDE_OUTPUT;
  return has_word (name, INPUT_WORDS) || spells (name, "^(?:src|in[wh]|input)") ? HL_SIDE_INPUT
                                                                                : HL_SIDE_EITHER;
}

gboolean
hl_name_is_table (const char *name)
{
  return has_word (name,
                   "filter|mask|weights?|kernel|coeffs?|coefficients|lut|table|taps|gauss|gaussian|"
                   "matrix|palette")
         && !has_word (name, INPUT_WORDS "|" OUTPUT_WORDS);
}

gboolean
hl_name_is_tally (const char *name)
{
  return has_word (name, "hist|histo|histogram|bins|cdf|counts?|sums");
}

int
hl_name_get_channel (const char *name)
{
  static const char *const channels[] = { "red|r|rin|rout", "green|g|gin|gout", "blue|b|bin|bout" };

  for (int i = 0; i < 3; i++)
    if (has_word (name, channels[i]))
      return i;
  return -1;
}

HlSideName
hl_name_get_group_side (const char *name, guint axis)
{
  if (spells (name, axis == 0 ? GROUP_WORDS ACROSS : GROUP_WORDS DOWN))
    return HL_SIDE_NAME_GROUP_AXIS;
  if (spells (name, GROUP_WORDS EITHER_SIDE))
    return HL_SIDE_NAME_GROUP;
  if (spells (name, axis == 0 ? "^tile" ACROSS : "^tile" DOWN))
    return HL_SIDE_NAME_TILE_AXIS;
  return spells (name, "^tile" EITHER_SIDE) ? HL_SIDE_NAME_TILE : HL_SIDE_NAME_NONE;
}
