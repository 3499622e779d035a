/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-translation.h"

#include "app/model/hl-code-buffer.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"
#include "steps/kernel/cuda/hl-cuda.h"
#include "steps/kernel/hl-signature.h"

#include <glib/gi18n.h>

#define ORIGINAL_KEY "hl-original"

/* Lines wrap differently in the two, so it goes by the line at the top and not by pixels. */
static void
follow_original (GtkWidget *widget)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  GtkTextView *original = g_object_get_data (G_OBJECT (view), ORIGINAL_KEY);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GdkRectangle visible;
  GtkTextIter at;

  gtk_text_view_get_visible_rect (original, &visible);
  gtk_text_view_get_line_at_y (original, &at, visible.y, NULL);
  gtk_text_buffer_get_iter_at_line (buffer, &at, gtk_text_iter_get_line (&at));
  gtk_text_buffer_place_cursor (buffer, &at);
  gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (buffer), 0, TRUE, 0, 0);
}

static void
queue_following (GtkWidget *view)
{
  if (gtk_widget_get_mapped (view))
    hl_after_paint (view, follow_original);
}

void
hl_translation_prepare (HlCodeView *view, GtkSourceView *original)
{
  GtkTextView *text = GTK_TEXT_VIEW (hl_code_view_get_text (view));
  g_autoptr (GtkSourceBuffer) buffer = hl_code_buffer_new ();

  gtk_text_view_set_buffer (text, GTK_TEXT_BUFFER (buffer));
  gtk_text_view_set_editable (text, FALSE);
  gtk_text_view_set_accepts_tab (text, FALSE);
  hl_widget_set_accessible_label (GTK_WIDGET (text), _ ("Translation to OpenCL C"));
  g_object_set_data (G_OBJECT (text), ORIGINAL_KEY, original);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (original)),
                           "value-changed", G_CALLBACK (queue_following), text, G_CONNECT_SWAPPED);
  g_signal_connect_after (text, "map", G_CALLBACK (queue_following), NULL);
}

static const HlUnit *
get_translation (const HlStep *step, const char *path)
{
  const HlStepFile *code = hl_step_get_code (step);
  const HlUnit *unit =
      code != NULL && g_str_equal (code->path, path) ? hl_signature_of (step)->file->unit : NULL;

  return unit != NULL && unit->language == HL_LANGUAGE_CUDA ? unit : NULL;
}

gboolean
hl_translation_exists (const HlRecipe *recipe, const char *path)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (get_translation (hl_recipe_get (recipe, i), path) != NULL)
      return TRUE;
  return FALSE;
}

/* Each step's translation has only its own kernel, and leaves the other lines empty. */
static void
merge_lines (GPtrArray *merged, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (i == merged->len)
      g_ptr_array_add (merged, g_strdup (lines[i]));
    else if (*(char *) merged->pdata[i] == '\0')
      {
        g_free (merged->pdata[i]);
        merged->pdata[i] = g_strdup (lines[i]);
      }
}

void
hl_translation_show (HlCodeView *view, const HlRecipe *recipe, const char *path)
{
  GtkTextView *text = GTK_TEXT_VIEW (hl_code_view_get_text (view));
  g_autofree char *shown = hl_code_get_text (GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (text)));
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *joined = NULL, *valid = NULL;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlUnit *unit = get_translation (hl_recipe_get (recipe, i), path);
      g_autofree char *translation = unit != NULL ? hl_cuda_format (unit) : NULL;

      if (translation != NULL)
        merge_lines (lines, translation);
    }
  joined = g_strjoinv ("\n", (GStrv) lines->pdata);
  valid = g_utf8_make_valid (joined, -1);
  if (g_str_equal (valid, shown))
    return;
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (text), valid, -1);
  queue_following (GTK_WIDGET (text));
}
