/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/shell/hl-choosers.h"

#include "app/model/hl-settings.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

/* One of `chosen` and `target_chosen` is set. */
typedef struct
{
  GtkWindow *window;
  GtkFileChooserNative *chooser;
  HlChosenFunc chosen;
  HlTargetFunc target_chosen;
  gpointer data;
  HlDocument *document;
  char *extension; /* of a target, with its dot */
  gboolean always; /* `target_chosen` is called on a cancel too */
} Choice;

static void
choice_free (Choice *choice)
{
  g_object_unref (choice->window);
  g_object_unref (choice->chooser);
  g_free (choice->extension);
  g_free (choice);
}

static gboolean
lacks_extension (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return strchr (name, '.') == NULL;
}

/* A Flatpak is granted only the very name that was chosen. Any other becomes a hidden file. */
static gboolean
is_from_portal (const char *path)
{
  g_autofree char *documents = g_build_filename (g_get_user_runtime_dir (), "doc/", NULL);

  return g_str_has_prefix (path, documents) || g_str_has_prefix (path, "/run/flatpak/doc/");
}

static void
ask_again_with_extension (const Choice *choice, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *whole = g_strconcat (name, choice->extension, NULL);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (choice->chooser), whole);
  gtk_native_dialog_set_title (GTK_NATIVE_DIALOG (choice->chooser), _ ("Confirm the Whole Name"));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (choice->chooser));
}

/* The chooser's question about replacing a file covers only the name as typed, without an added
 * extension. The opened picture always gets a backup, as it may be the only copy of an original. */
static void
give_target (const Choice *choice, const char *path)
{
  const char *opened = hl_document_get_path (choice->document);
  gboolean completed = choice->extension != NULL && lacks_extension (path);
  g_autofree char *whole = g_strconcat (path, completed ? choice->extension : NULL, NULL);
  gboolean agreed = !completed && (opened == NULL || !hl_file_is_same (opened, whole));

  choice->target_chosen (choice->window, whole, agreed ? HL_BACKUP_NEVER : HL_BACKUP_UNLESS_OWN,
                         choice->data);
}

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  GtkWindow *window = choice->window;
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (path != NULL && choice->extension != NULL && lacks_extension (path) && is_from_portal (path))
    {
      ask_again_with_extension (choice, path);
      return;
    }

  if (path != NULL)
    hl_choosers_remember_folder (path);
  else if (file != NULL)
    hl_toast (window, _ ("Only files on this computer, or on a mounted drive, can be used"));

  if (path != NULL && choice->chosen != NULL)
    choice->chosen (window, path, choice->data);
  else if (path != NULL)
    give_target (choice, path);
  else if (choice->always)
    choice->target_chosen (window, NULL, HL_BACKUP_UNLESS_OWN, choice->data);
  choice_free (choice);
}

static GFile *
get_starting_folder (void)
{
  g_autoptr (GSettings) settings = hl_settings_new ();
  g_autofree char *uri = g_settings_get_string (settings, "last-folder");

  return *uri != '\0' ? g_file_new_for_uri (uri) : NULL;
}

static void
show_chooser (Choice choice)
{
  GtkFileChooserNative *chooser = choice.chooser;
  g_autoptr (GFile) folder = get_starting_folder ();

  g_object_ref (choice.window);
  if (folder != NULL && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_native_dialog_set_transient_for (GTK_NATIVE_DIALOG (chooser), choice.window);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response),
                    g_memdup2 (&choice, sizeof choice));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
hl_choose (GtkWindow *window, GtkFileChooserNative *chooser, HlChosenFunc chosen, gpointer data)
{
  show_chooser ((Choice){ window, chooser, .chosen = chosen, .data = data });
}

static void
show_target_chooser (Choice choice, const char *name)
{
  g_autofree char *shown = g_filename_display_basename (name);

  choice.extension = g_strdup (strrchr (shown, '.'));
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (choice.chooser), shown);
  show_chooser (choice);
}

void
hl_choose_target (GtkWindow *window,
                  HlDocument *document,
                  const char *title,
                  const char *name,
                  HlTargetFunc chosen,
                  gpointer data)
{
  show_target_chooser ((Choice){ window, hl_chooser_new_for_saving (title), .document = document,
                                 .target_chosen = chosen, .data = data },
                       name);
}

void
hl_choose_target_with (GtkWindow *window,
                       HlDocument *document,
                       GtkFileChooserNative *chooser,
                       const char *name,
                       HlTargetFunc chosen,
                       gpointer data)
{
  show_target_chooser ((Choice){ window, chooser, .document = document, .target_chosen = chosen,
                                 .data = data, .always = TRUE },
                       name);
}

void
hl_choosers_remember_folder (const char *path)
{
  g_autoptr (GSettings) settings = hl_settings_new ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);

  g_settings_set_string (settings, "last-folder", uri);
}

GtkFileChooserNative *
hl_chooser_new_for_saving (const char *title)
{
  return gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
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

/* In GTK 4.8, gtk_file_filter_add_pixbuf_formats() leaks these. */
static void
add_loaders_types (GtkFileFilter *filter)
{
  g_autoptr (GSList) loaders = gdk_pixbuf_get_formats ();

  for (const GSList *loader = loaders; loader != NULL; loader = loader->next)
    {
      g_auto (GStrv) types = gdk_pixbuf_format_get_mime_types (loader->data);

      for (GStrv type = types; *type != NULL; type++)
        gtk_file_filter_add_mime_type (filter, *type);
    }
}

GtkFileFilter *
hl_filter_new_for_pictures (void)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Pictures"));
  add_loaders_types (filter);
  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    {
      for (const char *const *type = (*format)->mime_types; *type != NULL; type++)
        gtk_file_filter_add_mime_type (filter, *type);
      for (const char *const *suffix = (*format)->extensions; *suffix != NULL; suffix++)
        gtk_file_filter_add_suffix (filter, *suffix);
    }
  return filter;
}
