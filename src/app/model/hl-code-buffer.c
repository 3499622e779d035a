/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-code-buffer.h"

#include "steps/kernel/source/hl-unit.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static void
follow_style (GtkSourceBuffer *buffer)
{
  const char *name =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (buffer,
                                      gtk_source_style_scheme_manager_get_scheme (
                                          gtk_source_style_scheme_manager_get_default (), name));
}

void
hl_code_choose_language (GtkSourceBuffer *buffer, const char *text)
{
  const char *name = hl_language_tell (text) == HL_LANGUAGE_CUDA ? "cuda" : "opencl";

  gtk_source_buffer_set_language (buffer, gtk_source_language_manager_get_language (
                                              gtk_source_language_manager_get_default (), name));
}

GtkSourceBuffer *
hl_code_buffer_new (void)
{
  GtkSourceBuffer *buffer;

  gtk_source_init ();
  buffer = gtk_source_buffer_new (NULL);
  hl_code_choose_language (buffer, "");
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), buffer, G_CONNECT_SWAPPED);
  follow_style (buffer);
  return buffer;
}

char *
hl_code_get_text (GtkSourceBuffer *buffer)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (buffer), &start, &end);
  return gtk_text_buffer_get_text (GTK_TEXT_BUFFER (buffer), &start, &end, TRUE);
}

int
hl_code_get_cursor_line (GtkSourceBuffer *buffer)
{
  GtkTextBuffer *text = GTK_TEXT_BUFFER (buffer);
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_mark (text, &at, gtk_text_buffer_get_insert (text));
  return gtk_text_iter_get_line (&at) + 1;
}

static void
keep_result (GObject *loader, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

/* The loader has no synchronous call, so it runs in a private main context until it is done. */
static char *
load (const char *bytes, const char **charset)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GtkSourceBuffer) buffer = gtk_source_buffer_new (NULL);
  g_autoptr (GtkSourceFile) file = gtk_source_file_new ();
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (bytes, -1, NULL);
  g_autoptr (GtkSourceFileLoader) loader = NULL;
  g_autoptr (GAsyncResult) result = NULL;

  gtk_source_buffer_set_implicit_trailing_newline (buffer, FALSE);
  loader = gtk_source_file_loader_new_from_stream (buffer, file, stream);
  g_main_context_push_thread_default (context);
  gtk_source_file_loader_load_async (loader, G_PRIORITY_DEFAULT, NULL, NULL, NULL, NULL,
                                     keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (context, TRUE);
  g_main_context_pop_thread_default (context);

  if (!gtk_source_file_loader_load_finish (loader, result, NULL))
    return NULL;
  *charset = gtk_source_encoding_get_charset (gtk_source_file_loader_get_encoding (loader));
  return hl_code_get_text (buffer);
}

char *
hl_code_decode (const char *bytes, const char **charset)
{
  g_autofree char *text = NULL, *again = NULL;

  *charset = "UTF-8";
  text = g_utf8_validate (bytes, -1, NULL) ? g_strdup (bytes) : load (bytes, charset);
  again = text != NULL ? hl_code_encode (text, *charset, NULL) : NULL;
  if (g_strcmp0 (again, bytes) == 0)
    return g_steal_pointer (&text);
  /* The loader goes by the first 8 kB alone. Latin-1 keeps every byte. */
  *charset = "ISO-8859-1";
  return g_convert (bytes, -1, "UTF-8", *charset, NULL, NULL, NULL);
}

/* GtkSourceFileSaver would make all line ends alike, writes some files in place, and cannot give
 * the compiler its bytes. */
char *
hl_code_encode (const char *text, const char *charset, GError **error)
{
  gsize converted = 0;
  char *bytes = g_convert (text, -1, charset, "UTF-8", &converted, NULL, NULL);
  g_autofree char *letter = bytes == NULL ? g_utf8_substring (text + converted, 0, 1) : NULL;

  if (bytes == NULL)
    g_set_error (error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                 /* Translators: the name of an encoding, then a letter. */
                 _ ("The file is not in UTF-8 and was read as %s, which has no “%s”"), charset,
                 letter);
  return bytes;
}
