/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-drop-and-paste.h"

#include "app/shell/hl-actions.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWindow *window;
  HlOpener *opener;
  HlTakeFilesFunc take_files;
  gpointer data;
} Receiver;

/* The first step's file, and the first of the other files. */
static void
open_dropped (Receiver *self, GSList *files)
{
  GFile *step = NULL, *other = NULL;

  for (const GSList *link = files; link != NULL; link = link->next)
    {
      GFile **first = hl_opener_is_step (link->data) ? &step : &other;

      if (*first == NULL)
        *first = link->data;
    }
  if (other != NULL)
    hl_opener_open (self->opener, other);
  if (step != NULL)
    hl_opener_open (self->opener, step);
  if (g_slist_length (files) > (guint) (step != NULL) + (other != NULL))
    hl_toast (self->window, _ ("A window takes one file at a time; the first was used"));
}

static gboolean
on_drop (Receiver *self, const GValue *value)
{
  GSList *files;

  if (G_VALUE_HOLDS (value, GDK_TYPE_TEXTURE))
    {
      hl_opener_open_texture (self->opener, g_value_get_object (value));
      return TRUE;
    }

  files = g_value_get_boxed (value);
  if (files == NULL)
    return FALSE;
  if (hl_opener_is_step (files->data) || !self->take_files (self->data, files))
    open_dropped (self, files);
  return TRUE;
}

static void
on_files_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Receiver *self = data;
  g_autoptr (GError) error = NULL;
  const GValue *files = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, &error);

  if (files != NULL)
    on_drop (self, files);
  else
    hl_show_error (self->window, _ ("Could Not Paste"), error);
  g_object_unref (self->window);
}

static void
on_picture_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Receiver *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GInputStream) stream =
      gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, &error);

  if (stream != NULL)
    hl_opener_open_stream (self->opener, stream);
  else
    hl_show_error (self->window, _ ("Could Not Paste"), error);
  g_object_unref (self->window);
}

/* PNG first, which loses nothing and keeps alpha. */
static const char *
choose_mime_type (GdkContentFormats *offered)
{
  if (gdk_content_formats_contain_mime_type (offered, "image/png"))
    return "image/png";
  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    for (const char *const *type = (*format)->mime_types; *type != NULL; type++)
      if (gdk_content_formats_contain_mime_type (offered, *type))
        return *type;
  return NULL;
}

/* Keeps the window, and so @self, alive until a callback has released it. */
static Receiver *
hold (Receiver *self)
{
  g_object_ref (self->window);
  return self;
}

/* The bytes go through our own reader: GDK's would drop the colour profile. */
static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Receiver *self = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self->window));
  GdkContentFormats *offered = gdk_clipboard_get_formats (clipboard);
  const char *types[] = { choose_mime_type (offered), NULL };

  if (types[0] != NULL)
    gdk_clipboard_read_async (clipboard, types, G_PRIORITY_DEFAULT, NULL, on_picture_pasted,
                              hold (self));
  else if (gdk_content_formats_contain_gtype (offered, GDK_TYPE_FILE_LIST))
    gdk_clipboard_read_value_async (clipboard, GDK_TYPE_FILE_LIST, G_PRIORITY_DEFAULT, NULL,
                                    on_files_pasted, hold (self));
  else
    hl_toast (self->window, _ ("There is no picture on the clipboard"));
}

void
hl_drop_and_paste_add_to (GtkWindow *window,
                          HlOpener *opener,
                          HlTakeFilesFunc take_files,
                          gpointer data)
{
  static const GActionEntry actions[] = { { "paste", on_paste } };
  Receiver *self = g_memdup2 (&(Receiver){ window, opener, take_files, data }, sizeof *self);
  GType types[] = { GDK_TYPE_FILE_LIST, GDK_TYPE_TEXTURE };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  g_object_set_data_full (G_OBJECT (window), "hl-drop-and-paste", self, g_free);
  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "<Control>v", "win.paste");

  gtk_drop_target_set_gtypes (target, types, G_N_ELEMENTS (types));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (adw_application_window_get_content (ADW_APPLICATION_WINDOW (window)),
                             GTK_EVENT_CONTROLLER (target));
}
