/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-recovery.h"

#include "app/model/hl-snapshot.h"
#include "app/model/hl-watch.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

/* Writing blocks on the disk, so it waits for a pause in the edits. */
#define PAUSE_MS 400

struct _HlRecovery
{
  GObject parent_instance;

  GtkWindow *window;
  HlDocument *document;
  HlKernels *kernels;
  HlOpener *opener;

  HlSnapshotFile *file; /* NULL while nothing is unsaved */
  GFile *picture;       /* the document's, or the one that restored work is waiting for */
  char *stamp;          /* of that file, when it was opened */
  guint pause_id;
  gboolean failing;
  gboolean closed; /* a save or a load may still change the document after that */
};

G_DEFINE_FINAL_TYPE (HlRecovery, hl_recovery, G_TYPE_OBJECT)

static gboolean
keep (HlRecovery *self, GVariant *snapshot, GError **error)
{
  if (self->file == NULL)
    self->file = hl_snapshot_file_new (error);
  return self->file != NULL && hl_snapshot_file_write (self->file, snapshot, error);
}

void
hl_recovery_flush (HlRecovery *self)
{
  g_autoptr (GVariant) snapshot =
      hl_snapshot_take (self->document, self->kernels, self->picture, self->stamp);
  g_autoptr (GError) error = NULL;
  g_autofree char *remark = NULL;

  g_clear_handle_id (&self->pause_id, g_source_remove);
  if (snapshot == NULL)
    g_clear_pointer (&self->file, hl_snapshot_file_delete);
  else if (!keep (self, snapshot, &error) && !self->failing)
    {
      remark = g_strdup_printf (_ ("Unsaved work would not survive a crash: %s"), error->message);
      hl_toast (self->window, remark);
    }
  self->failing = error != NULL;
}

static void
on_changed (HlRecovery *self)
{
  if (self->closed)
    return;
  g_clear_handle_id (&self->pause_id, g_source_remove);
  self->pause_id = g_timeout_add_once (PAUSE_MS, (GSourceOnceFunc) hl_recovery_flush, self);
}

static void
set_picture (HlRecovery *self, GFile *picture)
{
  const char *path = picture != NULL ? g_file_peek_path (picture) : NULL;

  g_set_object (&self->picture, picture);
  g_free (self->stamp);
  self->stamp = path != NULL ? hl_watch_get_stamp (path) : NULL;
}

static void
on_source_changed (HlRecovery *self)
{
  set_picture (self, hl_document_get_file (self->document));
  on_changed (self);
}

/* The user has already been asked about unsaved work, so the snapshot can go. Restored steps that
 * never got their picture were not asked about, so they stay. */
static void
on_closed (HlRecovery *self)
{
  if (hl_document_get_source (self->document) == NULL)
    hl_recovery_flush (self);
  else
    g_clear_pointer (&self->file, hl_snapshot_file_delete);
  g_clear_handle_id (&self->pause_id, g_source_remove);
  g_clear_pointer (&self->file, hl_snapshot_file_free);
  self->closed = TRUE;
}

static void
show_failure (HlRecovery *self, const HlSnapshotFile *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (hl_snapshot_file_get_path (file));

  g_prefix_error (error, _ ("Cannot use “%s”: "), name);
  hl_show_error (self->window, _ ("Could Not Restore the Work"), *error);
}

static void
reopen_picture (HlRecovery *self, GVariant *snapshot)
{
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
    hl_opener_open (self->opener, picture);
  if (notice.body != NULL)
    hl_ask (self->window, &notice, NULL, NULL);
}

void
hl_recovery_restore (HlRecovery *self, HlSnapshotFile *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) snapshot = hl_snapshot_file_read (file, HL_SNAPSHOT_TYPE, &error);

  if (snapshot == NULL || !hl_snapshot_restore (snapshot, self->document, self->kernels, &error))
    {
      show_failure (self, file, &error);
      hl_snapshot_file_free (file);
      return;
    }

  self->file = file;
  reopen_picture (self, snapshot);
}

static void
hl_recovery_finalize (GObject *object)
{
  HlRecovery *self = HL_RECOVERY (object);

  g_clear_handle_id (&self->pause_id, g_source_remove);
  g_clear_pointer (&self->file, hl_snapshot_file_free);
  set_picture (self, NULL);

  G_OBJECT_CLASS (hl_recovery_parent_class)->finalize (object);
}

static void
hl_recovery_class_init (HlRecoveryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_recovery_finalize;
}

static void
hl_recovery_init (HlRecovery *self)
{
}

HlRecovery *
hl_recovery_new (GtkWindow *window, HlDocument *document, HlKernels *kernels, HlOpener *opener)
{
  HlRecovery *self = g_object_new (HL_TYPE_RECOVERY, NULL);

  self->window = window;
  self->document = document;
  self->kernels = kernels;
  self->opener = opener;

  g_signal_connect_object (document, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "saved", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kernels, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "unrealize", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  return self;
}
