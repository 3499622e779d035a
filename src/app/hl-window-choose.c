/* SPDX-License-Identifier: GPL-3.0-or-later */

/* File choosers. */

#include "config.h"

#include "app/hl-window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  HlWindow *window;
  HlChosenFunc chosen;
  gpointer data;
  gboolean always;
} Choice;

static void
on_response (GtkFileChooserNative *owned, int response, gpointer data)
{
  g_autoptr (GtkFileChooserNative) chooser = owned;
  g_autofree Choice *choice = data;
  g_autoptr (HlWindow) self = choice->window;
  g_autoptr (GFile) file = NULL;
  const char *path = NULL;

  if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));
  if (file != NULL)
    path = g_file_peek_path (file);

  if (path != NULL)
    hl_window_remember_folder (self, path);
  else if (file != NULL)
    hl_window_toast (self, _ ("Only files on this computer, or on a mounted drive, can be used"));

  if (path != NULL || choice->always)
    choice->chosen (self, path, choice->data);
}

static GFile *
get_starting_folder (HlWindow *self)
{
  g_autofree char *uri = g_settings_get_string (self->settings, "last-folder");

  return *uri != '\0' ? g_file_new_for_uri (uri) : NULL;
}

static void
show_chooser (GtkFileChooserNative *chooser, Choice choice)
{
  g_autoptr (GFile) folder = get_starting_folder (choice.window);

  g_object_ref (choice.window);
  if (folder != NULL && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_native_dialog_set_transient_for (GTK_NATIVE_DIALOG (chooser), GTK_WINDOW (choice.window));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response),
                    g_memdup2 (&choice, sizeof choice));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
hl_window_choose (HlWindow *self, GtkFileChooserNative *chooser, HlChosenFunc chosen, gpointer data)
{
  show_chooser (chooser, (Choice){ self, chosen, data, FALSE });
}

void
hl_window_choose_or_not (HlWindow *self,
                         GtkFileChooserNative *chooser,
                         HlChosenFunc chosen,
                         gpointer data)
{
  show_chooser (chooser, (Choice){ self, chosen, data, TRUE });
}

void
hl_window_remember_folder (HlWindow *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);

  g_settings_set_string (self->settings, "last-folder", uri);
}

GtkFileChooserNative *
hl_chooser_new_for_saving (const char *title, const char *name)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  g_autofree char *shown = g_filename_display_basename (name);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), shown);
  return chooser;
}

GtkFileChooserNative *
hl_chooser_new_for_opening (const char *title, GtkFileFilter *filter)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Open"), NULL);
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), all);
  return chooser;
}

GtkFileChooserNative *
hl_chooser_new_for_folder (const char *title, const char *accept_label)
{
  return gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                      accept_label, NULL);
}

GtkFileFilter *
hl_filter_new_for_pictures (void)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Pictures"));
  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    {
      for (const char *const *type = (*format)->mime_types; *type != NULL; type++)
        gtk_file_filter_add_mime_type (filter, *type);
      for (const char *const *suffix = (*format)->extensions; *suffix != NULL; suffix++)
        gtk_file_filter_add_suffix (filter, *suffix);
    }
  return filter;
}
