/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-param.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

guint
hl_param_count_choices (const HlParam *self)
{
  guint count = 0;

  while (self->choices != NULL && self->choices[count].name != NULL)
    count++;
  return count;
}

static const char **
list_choices (const HlParam *self)
{
  const char **names = g_new0 (const char *, hl_param_count_choices (self) + 1);

  for (guint i = 0; self->choices[i].name != NULL; i++)
    names[i] = self->choices[i].name;
  return names;
}

static gboolean
parse_choice (const HlParam *self, const char *text, double *value, GError **error)
{
  g_autofree const char **names = list_choices (self);
  g_autofree char *range = hl_param_describe_range (self);

  for (guint i = 0; names[i] != NULL; i++)
    if (hl_text_same_name (text, names[i]))
      {
        *value = i;
        return TRUE;
      }
  /* A number is near no word. */
  if (!g_ascii_isalpha (text[0]))
    return hl_fail (error, HL_ERROR_USAGE, _ ("%s must be one of %s, not “%s”"), self->name, range,
                    text);
  return hl_fail (error, HL_ERROR_USAGE, _ ("%s must be one of %s, not “%s”. Did you mean “%s”?"),
                  self->name, range, text, hl_text_nearest (text, names));
}

/* "1,000" and "1.000" are a thousand in one country and one in another. */
static gboolean
may_be_thousands (const char *text)
{
  return strpbrk (text, ".,") != NULL
         && g_regex_match_simple ("^(\\+|-|−)?[1-9][0-9]{0,2}([.,][0-9]{3})+$", text, G_REGEX_RAW,
                                  0);
}

gboolean
hl_param_parse (const HlParam *self, const char *text, double *value, GError **error)
{
  g_autofree char *range = hl_param_describe_range (self);
  gboolean unbounded = (self->flags & HL_PARAM_UNBOUNDED) != 0;
  gboolean whole = self->kind == HL_PARAM_INTEGER;
  double number;

  if (self->kind == HL_PARAM_CHOICE)
    return parse_choice (self, text, value, error);
  if (self->flags & HL_PARAM_TRUTH)
    text = hl_text_same_name (text, "true") ? "1" : hl_text_same_name (text, "false") ? "0" : text;
  if (whole && may_be_thousands (text))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("%s must be a whole number in %s, and “%s” is ambiguous: write it without a "
                       "point or a comma"),
                    self->name, range, text);
  if (hl_text_parse_number (text, &number)
      && (!whole || (number == floor (number) && fabs (number) < (double) G_MAXINT64))
      && (unbounded || (number >= self->min && number <= self->max)))
    {
      *value = number;
      return TRUE;
    }
  if (unbounded && whole)
    return hl_fail (error, HL_ERROR_USAGE, _ ("%s must be a whole number, not “%s”"), self->name,
                    text);
  if (unbounded)
    return hl_fail (error, HL_ERROR_USAGE, _ ("%s must be a finite number, not “%s”"), self->name,
                    text);
  return hl_fail (error, HL_ERROR_USAGE,
                  whole ? _ ("%s must be a whole number in %s, not “%s”")
                        : _ ("%s must be a number in %s, not “%s”"),
                  self->name, range, text);
}

char *
hl_param_format (const HlParam *self, double value)
{
  return self->choices != NULL ? g_strdup (self->choices[(guint) value].name)
                               : hl_text_format_number (value);
}

char *
hl_param_describe_range (const HlParam *self)
{
  g_autofree const char **names = NULL;
  g_autofree char *min = hl_text_format_number (self->min);
  g_autofree char *max = hl_text_format_number (self->max);

  if (self->flags & HL_PARAM_UNBOUNDED)
    return g_strdup (_ ("any number"));
  if (self->choices == NULL)
    return g_strconcat (min, "..", max, NULL);
  names = list_choices (self);
  return g_strjoinv ("|", (char **) names);
}

gboolean
hl_param_parse_int (const char *name,
                    const char *text,
                    int min,
                    int max,
                    int *value,
                    GError **error)
{
  const HlParam param = { .name = name, .kind = HL_PARAM_INTEGER, .min = min, .max = max };
  double number = *value;

  if (text != NULL && !hl_param_parse (&param, text, &number, error))
    return FALSE;
  *value = (int) number;
  return TRUE;
}
