/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-verdict.h"

#include <glib/gi18n-lib.h>

HlVerdict *
hl_verdict_new (const char *path, const HlTask *task)
{
  HlVerdict *self = g_new0 (HlVerdict, 1);

  self->path = g_strdup (path);
  self->name = g_filename_display_basename (path);
  self->task = task;
  return self;
}

void
hl_verdict_free (HlVerdict *self)
{
  g_clear_pointer (&self->image, hl_image_unref);
  g_clear_pointer (&self->difference, hl_image_unref);
  g_free (self->diagnosis);
  g_free (self->name);
  g_free (self->path);
  g_free (self);
}

void
hl_verdict_say (HlVerdict *self, const char *format, ...)
{
  g_autofree char *before = g_steal_pointer (&self->diagnosis);
  g_autofree char *sentence = NULL;
  va_list arguments;

  va_start (arguments, format);
  sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->diagnosis = before == NULL ? g_strdup (sentence) : g_strjoin (" ", before, sentence, NULL);
}

const char *
hl_verdict_get_title (const HlVerdict *self)
{
  return self->ok ? C_ ("verdict", "Right") : C_ ("verdict", "Wrong");
}

char *
hl_verdict_describe_pixels (const HlVerdict *self)
{
  const guint8 *found = self->first_found;
  const guint8 *expected = self->first_expected;

  if (self->n_differing == 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%'lu pixel differs, by %d levels. At x = %d, y = %d it is (%d, %d, %d) and "
                   "should be (%d, %d, %d).",
                   "%'lu pixels differ, by up to %d levels. The first, at x = %d, y = %d, is "
                   "(%d, %d, %d) and should be (%d, %d, %d).",
                   self->n_differing),
      (gulong) self->n_differing, self->max_error, self->first_x, self->first_y, found[0], found[1],
      found[2], expected[0], expected[1], expected[2]);
}
