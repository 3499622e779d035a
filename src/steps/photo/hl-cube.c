/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-cube.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The format's own limit, which leaves room to interpolate in floats. */
#define MAX_MAGNITUDE 1e37
#define MAX_QUOTED 24

typedef struct
{
  const char *start;
  gsize length; /* 0 at the end of a line */
} Word;

typedef struct
{
  HlCube *cube;
  const char *next;
  guint line;
  HlCubeTable domain;
  guint domain_line; /* of the last DOMAIN_MIN or DOMAIN_MAX, or 0 */
  gboolean takes_video_range, gives_video_range;
} Reader;

static gboolean
ends_line (char c)
{
  return c == '\0' || c == '\n' || c == '\r';
}

/* A comment ends the line. */
static Word
take_word (Reader *self)
{
  const char *start = self->next, *end;

  while (g_ascii_isspace (*start) && !ends_line (*start))
    start++;
  for (end = start; *end != '\0' && *end != '#' && !g_ascii_isspace (*end);)
    end++;
  self->next = end;
  return (Word){ start, (gsize) (end - start) };
}

/* FALSE if there is no further line. */
static gboolean
go_to_next_line (Reader *self)
{
  while (!ends_line (*self->next))
    self->next++;
  if (*self->next != '\0')
    self->next += self->next[0] == '\r' && self->next[1] == '\n' ? 2 : 1;
  if (*self->next == '\0')
    return FALSE;
  self->line++;
  return TRUE;
}

static gboolean
is_word (Word word, const char *name)
{
  return word.length == strlen (name) && g_ascii_strncasecmp (word.start, name, word.length) == 0;
}

static char *
quote (Word word)
{
  g_autofree char *head = g_utf8_make_valid (word.start, (gssize) MIN (word.length, MAX_QUOTED));

  return g_strconcat (head, word.length > MAX_QUOTED ? "…" : "", NULL);
}

/* NaN and infinity count. */
static gboolean
parse_number (Word word, double *number)
{
  char *end;

  *number = g_ascii_strtod (word.start, &end);
  return end == word.start + word.length;
}

static gboolean
refuse_number (Word word, GError **error)
{
  g_autofree char *text = quote (word);

  if (strchr (text, ',') != NULL)
    return hl_fail (error, HL_ERROR_DAMAGED,
                    _ ("“%s” has a comma, but a .cube file has decimal points, and spaces between "
                       "its numbers"),
                    text);
  return hl_fail (error, HL_ERROR_DAMAGED, _ ("“%s” is not a finite number"), text);
}

/* Reads the rest of the line, which must be @count numbers. */
static gboolean
take_numbers (Reader *self, float *numbers, guint count, GError **error)
{
  guint found = 0;

  for (Word word = take_word (self); word.length > 0; word = take_word (self), found++)
    {
      double number;

      if (!parse_number (word, &number) || !(fabs (number) <= MAX_MAGNITUDE))
        return refuse_number (word, error);
      if (found < count)
        numbers[found] = (float) number;
    }
  return found == count
         || hl_fail (error, HL_ERROR_DAMAGED,
                     g_dngettext (GETTEXT_PACKAGE, "There must be %u number here, not %u",
                                  "There must be %u numbers here, not %u", count),
                     count, found);
}

static gboolean
take_size (Reader *self, HlCubeTable *table, const char *keyword, int limit, GError **error)
{
  float size = 0;

  if (table->size > 0)
    return hl_fail (error, HL_ERROR_DAMAGED, _ ("%s is given twice"), keyword);
  if (!take_numbers (self, &size, 1, error))
    return FALSE;
  if (size < 2 || size > (float) limit || size != floorf (size))
    return hl_fail (error, size > (float) limit ? HL_ERROR_TOO_LARGE : HL_ERROR_DAMAGED,
                    _ ("%s must be a whole number from 2 to %d"), keyword, limit);
  table->size = (int) size;
  return TRUE;
}

static gboolean
check_range (const HlCubeTable *table, GError **error)
{
  /* Whoever looks a colour up divides by the difference. */
  for (int c = 0; c < 3; c++)
    if (table->max[c] - table->min[c] < 1 / MAX_MAGNITUDE * HL_CUBE_MAX_1D_SIZE)
      return hl_fail (error, HL_ERROR_DAMAGED, _ ("The lowest input must be below the highest"));
  return TRUE;
}

static gboolean
take_range (Reader *self, HlCubeTable *table, GError **error)
{
  float range[2] = { 0 };

  if (!take_numbers (self, range, 2, error))
    return FALSE;
  for (int c = 0; c < 3; c++)
    {
      table->min[c] = range[0];
      table->max[c] = range[1];
    }
  return check_range (table, error);
}

/* A title, and what a vendor has added, are passed over. */
static gboolean
take_setting (Reader *self, Word keyword, GError **error)
{
  HlCube *cube = self->cube;

  if (is_word (keyword, "LUT_1D_SIZE"))
    return take_size (self, &cube->curves, "LUT_1D_SIZE", HL_CUBE_MAX_1D_SIZE, error);
  if (is_word (keyword, "LUT_3D_SIZE"))
    return take_size (self, &cube->lattice, "LUT_3D_SIZE", HL_CUBE_MAX_3D_SIZE, error);
  if (is_word (keyword, "LUT_1D_INPUT_RANGE"))
    return take_range (self, &cube->curves, error);
  if (is_word (keyword, "LUT_3D_INPUT_RANGE"))
    return take_range (self, &cube->lattice, error);
  if (is_word (keyword, "DOMAIN_MIN") || is_word (keyword, "DOMAIN_MAX"))
    {
      self->domain_line = self->line;
      return take_numbers (
          self, is_word (keyword, "DOMAIN_MIN") ? self->domain.min : self->domain.max, 3, error);
    }
  if (is_word (keyword, "LUT_IN_VIDEO_RANGE"))
    self->takes_video_range = TRUE;
  else if (is_word (keyword, "LUT_OUT_VIDEO_RANGE"))
    self->gives_video_range = TRUE;
  else if (is_word ((Word){ keyword.start, MIN (keyword.length, strlen ("DOMAIN")) }, "DOMAIN"))
    return hl_fail (error, HL_ERROR_DAMAGED, _ ("A domain is given by DOMAIN_MIN and DOMAIN_MAX"));
  return TRUE;
}

/* Stops before the first row. */
static gboolean
read_header (Reader *self, GError **error)
{
  do
    {
      const Word word = take_word (self);
      double number;

      if (word.length == 0)
        continue;
      if (!g_ascii_isalpha (word.start[0]) || parse_number (word, &number))
        {
          self->next = word.start;
          break;
        }
      if (!take_setting (self, word, error))
        return FALSE;
    }
  while (go_to_next_line (self));
  return self->cube->curves.size > 0 || self->cube->lattice.size > 0
         || hl_fail (error, HL_ERROR_DAMAGED,
                     _ ("A .cube file gives LUT_3D_SIZE or LUT_1D_SIZE before its rows, and this "
                        "one does not"));
}

/* Video has black at 64 and white at 940, of 1023. */
static void
expand_video_range (float *values, gsize count)
{
  for (gsize i = 0; i < count; i++)
    values[i] = (float) ((values[i] * 1023.0 - 64) / (940 - 64));
}

/* What the file says of its input holds for its first table. */
static gboolean
settle_input (Reader *self, GError **error)
{
  HlCubeTable *first = self->cube->curves.size > 0 ? &self->cube->curves : &self->cube->lattice;

  if (self->domain_line > 0)
    {
      memcpy (first->min, self->domain.min, sizeof first->min);
      memcpy (first->max, self->domain.max, sizeof first->max);
    }
  if (self->takes_video_range)
    {
      expand_video_range (first->min, 3);
      expand_video_range (first->max, 3);
    }
  if (check_range (first, error))
    return TRUE;
  self->line = self->domain_line > 0 ? self->domain_line : self->line;
  return FALSE;
}

static gboolean
read_rows (Reader *self, GError **error)
{
  HlCubeTable *curves = &self->cube->curves, *lattice = &self->cube->lattice;
  const guint side = (guint) lattice->size, in_curves = (guint) curves->size;
  const guint total = in_curves + side * side * side;
  guint row = 0;

  curves->rgb = g_malloc_n (in_curves, sizeof (float[3]));
  lattice->rgb = g_malloc_n (total - in_curves, sizeof (float[3]));
  do
    {
      const Word word = take_word (self);

      if (word.length == 0)
        continue;
      if (row == total)
        return hl_fail (error, HL_ERROR_DAMAGED,
                        _ ("The file goes on after row %u, which its size makes the last"), total);
      self->next = word.start;
      if (!take_numbers (self,
                         row < in_curves ? curves->rgb + (gsize) 3 * row
                                         : lattice->rgb + (gsize) 3 * (row - in_curves),
                         3, error))
        return FALSE;
      row++;
    }
  while (go_to_next_line (self));
  if (row < total)
    return hl_fail (error, HL_ERROR_DAMAGED, _ ("The file ends after row %u of %u"), row, total);
  if (self->gives_video_range)
    expand_video_range (side > 0 ? lattice->rgb : curves->rgb,
                        (gsize) 3 * (side > 0 ? total - in_curves : total));
  return TRUE;
}

HlCube *
hl_cube_parse (const char *text, GError **error)
{
  static const HlCubeTable absent = { .max = { 1, 1, 1 } };
  g_autoptr (HlCube) cube = g_new (HlCube, 1);
  Reader reader = { .cube = cube, .next = hl_text_skip_mark (text), .line = 1, .domain = absent };

  *cube = (HlCube){ absent, absent };
  if (read_header (&reader, error) && settle_input (&reader, error) && read_rows (&reader, error))
    return g_steal_pointer (&cube);
  g_prefix_error (error, _ ("Line %u: "), reader.line);
  return NULL;
}

void
hl_cube_free (HlCube *self)
{
  g_free (self->curves.rgb);
  g_free (self->lattice.rgb);
  g_free (self);
}
