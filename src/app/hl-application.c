/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-application.h"

#include "app/files/hl-opener.h"
#include "app/files/hl-recovery-offer.h"
#include "app/hl-window.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

struct _HlApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (HlApplication, hl_application, ADW_TYPE_APPLICATION)

static HlWindow *
add_window (GApplication *application)
{
  HlWindow *window = hl_window_new (GTK_APPLICATION (application));

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  add_window (data);
}

/* Each window may still ask about its unsaved work. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (data));

  for (const GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

/* The first piece of work may use the window that asked; any other gets a new one. */
static void
restore (GtkWindow *asked, HlSnapshotFile *file, gboolean first)
{
  HlWindow *window = HL_WINDOW (asked);

  if (!first || !hl_window_is_empty (window))
    window = add_window (G_APPLICATION (gtk_window_get_application (asked)));
  hl_recovery_restore (hl_window_get_recovery (window), file);
}

static void
hl_application_activate (GApplication *application)
{
  hl_recovery_offer (GTK_WINDOW (add_window (application)), restore);
}

/* Each picture gets a window, and any other file goes to the picture before it. Steps and lessons
 * that come before any picture go to the first. */
static void
hl_application_open (GApplication *application, GFile **files, int count, const char *hint)
{
  HlWindow *window = add_window (application);
  gboolean is_taken = FALSE;

  for (int i = 0; i < count; i++)
    {
      const gboolean waits = hl_opener_is_step (files[i]) || hl_opener_is_lesson (files[i]);

      if (is_taken && !waits && !hl_recipe_files_accept (files[i]))
        window = add_window (application);
      is_taken |= !waits;
      hl_window_open (window, files[i]);
    }
  hl_recovery_offer (GTK_WINDOW (window), restore);
}

/* No one may be there to answer a question, so the unsaved work is left for the next run. */
static gboolean
on_signal (gpointer application)
{
  for (const GList *link = gtk_application_get_windows (application); link != NULL;
       link = link->next)
    if (HL_IS_WINDOW (link->data))
      hl_recovery_flush (hl_window_get_recovery (link->data));
  g_application_quit (application);
  return G_SOURCE_CONTINUE;
}

static int
hl_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("halation %s\n", HL_VERSION);
  return EXIT_SUCCESS;
}

static void
hl_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", on_new_window },
    { "quit", on_quit },
  };

  G_APPLICATION_CLASS (hl_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (HL_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  g_unix_signal_add (SIGHUP, on_signal, application);
  g_unix_signal_add (SIGINT, on_signal, application);
  g_unix_signal_add (SIGTERM, on_signal, application);
}

static void
hl_application_class_init (HlApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = hl_application_startup;
  application_class->activate = hl_application_activate;
  application_class->open = hl_application_open;
  application_class->handle_local_options = hl_application_handle_local_options;
}

static void
hl_application_init (HlApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_set_application_name ("Halation");
  g_application_set_option_context_parameter_string (
      application, _ ("[IMAGE [RECIPE | LESSON | KERNEL… | CUBE…]]…"));
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Show the version"), NULL);
}

GApplication *
hl_application_new (void)
{
  return g_object_new (HL_TYPE_APPLICATION, "application-id", HL_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
