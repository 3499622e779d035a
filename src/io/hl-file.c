/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GIO's g_file_replace() will not do: where it cannot keep a file's owner, or the file has another
 * name too, it writes in place. */

#include "config.h"

#include "io/hl-file.h"

#include "core/hl-remarks.h"
#include "io/hl-backup.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <linux/limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAX_LINKS 40
#define ACL_ATTRIBUTE "system.posix_acl_access"

/* A file in the making, beside the one that it will become. */
typedef struct
{
  char *target; /* with symbolic links followed */
  char *folder;
  gboolean replaces;
  struct stat old; /* of the file that it replaces */
  int fd;
  char *name; /* NULL while it has none, and again once it is the target */
} Pending;

static void
pending_clear (Pending *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->name != NULL)
    unlink (self->name);
  g_free (self->name);
  g_free (self->folder);
  g_free (self->target);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pending, pending_clear)

static gboolean
name_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, _ ("Cannot save “%s”: "), name);
  return FALSE;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);
  char *link;

  for (int i = 0; i < MAX_LINKS && (link = g_file_read_link (target, NULL)) != NULL; i++)
    {
      g_autofree char *folder = g_path_get_dirname (target);

      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
      g_free (link);
    }
  return target;
}

static gboolean
pending_plan (Pending *self, const char *path, GError **error)
{
  self->target = follow_links (path);
  self->folder = g_path_get_dirname (self->target);
  self->replaces = stat (self->target, &self->old) == 0;

  if (!self->replaces && errno != ENOENT)
    return hl_fail_errno (error, errno, NULL);
  if (self->replaces && S_ISDIR (self->old.st_mode))
    return hl_fail_errno (error, EISDIR, _ ("It is a folder"));
  if (self->replaces && !S_ISREG (self->old.st_mode))
    return hl_fail_errno (error, EINVAL, _ ("It is not a regular file"));
  if (access (self->folder, W_OK | X_OK) != 0)
    return hl_fail_errno (error, errno,
                          errno == ENOENT ? _ ("The folder does not exist")
                          : errno == EACCES
                              ? _ ("You do not have permission to write to the folder")
                              : NULL);
  if (self->replaces && access (self->target, W_OK) != 0)
    return hl_fail_errno (error, errno, errno == EACCES ? _ ("The file is read-only") : NULL);
  return TRUE;
}

static char *
pending_invent_name (const Pending *self)
{
  return g_strdup_printf ("%s/.halation-%08x%08x", self->folder, g_random_int (), g_random_int ());
}

/* A file without a name leaves nothing behind if the process is killed. Where the file system has
 * no such files, a hidden one stands in. */
static gboolean
pending_open (Pending *self, GError **error)
{
  mode_t mode = self->replaces ? 0600 : 0666;
  g_autofree char *name = NULL;

  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    self->fd = open (self->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
  if (self->fd >= 0)
    return TRUE;

  name = pending_invent_name (self);
  self->fd = open (name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
  if (self->fd < 0)
    return hl_fail_errno (error, errno, NULL);
  self->name = g_steal_pointer (&name);
  return TRUE;
}

/* File managers keep tags and stars in these. */
static gboolean
pending_inherit_attributes (const Pending *self, GError **error)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX);
  g_autofree char *value = g_malloc (XATTR_SIZE_MAX);
  gssize total = listxattr (self->target, names, XATTR_LIST_MAX);

  for (const char *name = names; name - names < total; name += strlen (name) + 1)
    {
      gboolean wanted =
          g_str_equal (name, ACL_ATTRIBUTE)
          || (g_str_has_prefix (name, "user.") && !g_str_equal (name, HL_OWN_ATTRIBUTE));
      gssize length = wanted ? getxattr (self->target, name, value, XATTR_SIZE_MAX) : -1;

      if (length >= 0 && fsetxattr (self->fd, name, value, (gsize) length, 0) != 0)
        return hl_fail_errno (error, errno, NULL);
    }
  return TRUE;
}

/* As far as this user and this file system allow: neither is a reason to lose the picture. */
static void
pending_inherit_permissions (const Pending *self)
{
  if (fchown (self->fd, self->old.st_uid, self->old.st_gid) != 0
      && fchown (self->fd, (uid_t) -1, self->old.st_gid) != 0)
    g_debug ("The new file keeps its own group: %s", g_strerror (errno));
  (void) fchmod (self->fd, self->old.st_mode & 07777);
}

/* Leaves the file complete and closed, under a hidden name. */
static gboolean
pending_finish (Pending *self, GError **error)
{
  /* A file may have appeared or gone while this one was written. */
  self->replaces = stat (self->target, &self->old) == 0;
  if (self->replaces && !pending_inherit_attributes (self, error))
    return FALSE;
  hl_backup_mark_own (self->fd, self->target);
  if (self->replaces)
    {
      pending_inherit_permissions (self);
      /* The old content may only go once the new is on the disk. */
      if (fsync (self->fd) != 0 && errno != EINVAL)
        return hl_fail_errno (error, errno, NULL);
    }
  if (self->name == NULL)
    {
      g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", self->fd);
      g_autofree char *name = pending_invent_name (self);

      if (linkat (AT_FDCWD, handle, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
        return hl_fail_errno (error, errno, NULL);
      self->name = g_steal_pointer (&name);
    }
  /* Network file systems report a full disk only on closing. */
  return close (g_steal_fd (&self->fd)) == 0 || hl_fail_errno (error, errno, NULL);
}

static void
remark_on_backup (GStrvBuilder *remarks, const char *backup)
{
  g_autofree char *name = g_filename_display_basename (backup);

  hl_remarks_add (remarks, _ ("The file that was replaced is kept as “%s”."), name);
}

static gboolean
pending_replace_target (Pending *self, HlBackup backup, GStrvBuilder *remarks, GError **error)
{
  g_autofree char *kept = NULL;

  if (self->replaces && backup != HL_BACKUP_NEVER
      && (backup == HL_BACKUP_ALWAYS || !hl_backup_is_own (self->target))
      && (kept = hl_backup_make (self->target, error)) == NULL)
    return FALSE;
  if (rename (self->name, self->target) != 0)
    {
      hl_fail_errno (error, errno, NULL);
      if (kept != NULL)
        hl_backup_revert (self->target, kept);
      return FALSE;
    }
  g_clear_pointer (&self->name, g_free);
  if (kept != NULL)
    remark_on_backup (remarks, kept);
  return TRUE;
}

gboolean
hl_file_write_with (const char *path,
                    HlFileWriter writer,
                    gpointer data,
                    HlBackup backup,
                    GStrvBuilder *remarks,
                    GError **error)
{
  g_auto (Pending) pending = { .fd = -1 };
  g_autoptr (GOutputStream) stream = NULL;

  if (!pending_plan (&pending, path, error) || !pending_open (&pending, error))
    return name_file (error, path);
  stream = g_unix_output_stream_new (pending.fd, FALSE);
  return (writer (stream, data, error) && pending_finish (&pending, error)
          && pending_replace_target (&pending, backup, remarks, error))
         || name_file (error, path);
}

static gboolean
write_vector (GOutputStream *stream, gpointer data, GError **error)
{
  const GOutputVector *vector = data;

  return vector->size == 0
         || g_output_stream_write_all (stream, vector->buffer, vector->size, NULL, NULL, error);
}

gboolean
hl_file_write (const char *path,
               gconstpointer content,
               gsize length,
               HlBackup backup,
               GStrvBuilder *remarks,
               GError **error)
{
  return hl_file_write_with (path, write_vector, &(GOutputVector){ content, length }, backup,
                             remarks, error);
}

gboolean
hl_file_check_writable (const char *path, GError **error)
{
  g_auto (Pending) pending = { .fd = -1 };

  return pending_plan (&pending, path, error) || name_file (error, path);
}

gboolean
hl_file_make_folder (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (g_mkdir_with_parents (path, 0777) == 0)
    return TRUE;
  hl_fail_errno (error, errno, NULL);
  g_prefix_error (error, _ ("Cannot create the folder “%s”: "), name);
  return FALSE;
}

gboolean
hl_file_is_same (const char *a, const char *b)
{
  struct stat first, second;

  return stat (a, &first) == 0 && stat (b, &second) == 0 && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}
