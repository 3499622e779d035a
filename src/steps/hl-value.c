/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-value.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define SIDE "([1-9][0-9]{0,8})"
#define TIMES "\\s*[xX×*, ]\\s*"

HlValue
hl_value_new_default (const HlParam *param)
{
  if (param->kind == HL_PARAM_SIZE)
    return (HlValue){ HL_PARAM_SIZE, .size = { 0, 0 } };
  if (param->kind == HL_PARAM_TEXT)
    return (HlValue){ HL_PARAM_TEXT, .text = NULL };
  if (param->kind == HL_PARAM_FILE)
    return (HlValue){ HL_PARAM_FILE, .file = NULL };
  return hl_value_new_number (param->kind, param->initial);
}

HlValue
hl_value_new_number (HlParamKind kind, double number)
{
  if (kind == HL_PARAM_INTEGER)
    return (HlValue){ kind, .integer = (gint64) number };
  if (kind == HL_PARAM_CHOICE)
    return (HlValue){ kind, .choice = (guint) number };
  return (HlValue){ HL_PARAM_REAL, .real = number };
}

HlValue
hl_value_new_file (const char *path, const char *text)
{
  HlStepFile *file = g_atomic_rc_box_new (HlStepFile);

  *file = (HlStepFile){ g_canonicalize_filename (path, NULL), g_strdup (text),
                        g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1) };
  return (HlValue){ HL_PARAM_FILE, .file = file };
}

HlValue
hl_value_copy (const HlValue *self)
{
  if (self->kind == HL_PARAM_FILE && self->file != NULL)
    g_atomic_rc_box_acquire (self->file);
  if (self->kind == HL_PARAM_TEXT && self->text != NULL)
    g_ref_string_acquire (self->text);
  return *self;
}

static void
clear_file (gpointer data)
{
  HlStepFile *file = data;

  g_free (file->path);
  g_free (file->text);
  g_free (file->checksum);
}

void
hl_value_clear (HlValue *self)
{
  if (self->kind == HL_PARAM_FILE && self->file != NULL)
    g_atomic_rc_box_release_full (g_steal_pointer (&self->file), clear_file);
  if (self->kind == HL_PARAM_TEXT)
    g_clear_pointer (&self->text, g_ref_string_release);
}

static gboolean
same_file (const HlStepFile *a, const HlStepFile *b)
{
  return a == b
         || (a != NULL && b != NULL && g_str_equal (a->path, b->path)
             && g_str_equal (a->checksum, b->checksum));
}

gboolean
hl_value_equal (const HlValue *self, const HlValue *other)
{
  if (self->kind != other->kind)
    return FALSE;
  if (self->kind == HL_PARAM_SIZE)
    return hl_size_equal (self->size, other->size) && self->depth == other->depth;
  if (self->kind == HL_PARAM_TEXT)
    return g_strcmp0 (self->text, other->text) == 0;
  if (self->kind == HL_PARAM_FILE)
    return same_file (self->file, other->file);
  return hl_value_get_number (self) == hl_value_get_number (other);
}

double
hl_value_get_number (const HlValue *self)
{
  if (self->kind == HL_PARAM_INTEGER)
    return (double) self->integer;
  if (self->kind == HL_PARAM_CHOICE)
    return self->choice;
  g_return_val_if_fail (self->kind == HL_PARAM_REAL, 0);
  return self->real;
}

/* Sides that are not given are 1, or all 0 for no text. */
static gboolean
parse_sides (const char *text, int sides[3])
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^\\s*(?:" SIDE "(?:" TIMES SIDE "(?:" TIMES SIDE ")?)?)?\\s*$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (regex, text, 0, &match))
    return FALSE;
  for (int i = 0; i < 3; i++)
    sides[i] = i + 1 < g_match_info_get_match_count (match) ? hl_text_fetch_int (match, i + 1)
                                                            : i > 0 && sides[0] > 0;
  return TRUE;
}

gboolean
hl_value_parse_size (const char *text, HlSize *size)
{
  int sides[3];

  if (!parse_sides (text, sides) || sides[2] > 1)
    return FALSE;
  *size = (HlSize){ sides[0], sides[1] };
  return TRUE;
}

gboolean
hl_value_parse (HlValue *self, const HlParam *param, const char *text, GError **error)
{
  HlValue parsed = { param->kind };
  double number;
  int sides[3];

  if (param->kind == HL_PARAM_TEXT)
    parsed.text = *text != '\0' ? g_ref_string_new (text) : NULL;
  else if (param->kind == HL_PARAM_SIZE && parse_sides (text, sides))
    parsed = (HlValue){ HL_PARAM_SIZE, .size = { sides[0], sides[1] },
                        .depth = sides[2] > 1 ? sides[2] : 0 };
  else if (param->kind == HL_PARAM_SIZE)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("%s must be a width and a height such as 16x16, not “%s”"), param->name,
                    text);
  else if (hl_param_parse (param, text, &number, error))
    parsed = hl_value_new_number (param->kind, number);
  else
    return FALSE;
  hl_value_clear (self);
  *self = parsed;
  self->is_given = *text != '\0';
  return TRUE;
}

char *
hl_value_format (const HlValue *self, const HlParam *param)
{
  if (self->kind == HL_PARAM_TEXT)
    return g_strdup (self->text != NULL ? self->text : "");
  if (self->kind == HL_PARAM_SIZE && self->depth > 0)
    return g_strdup_printf ("%dx%dx%d", self->size.width, self->size.height, self->depth);
  if (self->kind != HL_PARAM_SIZE)
    return hl_param_format (param, hl_value_get_number (self));
  return self->size.width > 0 ? g_strdup_printf ("%dx%d", self->size.width, self->size.height)
                              : g_strdup ("");
}
