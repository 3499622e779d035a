/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-recovery.h"

#include "app/editor/hl-kernel-actions.h"
#include "app/model/hl-snapshot-file.h"
#include "app/model/hl-snapshot.h"
#include "app/model/hl-watch.h"

#include <glib/gi18n.h>

#define RECOVERY_KEY "hl-recovery"
/* Writing waits for the disk, which a drag should not. */
#define PAUSE_MS 400

typedef struct
{
  HlSnapshotFile *file; /* NULL while nothing is unsaved */
  GFile *picture;       /* the document's, or the one that restored work is waiting for */
  char *stamp;          /* of that file, when it was opened */
  guint pause_id;
  gboolean failing;
} Recovery;

static Recovery *
get_recovery (HlWindow *window)
{
  return g_object_get_data (G_OBJECT (window), RECOVERY_KEY);
}

static gboolean
keep (Recovery *self, GVariant *snapshot, GError **error)
{
  if (self->file == NULL)
    self->file = hl_snapshot_file_new (error);
  return self->file != NULL && hl_snapshot_file_write (self->file, snapshot, error);
}

void
hl_recovery_flush (HlWindow *window)
{
  Recovery *self = get_recovery (window);
  g_autoptr (GVariant) snapshot =
      hl_snapshot_take (hl_window_get_document (window), hl_kernel_actions_get_kernels (window),
                        self->picture, self->stamp);
  g_autoptr (GError) error = NULL;
  g_autofree char *remark = NULL;

  g_clear_handle_id (&self->pause_id, g_source_remove);
  if (snapshot == NULL)
    g_clear_pointer (&self->file, hl_snapshot_file_delete);
  else if (!keep (self, snapshot, &error) && !self->failing)
    {
      remark = g_strdup_printf (_ ("Unsaved work would not survive a crash: %s"), error->message);
      hl_window_toast (window, remark);
    }
  self->failing = error != NULL;
}

static void
on_changed (HlWindow *window)
{
  Recovery *self = get_recovery (window);

  /* A save or a load may outlast its window. */
  if (self == NULL)
    return;
  g_clear_handle_id (&self->pause_id, g_source_remove);
  self->pause_id = g_timeout_add_once (PAUSE_MS, (GSourceOnceFunc) hl_recovery_flush, window);
}

static void
set_picture (Recovery *self, GFile *picture)
{
  const char *path = picture != NULL ? g_file_peek_path (picture) : NULL;

  g_set_object (&self->picture, picture);
  g_free (self->stamp);
  self->stamp = path != NULL ? hl_watch_get_stamp (path) : NULL;
}

static void
on_source_changed (HlWindow *window, HlDocument *document)
{
  if (get_recovery (window) != NULL)
    set_picture (get_recovery (window), hl_document_get_file (document));
  on_changed (window);
}

/* The user has been asked about all that is unsaved, but for steps that never got their picture. */
static void
on_closed (HlWindow *window)
{
  Recovery *self = get_recovery (window);

  if (hl_document_get_source (hl_window_get_document (window)) == NULL)
    hl_recovery_flush (window);
  else
    g_clear_pointer (&self->file, hl_snapshot_file_delete);
  g_object_set_data (G_OBJECT (window), RECOVERY_KEY, NULL);
}

static void
recovery_free (gpointer data)
{
  Recovery *self = data;

  g_clear_handle_id (&self->pause_id, g_source_remove);
  g_clear_pointer (&self->file, hl_snapshot_file_free);
  set_picture (self, NULL);
  g_free (self);
}

void
hl_recovery_add_to (HlWindow *window)
{
  HlDocument *document = hl_window_get_document (window);

  g_object_set_data_full (G_OBJECT (window), RECOVERY_KEY, g_new0 (Recovery, 1), recovery_free);
  g_signal_connect_object (document, "source-changed", G_CALLBACK (on_source_changed), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (on_changed), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "saved", G_CALLBACK (on_changed), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_kernel_actions_get_kernels (window), "changed",
                           G_CALLBACK (on_changed), window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "unrealize", G_CALLBACK (on_closed), NULL);
}

static void
show_failure (HlWindow *window, const HlSnapshotFile *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (hl_snapshot_file_get_path (file));

  g_prefix_error (error, _ ("Cannot use “%s”: "), name);
  hl_window_show_error (window, _ ("Could Not Restore the Work"), *error);
}

static void
reopen_picture (HlWindow *window, GVariant *snapshot)
{
  Recovery *self = get_recovery (window);
  g_autoptr (GFile) picture = hl_snapshot_get_picture (snapshot);
  HlQuestion notice = {
    .heading = _ ("Restored the Steps"),
    .default_id = "ok",
    .responses = { { "ok", _ ("_OK") } },
  };

  set_picture (self, picture);
  if (picture == NULL)
    notice.body = _ ("Their picture was in no file, so paste or open it again.");
  else if (self->stamp != NULL && !g_str_equal (self->stamp, hl_snapshot_get_stamp (snapshot)))
    notice.body = _ ("The picture’s file has been written since it was opened, so it may already "
                     "show some of them.");

  if (self->stamp == NULL)
    self->stamp = g_strdup (hl_snapshot_get_stamp (snapshot));
  if (picture != NULL)
    hl_window_open (window, picture);
  if (notice.body != NULL)
    hl_window_ask (window, &notice, NULL, NULL);
}

/* Takes @owned over, and makes it the window's own file if all goes well. */
static void
restore (HlWindow *window, HlSnapshotFile *owned)
{
  Recovery *self = get_recovery (window);
  g_autoptr (HlSnapshotFile) file = owned;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) snapshot = hl_snapshot_file_read (file, HL_SNAPSHOT_TYPE, &error);

  if (snapshot == NULL
      || !hl_snapshot_restore (snapshot, hl_window_get_document (window),
                               hl_kernel_actions_get_kernels (window), &error))
    {
      show_failure (window, file, &error);
      return;
    }

  self->file = g_steal_pointer (&file);
  reopen_picture (window, snapshot);
}

static HlWindow *
add_window (HlWindow *other)
{
  HlWindow *window = hl_window_new (gtk_window_get_application (GTK_WINDOW (other)));

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_answer (HlWindow *window, const char *id, gpointer data)
{
  g_autoptr (GPtrArray) files = data;

  for (guint i = 0; files->len > 0 && !g_str_equal (id, "later"); i++)
    {
      HlSnapshotFile *file = g_ptr_array_steal_index (files, 0);

      if (g_str_equal (id, "discard"))
        hl_snapshot_file_delete (file);
      else
        restore (i == 0 && hl_window_is_empty (window) ? window : add_window (window), file);
    }
}

static char *
list_work (const GPtrArray *files)
{
  GString *text = g_string_new (_ ("Halation was ended before these changes were saved:"));

  g_string_append_c (text, '\n');
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GVariant) snapshot =
          hl_snapshot_file_read (files->pdata[i], HL_SNAPSHOT_TYPE, NULL);

      g_string_append_printf (text, "\n%s",
                              snapshot != NULL ? hl_snapshot_get_name (snapshot)
                                               : _ ("A damaged record"));
    }
  return g_string_free (text, FALSE);
}

void
hl_recovery_offer (HlWindow *window)
{
  g_autoptr (GPtrArray) files = hl_snapshot_file_claim_left ();
  g_autofree char *body = list_work (files);
  const HlQuestion question = {
    .heading = _ ("Restore Unsaved Work?"),
    .body = body,
    .default_id = "restore",
    .responses = { { "later", _ ("_Later") },
                   { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                   { "restore", _ ("_Restore"), ADW_RESPONSE_SUGGESTED } },
  };

  if (files->len > 0)
    hl_window_ask (window, &question, on_answer, g_steal_pointer (&files));
}
