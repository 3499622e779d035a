/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-code-notes.h"

#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-user-file.h"

#include <glib/gi18n.h>

static void
clear_note (gpointer data)
{
  g_free (((HlCodeNote *) data)->text);
}

GArray *
hl_code_notes_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (HlCodeNote));

  g_array_set_clear_func (self, clear_note);
  return self;
}

gboolean
hl_code_notes_equal (const GArray *self, const GArray *other)
{
  for (guint i = 0; i < MIN (self->len, other->len); i++)
    {
      const HlCodeNote *a = &g_array_index (self, HlCodeNote, i);
      const HlCodeNote *b = &g_array_index (other, HlCodeNote, i);

      if (a->file != b->file || a->line != b->line || a->column != b->column
          || a->severity != b->severity || !g_str_equal (a->text, b->text))
        return FALSE;
    }
  return self->len == other->len;
}

void
hl_code_notes_add_errors (GArray *self, const char *message)
{
  g_autoptr (GArray) problems = hl_problems_parse (message);

  for (guint i = 0; i < problems->len; i++)
    {
      const HlProblem *problem = &g_array_index (problems, HlProblem, i);
      HlCodeNote note = { problem->file, problem->line, problem->column, HL_SEVERITY_ERROR,
                          g_strdup (problem->text) };

      g_array_append_val (self, note);
    }
  if (problems->len == 0)
    g_array_append_vals (
        self, &(HlCodeNote){ .severity = HL_SEVERITY_ERROR, .text = g_strdup (message) }, 1);
}

void
hl_code_notes_add_remarks (GArray *self, const HlNotes *notes)
{
  for (guint i = 0; i < notes->remarks->len; i++)
    {
      const HlStepRemark *remark = &g_array_index (notes->remarks, HlStepRemark, i);

      /* The card has a list in place of the remark that names a file's other kernels. */
      if (strstr (remark->text, HL_ENTRY_POINT) == NULL)
        g_array_append_vals (self,
                             &(HlCodeNote){ remark->file, remark->line, remark->column,
                                            HL_SEVERITY_REMARK,
                                            g_utf8_make_valid (remark->text, -1) },
                             1);
    }
}

gboolean
hl_code_note_is_in (const HlCodeNote *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return g_strcmp0 (self->file, name) == 0;
}

char *
hl_code_note_describe (const HlCodeNote *self, const char *path)
{
  if (self->file == NULL)
    return g_strdup (self->text);
  if (hl_code_note_is_in (self, path))
    /* Translators: a line's number, then what there is to say about it. */
    return g_strdup_printf (_ ("Line %d: %s"), self->line, self->text);
  /* Translators: a file's name, a line in it, and a message. */
  return g_strdup_printf (_ ("%s, line %d: %s"), self->file, self->line, self->text);
}

char *
hl_code_notes_find_unknown_macro (const char *message)
{
  g_autoptr (GRegex) regex = g_regex_new ("(?:'|“)([A-Z][A-Z0-9_]+)(?:'|”)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, message, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}
