/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-c-text.h"

#include <math.h>

/* As many as fit beside the timeline on a projector. */
#define COLUMNS 72
#define CONTINUATION "      "
#define MAX_STEM 32

void
hl_c_text_init (HlCText *self)
{
  *self = (HlCText){ g_string_new (NULL), 0,
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

void
hl_c_text_clear (HlCText *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->names);
}

/* Lines end only after @separator, which ends with a space. */
static void
add_wrapped (HlCText *self, const char *text, const char *separator, const char *continuation)
{
  g_auto (GStrv) parts = g_strsplit (text, separator, -1);
  gsize line_start = self->text->len;

  g_string_append (self->text, "  ");
  for (GStrv part = parts; *part != NULL; part++)
    {
      if (part != parts && self->text->len - line_start + strlen (*part) >= COLUMNS)
        {
          self->text->str[self->text->len - 1] = '\n';
          self->n_lines++;
          line_start = self->text->len;
          g_string_append (self->text, continuation);
        }
      g_string_append (self->text, *part);
      g_string_append (self->text, part[1] != NULL ? separator : "\n");
    }
  self->n_lines++;
}

void
hl_c_text_add (HlCText *self, const char *format, ...)
{
  g_autofree char *statement = NULL;
  const char *value;
  va_list arguments;

  va_start (arguments, format);
  statement = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  value = strstr (statement, " = ");
  add_wrapped (self, statement,
               value != NULL && strlen (value) + strlen (CONTINUATION) < COLUMNS ? " = " : ", ",
               CONTINUATION);
}

/* Nothing in @text can end the comment, start another, continue a line or form a trigraph. */
static char *
make_comment (const char *text)
{
  GString *comment = g_string_new ("/* ");

  for (; *text != '\0'; text++)
    {
      g_string_append_c (comment, g_ascii_isprint (*text) && *text != '\\' ? *text : '_');
      if (g_str_has_prefix (text, "*/") || g_str_has_prefix (text, "/*")
          || g_str_has_prefix (text, "??"))
        g_string_append_c (comment, ' ');
    }
  return g_string_free (g_string_append (comment, " */"), FALSE);
}

void
hl_c_text_add_comment (HlCText *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *comment = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  comment = make_comment (text);
  g_string_append_c (self->text, '\n');
  self->n_lines++;
  add_wrapped (self, comment, " ", "   * ");
}

void
hl_c_text_annotate (HlCText *self, const char *note)
{
  g_autofree char *comment = make_comment (note);

  g_string_truncate (self->text, self->text->len - 1);
  g_string_append_printf (self->text, " %s\n", comment);
}

const char *
hl_c_text_make_name (HlCText *self, const char *stem, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (stem, MIN ((gssize) strlen (stem), MAX_STEM));
  g_autofree char *safe = NULL;
  char *name;

  g_strcanon (lower, G_CSET_a_2_z G_CSET_DIGITS, '_');
  /* The headers and the program's own functions have names such as cl_kernel and create_image. */
  safe = g_strconcat (
      g_regex_match_simple ("^([^a-z]|cl(_|$)|create$|$)", lower, 0, 0) ? "the_" : "", lower, NULL);
  name = g_strjoin ("_", safe, suffix, NULL);
  for (int number = 2; g_hash_table_contains (self->names, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%s_%d", safe, suffix, number);
    }
  g_hash_table_add (self->names, name);
  return name;
}

/* With the fewest digits that read back as @value. */
static void
append_real (GString *text, double value, gboolean is_float)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    {
      g_string_append (text, isnan (value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
      return;
    }
  for (int precision = 6; precision <= DBL_DECIMAL_DIG; precision++)
    {
      char format[sizeof "%.17g"];
      double read;

      g_snprintf (format, sizeof format, "%%.%dg", precision);
      read = g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, format, value), NULL);
      if ((is_float ? (float) read : read) == value)
        break;
    }
  g_string_append_printf (text, "%s%s%s", digits, strpbrk (digits, ".e") == NULL ? ".0" : "",
                          is_float ? "f" : "");
}

char *
hl_c_format_numbers (HlScalar scalar, GBytes *bytes)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < g_bytes_get_size (bytes) / hl_scalar_get_size (scalar); i++)
    {
      const double value = hl_scalar_load (scalar, g_bytes_get_data (bytes, NULL), i);

      g_string_append (text, i > 0 ? ", " : "");
      if (hl_scalar_is_real (scalar))
        append_real (text, value, scalar == HL_SCALAR_FLOAT);
      else
        g_string_append_printf (text, "%.0f%s", value,
                                value > G_MAXINT32 && scalar != HL_SCALAR_LONG ? "u" : "");
    }
  return g_string_free (text, FALSE);
}
