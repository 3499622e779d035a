/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-notes.h"

#include "core/hl-text.h"

static void
clear_remark (gpointer data)
{
  g_free (((HlStepRemark *) data)->text);
}

static void
clear_buffer (gpointer data)
{
  g_array_unref (((HlNamedBuffer *) data)->numbers);
}

HlNotes *
hl_notes_new (int step)
{
  HlNotes *self = g_atomic_rc_box_new (HlNotes);

  *self = (HlNotes){ step, g_array_new (FALSE, FALSE, sizeof (HlStepRemark)),
                     g_array_new (FALSE, FALSE, sizeof (HlNamedBuffer)),
                     g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) };
  g_array_set_clear_func (self->remarks, clear_remark);
  g_array_set_clear_func (self->buffers, clear_buffer);
  return self;
}

HlNotes *
hl_notes_ref (HlNotes *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_notes (gpointer data)
{
  HlNotes *self = data;

  g_array_unref (self->remarks);
  g_array_unref (self->buffers);
  g_hash_table_unref (self->guesses);
  g_free (self->words);
}

void
hl_notes_unref (HlNotes *self)
{
  g_atomic_rc_box_release_full (self, clear_notes);
}

HlStepRemark *
hl_notes_add_remark (HlNotes *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_array_append_vals (self->remarks, &(HlStepRemark){ hl_text_format_valid (format, arguments) },
                       1);
  va_end (arguments);
  return &g_array_index (self->remarks, HlStepRemark, self->remarks->len - 1);
}

char *
hl_step_remark_to_string (const HlStepRemark *self)
{
  return self->file != NULL ? g_strdup_printf ("%s:%d: %s", self->file, self->line, self->text)
                            : g_strdup (self->text);
}

const HlNamedBuffer *
hl_notes_find_buffer (const GPtrArray *notes, const char *name)
{
  for (guint i = notes->len; i-- > 0;)
    {
      const GArray *buffers = ((const HlNotes *) notes->pdata[i])->buffers;

      for (guint k = buffers->len; k-- > 0;)
        if (g_str_equal (g_array_index (buffers, HlNamedBuffer, k).name, name))
          return &g_array_index (buffers, HlNamedBuffer, k);
    }
  return NULL;
}
