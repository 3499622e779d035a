/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-browser.h"

#include "app/shell/hl-actions.h"
#include "lab/photo/hl-folder.h"

#include <glib/gi18n.h>

typedef struct
{
  GStrv paths;
  int count, place;
} Listing;

struct _HlBrowser
{
  GtkBox parent_instance;

  GtkLabel *position;

  /* The window owns these. */
  HlLayout *layout;
  HlDocument *document;
  HlOpener *opener;

  Listing *listing;      /* NULL until the first has arrived, and for a picture without a folder */
  GCancellable *reading; /* of the next listing */
  int wanted;            /* the place of the picture that is being opened */
};

G_DEFINE_FINAL_TYPE (HlBrowser, hl_browser, GTK_TYPE_BOX)

static void
listing_free (gpointer data)
{
  g_autofree Listing *listing = data;

  g_strfreev (listing->paths);
}

static void
update (HlBrowser *self)
{
  GtkWindow *window = hl_layout_get_window (self->layout);
  const Listing *listing = self->listing;
  const gboolean offered = listing != NULL && listing->count > 1
                           && hl_layout_shows_page (self->layout, "editor")
                           && !hl_layout_is_presenting (self->layout);
  g_autofree char *position = NULL;

  g_simple_action_set_enabled (hl_actions_get (window, "previous-picture"),
                               offered && listing->place > 0);
  g_simple_action_set_enabled (hl_actions_get (window, "next-picture"),
                               offered && listing->place + 1 < listing->count);
  gtk_widget_set_visible (GTK_WIDGET (self), offered);
  if (!offered)
    return;
  /* Translators: a picture's place in its folder. */
  position = g_strdup_printf (C_ ("folder", "%d of %d"), listing->place + 1, listing->count);
  gtk_label_set_text (self->position, position);
}

static void
list_in_thread (GTask *task, gpointer unused, gpointer path, GCancellable *cancellable)
{
  Listing *listing = g_new (Listing, 1);
  guint place;

  listing->paths = hl_folder_list_pictures (path, &place);
  listing->count = (int) g_strv_length (listing->paths);
  listing->place = (int) place;
  g_task_return_pointer (task, listing, listing_free);
}

static void
on_listed (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlBrowser *self = data;
  Listing *listing = g_task_propagate_pointer (G_TASK (result), NULL);

  if (listing == NULL)
    return;
  g_clear_pointer (&self->listing, listing_free);
  self->listing = listing;
  self->wanted = listing->place;
  update (self);
}

static void
stop_reading (HlBrowser *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static void
read_folder (HlBrowser *self)
{
  const char *path = hl_document_get_path (self->document);
  g_autoptr (GTask) task = NULL;

  stop_reading (self);
  if (path == NULL)
    return;
  self->reading = g_cancellable_new ();
  task = g_task_new (NULL, self->reading, on_listed, self);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, list_in_thread);
}

/* A listing that has the new picture serves until the next arrives, so no key is missed. */
static void
on_source_changed (HlBrowser *self)
{
  const char *path = hl_document_get_path (self->document);
  Listing *listing = self->listing;
  int place = 0;

  while (listing != NULL && place < listing->count && g_strcmp0 (listing->paths[place], path) != 0)
    place++;
  if (listing != NULL && place < listing->count)
    self->wanted = listing->place = place;
  else
    g_clear_pointer (&self->listing, listing_free);
  update (self);
  read_folder (self);
}

/* A key that is pressed while a picture is being read goes on from that one. */
static void
step (HlBrowser *self, int direction)
{
  const Listing *listing = self->listing;
  const int from = hl_opener_is_busy (self->opener) ? self->wanted : listing->place;
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  self->wanted = CLAMP (from + direction, 0, listing->count - 1);
  if (self->wanted == listing->place)
    {
      hl_opener_cancel (self->opener);
      return;
    }
  for (int i = self->wanted; i >= 0 && i < listing->count && i != listing->place; i += direction)
    g_strv_builder_add (paths, listing->paths[i]);
  hl_layout_commit_typing (self->layout);
  hl_opener_open_first (self->opener, g_strv_builder_end (paths));
}

static void
on_next (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  step (data, 1);
}

static void
on_previous (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  step (data, -1);
}

static void
hl_browser_dispose (GObject *object)
{
  HlBrowser *self = HL_BROWSER (object);

  stop_reading (self);
  g_clear_pointer (&self->listing, listing_free);

  G_OBJECT_CLASS (hl_browser_parent_class)->dispose (object);
}

static void
hl_browser_class_init (HlBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_browser_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/photo/hl-browser.ui");
  gtk_widget_class_bind_template_child (widget_class, HlBrowser, position);
}

static void
hl_browser_init (HlBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hl_browser_join (HlBrowser *self, HlLayout *layout, HlDocument *document, HlOpener *opener)
{
  static const GActionEntry actions[] = {
    { "next-picture", on_next },
    { "previous-picture", on_previous },
  };
  GtkWindow *window = hl_layout_get_window (layout);

  self->layout = layout;
  self->document = document;
  self->opener = opener;

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "n", "win.next-picture");
  hl_shortcut_add (window, "p", "win.previous-picture");
  g_signal_connect_object (layout, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  /* Files come and go while another program has the user's attention. */
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (read_folder), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
