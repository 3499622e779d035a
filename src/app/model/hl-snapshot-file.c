/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-snapshot-file.h"

#include "core/hl-error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define SUFFIX ".snapshot"

struct _HlSnapshotFile
{
  char *path;
  char *lock_path; /* separate, since each write replaces the snapshot file */
  int lock;
};

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "halation", "unsaved", NULL);
}

void
hl_snapshot_file_free (HlSnapshotFile *self)
{
  if (self->lock >= 0)
    close (self->lock);
  g_free (self->lock_path);
  g_free (self->path);
  g_free (self);
}

void
hl_snapshot_file_delete (HlSnapshotFile *self)
{
  unlink (self->path);
  unlink (self->lock_path);
  hl_snapshot_file_free (self);
}

/* flock() locks an open file and not a process, so it also keeps out our other windows. */
static HlSnapshotFile *
lock (const char *folder, const char *name, GError **error)
{
  g_autoptr (HlSnapshotFile) self = g_new0 (HlSnapshotFile, 1);

  self->path = g_build_filename (folder, name, NULL);
  self->lock_path = g_strconcat (self->path, ".lock", NULL);
  self->lock = open (self->lock_path, O_CREAT | O_RDWR | O_CLOEXEC, 0600);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) == 0)
    return g_steal_pointer (&self);
  hl_fail_errno (error, errno, NULL);
  return NULL;
}

HlSnapshotFile *
hl_snapshot_file_new (GError **error)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

  if (g_mkdir_with_parents (folder, 0700) == 0)
    return lock (folder, name, error);
  hl_fail_errno (error, errno, NULL);
  return NULL;
}

GPtrArray *
hl_snapshot_file_claim_left (void)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_snapshot_file_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      HlSnapshotFile *file = g_str_has_suffix (name, SUFFIX) ? lock (folder, name, NULL) : NULL;

      /* Its window may have been closed since the folder was listed. */
      if (file != NULL && g_file_test (file->path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (files, file);
      else if (file != NULL)
        hl_snapshot_file_delete (file);
    }
  return files;
}

const char *
hl_snapshot_file_get_path (const HlSnapshotFile *self)
{
  return self->path;
}

GVariant *
hl_snapshot_file_read (const HlSnapshotFile *self, const char *type, GError **error)
{
  g_autofree char *text = NULL;

  if (!g_file_get_contents (self->path, &text, NULL, error))
    return NULL;
  return g_variant_parse (G_VARIANT_TYPE (type), text, NULL, NULL, error);
}

/* As text, from which a person can still rescue a kernel. */
gboolean
hl_snapshot_file_write (HlSnapshotFile *self, GVariant *snapshot, GError **error)
{
  g_autofree char *text = g_variant_print (snapshot, FALSE);

  return g_file_set_contents_full (self->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                   error);
}
