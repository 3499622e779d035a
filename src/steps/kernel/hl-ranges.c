/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-ranges.h"

#include "core/hl-text.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* A number may end with its point, as in "1.f", but "1..2" is two numbers. */
#define NUMBER "((?:[-+]|−)?(?:\\d+(?:[.,]\\d+|\\.(?=[fF]))?|\\.\\d+)(?:[eE][-+]?\\d+)?)[fF]?"
#define RANGE                                                                                      \
  NUMBER "\\s*(?:\\.\\.\\.?|…)\\s*" NUMBER                                                         \
         "(\\s*(?:=|[,;(]?\\s*(?i:default)(?:\\s+is|\\s*[:=])?)\\s*(?:" NUMBER ")?)?"

static int
compare (HlPlace a, HlPlace b)
{
  return a.line != b.line ? a.line - b.line : a.column - b.column;
}

/* A comment describes the argument that it stands within or before, unless it ends the line on
 * which the last one ended. */
static gboolean
describes (const HlToken *comment, const HlSymbol *kernel, guint index)
{
  const HlSymbol *own = kernel->parameters->pdata[index];
  const HlPlace place = comment->place, before = own->first[-1].place, after = own->end->place;
  const HlToken *next = own->end + 1;
  const gboolean is_last = index + 1 == kernel->parameters->len;

  if (place.file != own->name->place.file || compare (place, before) < 0)
    return FALSE;
  if (compare (place, own->first->place) < 0)
    return place.line != before.line || place.line == own->first->place.line;
  if (compare (place, after) < 0)
    return TRUE;
  if (is_last && hl_token_equals (next, "{"))
    next++;
  return place.line == after.line && compare (place, next->place) < 0
         && (is_last || next->place.line != place.line);
}

static gboolean
fetch_number (const GMatchInfo *match, int group, const HlParam *param, double *value)
{
  g_autofree char *found = g_match_info_fetch (match, group);
  g_autoptr (GString) text = g_string_new (found);

  g_string_replace (text, "−", "-", 0);
  if (g_str_has_suffix (text->str, "."))
    g_string_append_c (text, '0');
  return hl_text_parse_number (text->str, value) && fabs (*value) <= FLT_MAX
         && (param->kind == HL_PARAM_REAL || *value == floor (*value));
}

static gboolean
read_range (HlParam *param, const HlType *type, const HlToken *comment, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new (RANGE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  const HlPlace place = comment->place;
  gboolean readable;

  if (!g_regex_match (regex, comment->text, 0, &match))
    return TRUE;

  param->flags &= ~(guint) HL_PARAM_UNBOUNDED;
  readable =
      fetch_number (match, 1, param, &param->min) && fetch_number (match, 2, param, &param->max)
      && hl_scalar_holds (type->scalar, param->min) && hl_scalar_holds (type->scalar, param->max);
  param->initial = CLAMP (0, param->min, param->max);
  if (readable && g_match_info_get_match_count (match) > 3)
    readable = fetch_number (match, 4, param, &param->initial);

  if (!readable && param->kind == HL_PARAM_INTEGER)
    return hl_place_fail (error, place,
                          _ ("The range of “%s” needs whole numbers, as in /* 1..8 = 2 */"),
                          param->name);
  if (!readable)
    return hl_place_fail (error, place, _ ("The range of “%s” should read like /* 0..2 = 1 */"),
                          param->name);
  if (param->min >= param->max)
    return hl_place_fail (error, place,
                          _ ("The range of “%s” must go from a lower number to a higher one"),
                          param->name);
  if (param->initial < param->min || param->initial > param->max)
    return hl_place_fail (error, place, _ ("The default of “%s” lies outside its range"),
                          param->name);
  return TRUE;
}

gboolean
hl_ranges_read (HlParam *param,
                const HlSymbol *kernel,
                guint index,
                const GArray *comments,
                GError **error)
{
  const HlSymbol *argument = kernel->parameters->pdata[index];

  for (guint i = 0; i < comments->len; i++)
    {
      const HlToken *comment = &g_array_index (comments, HlToken, i);

      if (describes (comment, kernel, index)
          && !read_range (param, &argument->type, comment, error))
        return FALSE;
    }
  return TRUE;
}
