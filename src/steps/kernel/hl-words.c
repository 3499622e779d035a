/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-words.h"

#include "core/hl-text.h"
#include "steps/course/hl-gaussian.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_TABLE_SIDE (2 * HL_GAUSSIAN_MAX_RADIUS + 1)

static GMatchInfo *
match_whole (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_steal_pointer (&match) : NULL;
}

/* An empty group is 1. */
static double
fetch_factor (const GMatchInfo *match, int group)
{
  g_autofree char *text = g_match_info_fetch (match, group);
  double number = 1;

  return text == NULL || *text == '\0' || hl_text_parse_number (text, &number) ? number : 0;
}

/* 0 if @text is not one. */
static gsize
read_side (const char *text, HlShape shape)
{
  g_autoptr (GMatchInfo) match =
      match_whole ("^\\s*(?=[^\\s/])([0-9.,]*)([whc]*)(?:/([0-9]+))?\\s*$", text);
  g_autofree char *letters = match != NULL ? g_match_info_fetch (match, 2) : NULL;
  double side;

  if (letters == NULL)
    return 0;
  side = fetch_factor (match, 1) / fetch_factor (match, 3);
  if (side <= 0 || (*letters == '\0' && (side != floor (side) || strpbrk (text, ".,") != NULL)))
    return 0;
  for (const char *letter = letters; *letter != '\0'; letter++)
    side *= g_ascii_toupper (*letter) == 'W'   ? shape.size.width
            : g_ascii_toupper (*letter) == 'H' ? shape.size.height
                                               : (int) shape.channels;
  /* A host's division rounds down, but 0.1 × 10 must not. */
  return side <= G_MAXINT32 ? (gsize) MAX (side + 1e-6, 1) : 0;
}

gboolean
hl_words_read_extents (const char *name,
                       const char *text,
                       HlShape shape,
                       guint max_dimensions,
                       HlExtents *extents,
                       GError **error)
{
  g_auto (GStrv) sides = g_regex_split_simple ("x|×|\\*", text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  gboolean valid;

  *extents = (HlExtents){ g_strv_length (sides), { 1, 1, 1 } };
  valid = extents->dimensions >= 1 && extents->dimensions <= max_dimensions;
  for (guint i = 0; valid && i < extents->dimensions; i++)
    valid = (extents->sides[i] = read_side (sides[i], shape)) > 0;
  return valid
         || hl_fail (error, HL_ERROR_USAGE, _ ("%s must be a size such as %s, not “%s”"), name,
                     max_dimensions == 1   ? "256, W, WH"
                     : max_dimensions == 2 ? "640x480, 2Wx2H"
                                           : "WxH, WHC, 256",
                     text);
}

/* The radius is half the side, and sigma a third of that. */
static double
get_weight (gboolean is_box, int side, int index)
{
  const int radius = side / 2, tap = index - radius;
  const HlGaussian gaussian = hl_gaussian_new (is_box ? 0 : radius / 3.0);

  return is_box                         ? 1.0 / side
         : ABS (tap) <= gaussian.radius ? gaussian.weights[gaussian.radius + tap]
                                        : 0;
}

static gboolean
make_filter (const GMatchInfo *match, HlTable *table)
{
  g_autofree char *kind = g_match_info_fetch (match, 1);
  const gboolean is_box = g_ascii_toupper (*kind) == 'B';
  const HlSize size = { (int) fetch_factor (match, 2), (int) fetch_factor (match, 3) };
  double across[MAX_TABLE_SIDE];

  if (MIN (size.width, size.height) < 1 || MAX (size.width, size.height) > MAX_TABLE_SIDE
      || (!is_box && size.width * size.height % 2 == 0))
    return FALSE;
  table->size = size;
  for (int x = 0; x < size.width; x++)
    across[x] = get_weight (is_box, size.width, x);
  for (int y = 0; y < size.height; y++)
    {
      const double down = get_weight (is_box, size.height, y);

      for (int x = 0; x < size.width; x++)
        g_array_append_vals (table->numbers, &(double){ across[x] * down }, 1);
    }
  return TRUE;
}

/* As in C, so it may end with f, or be a fraction. */
static gboolean
read_number (char *text, double *number)
{
  char *slash = strchr (text, '/'), *rest;
  double divisor = 1;

  if (slash != NULL && (!read_number (slash + 1, &divisor) || divisor == 0))
    return FALSE;
  text[strcspn (text, "/")] = '\0';
  *number = g_ascii_strtod (g_strdelimit (text, ",", '.'), &rest) / divisor;
  return rest != text && (*rest == '\0' || g_ascii_strcasecmp (rest, "f") == 0)
         && isfinite (*number);
}

/* A comma between two digits is a decimal comma if spaces part the numbers and none has a point. */
static gboolean
read_numbers (const char *text, GArray *numbers)
{
  const gboolean decimal_commas =
      strchr (text, '.') == NULL && strchr (text, ' ') != NULL
      && !g_regex_match_simple (",[^0-9]|,[0-9]+,|,$", text, G_REGEX_RAW, 0);
  g_auto (GStrv) items =
      g_strsplit_set (text, decimal_commas ? " \t\n;{}[]()" : " \t\n;{}[](),", -1);

  for (GStrv item = items; *item != NULL; item++)
    {
      double number;

      if (**item != '\0'
          && (strlen (*item) > G_ASCII_DTOSTR_BUF_SIZE || !read_number (*item, &number)))
        return FALSE;
      if (**item != '\0')
        g_array_append_val (numbers, number);
    }
  return numbers->len > 0;
}

gboolean
hl_words_read_table (const char *name, const char *text, HlTable *table, GError **error)
{
  g_autoptr (GMatchInfo) filter =
      match_whole ("^(gauss(?:ian)?|box):(\\d{1,3})(?:x(\\d{1,3}))?$", text);
  int side;

  table->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  if (filter != NULL ? !make_filter (filter, table) : !read_numbers (text, table->numbers))
    {
      g_clear_pointer (&table->numbers, g_array_unref);
      return hl_fail (error, HL_ERROR_USAGE,
                      _ ("%s must be numbers such as '1 2 1', or a filter such as gaussian:7, "
                         "gaussian:7x7 or box:3x3, not “%s”"),
                      name, text);
    }
  side = (int) sqrt (table->numbers->len);
  if (filter == NULL)
    table->size = side * side == (int) table->numbers->len
                      ? (HlSize){ side, side }
                      : (HlSize){ (int) table->numbers->len, 1 };
  return TRUE;
}

gboolean
hl_words_read_sampler (const char *name, const char *text, HlSampler *sampler, GError **error)
{
  static const char *const modes[] = { "edge", "clamp", "repeat", "mirror", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);
  g_auto (GStrv) words = g_strsplit_set (lower, " ,+|", -1);

  *sampler = (HlSampler){ HL_ADDRESS_EDGE };
  for (GStrv word = words; *word != NULL; word++)
    if (g_strv_contains (modes, *word))
      for (sampler->address = 0; !g_str_equal (modes[sampler->address], *word);)
        sampler->address++;
    else if (g_str_equal (*word, "linear") || g_str_equal (*word, "nearest"))
      sampler->is_linear = **word == 'l';
    else if (g_str_equal (*word, "normalized") || g_str_equal (*word, "normalised"))
      sampler->is_normalized = TRUE;
    else if (**word != '\0')
      return hl_fail (error, HL_ERROR_USAGE, _ ("%s takes some of the words %s, not “%s”"), name,
                      "nearest, linear, edge, clamp, repeat, mirror, normalized", *word);
  return sampler->address < HL_ADDRESS_REPEAT || sampler->is_normalized
         || hl_fail (error, HL_ERROR_USAGE, _ ("%s can only repeat or mirror with “normalized”"),
                     name);
}

HlReference
hl_words_read_reference (const char *text)
{
  const char *colon = strchr (text, ':');
  g_autofree char *name = NULL;
  guint64 step;

  if (*text != '@')
    return (HlReference){ HL_REFERENCE_NONE };
  if (hl_text_same_name (text, "@input"))
    return (HlReference){ HL_REFERENCE_INPUT };
  if (hl_text_same_name (text, "@source"))
    return (HlReference){ HL_REFERENCE_SOURCE };
  if (hl_text_same_name (text, "@output"))
    return (HlReference){ HL_REFERENCE_OUTPUT };
  if (g_ascii_string_to_unsigned (text + 1, 10, 0, G_MAXINT, &step, NULL))
    return step == 0 ? (HlReference){ HL_REFERENCE_SOURCE }
                     : (HlReference){ HL_REFERENCE_STEP, (int) step };
  name = g_strndup (text + 1, strcspn (text + 1, ":"));
  return (HlReference){ HL_REFERENCE_BUFFER, 0, g_intern_string (name),
                        colon != NULL ? colon + 1 : NULL };
}
