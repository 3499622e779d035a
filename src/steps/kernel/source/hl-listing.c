/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-listing.h"

#include "core/hl-text.h"

/* PoCL puts "error:" before the place, and the spelling of a macro after it. Clang's own form,
 * which the other vendors keep, puts "error:" after the place. Headers of the compiler's own end in
 * .h. */
#define PLACE ".*?(?<!\\.h):(\\d{1,9}):(\\d{1,9})(?: <Spelling=.*?>)?: "
#define ERROR_PATTERN "^(?=.*error: )" PLACE "(?!warning: |note: )(?:(?:fatal )?error: )?(.*)$"
#define WARNING_PATTERN "^(?=.*warning: )" PLACE "(?!note: )(?:warning: )?(.*)$"

HlListing *
hl_listing_new (void)
{
  HlListing *self = g_new (HlListing, 1);

  *self = (HlListing){ g_string_new (NULL), g_array_new (FALSE, TRUE, sizeof (HlPlace)) };
  return self;
}

void
hl_listing_free (HlListing *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->places);
  g_free (self);
}

void
hl_listing_add_line (HlListing *self, const char *text, HlPlace place)
{
  g_string_append_c (g_string_append (self->text, text), '\n');
  g_array_append_val (self->places, place);
  /* A string may be continued on further lines. */
  for (const char *at = text; (at = strchr (at, '\n')) != NULL; at++)
    g_array_append_val (self->places, place);
}

void
hl_listing_add_text (HlListing *self, const char *text)
{
  hl_listing_add_line (self, text, (HlPlace){ 0 });
}

void
hl_listing_add_file (HlListing *self, const char *name, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (int i = 0; lines[i] != NULL; i++)
    hl_listing_add_line (self, lines[i], (HlPlace){ g_intern_string (name), i + 1, 1 });
}

static char *
translate (const HlListing *self, const char *log, const char *pattern, const char *severity)
{
  g_autofree char *valid = g_utf8_make_valid (log, -1);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *message = g_string_new (NULL);

  for (g_regex_match (regex, valid, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      const guint line = (guint) hl_text_fetch_int (match, 1);
      g_autofree char *text = g_match_info_fetch (match, 3);
      HlPlace place = { 0 };

      if (line >= 1 && line <= self->places->len)
        place = g_array_index (self->places, HlPlace, line - 1);
      if (place.file == NULL)
        continue;
      place.column += hl_text_fetch_int (match, 2) - 1;
      g_string_append_printf (message, "%s%s:%d:%d: %s: %s", message->len > 0 ? "\n" : "",
                              place.file, place.line, place.column, severity, text);
    }
  return g_string_free (message, message->len == 0);
}

char *
hl_listing_translate_log (const HlListing *self, const char *log)
{
  return translate (self, log, ERROR_PATTERN, "error");
}

char *
hl_listing_translate_warnings (const HlListing *self, const char *log)
{
  return translate (self, log, WARNING_PATTERN, "warning");
}
