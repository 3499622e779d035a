/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-backup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <xxhash.h>

#define BLOCK_LENGTH ((gsize) 128 << 10)
#define CHECKSUM_DIGITS 16

/* NULL if the file cannot be read. The name counts, since a result that was given another name is
 * one that its owner wants to keep. */
static char *
compute_checksum (int fd, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree guint8 *block = g_malloc (BLOCK_LENGTH);
  guint64 sum = XXH3_64bits (name, strlen (name));
  gssize count;

  for (off_t at = 0; (count = TEMP_FAILURE_RETRY (pread (fd, block, BLOCK_LENGTH, at))) > 0;
       at += count)
    sum = XXH3_64bits_withSeed (block, (gsize) count, sum);
  return count == 0 ? g_strdup_printf ("%016" G_GINT64_MODIFIER "x", sum) : NULL;
}

void
hl_backup_mark_own (int fd, const char *path)
{
  g_autofree char *checksum = compute_checksum (fd, path);

  if (checksum == NULL || fsetxattr (fd, HL_OWN_ATTRIBUTE, checksum, CHECKSUM_DIGITS, 0) != 0)
    g_debug ("The new file is not marked: %s", g_strerror (errno));
}

gboolean
hl_backup_is_own (const char *path)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  char mark[CHECKSUM_DIGITS + 1] = { 0 };
  g_autofree char *checksum = NULL;

  if (fd < 0)
    return FALSE;
  if (fgetxattr (fd, HL_OWN_ATTRIBUTE, mark, CHECKSUM_DIGITS) == CHECKSUM_DIGITS)
    checksum = compute_checksum (fd, path);
  close (fd);
  return g_strcmp0 (mark, checksum) == 0;
}

/* Neither call replaces a file. FAT has only the second, and NFS only the first. */
static gboolean
add_name (const char *path, const char *backup)
{
  return link (path, backup) == 0
         || (errno != EEXIST
             && renameat2 (AT_FDCWD, path, AT_FDCWD, backup, RENAME_NOREPLACE) == 0);
}

char *
hl_backup_get_path (const char *path, guint number)
{
  return number == 1 ? g_strconcat (path, "~", NULL) : g_strdup_printf ("%s.~%u~", path, number);
}

char *
hl_backup_make (const char *path, GError **error)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *backup = hl_backup_get_path (path, number);

      if (add_name (path, backup))
        return g_steal_pointer (&backup);
      if (errno != EEXIST)
        break;
    }
  hl_fail_errno (error, errno, NULL);
  g_prefix_error (error, "%s: ", _ ("The file that it would replace cannot be kept"));
  return NULL;
}

void
hl_backup_revert (const char *path, const char *backup)
{
  if (access (path, F_OK) == 0)
    unlink (backup);
  else
    (void) rename (backup, path);
}
