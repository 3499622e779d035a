/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-zip.h"

#include "io/codec/hl-faults.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unistd.h>

#define BLOCK_BYTES 65536

struct _HlZip
{
  struct archive *archive;
  struct archive_entry *entry;
  GBytes *bytes;
  locale_t utf8; /* libarchive converts names to the thread's locale, and drops those it cannot */
};

/* The directory at a zip's end is the only sign that none of it is missing. */
static HlZip *
zip_new (void)
{
  HlZip *self = g_new0 (HlZip, 1);

  self->archive = archive_read_new ();
  self->utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL);
  archive_read_support_format_zip_seekable (self->archive);
  return self;
}

void
hl_zip_free (HlZip *self)
{
  archive_read_free (self->archive);
  g_bytes_unref (self->bytes);
  if (self->utf8 != NULL)
    freelocale (self->utf8);
  g_free (self);
}

static HlZip *
finish_opening (HlZip *self, int result, GError **error)
{
  if (result == ARCHIVE_OK)
    return self;
  hl_fail (error, HL_ERROR_DAMAGED, _ ("It is not a zip, or one that is cut off or damaged"));
  hl_zip_free (self);
  return NULL;
}

HlZip *
hl_zip_open (const char *path, GError **error)
{
  HlZip *self;

  if (access (path, R_OK) != 0)
    {
      hl_fail_errno (error, errno, NULL);
      return NULL;
    }
  self = zip_new ();
  return finish_opening (self, archive_read_open_filename (self->archive, path, BLOCK_BYTES),
                         error);
}

HlZip *
hl_zip_open_bytes (GBytes *bytes, GError **error)
{
  HlZip *self = zip_new ();

  self->bytes = g_bytes_ref (bytes);
  return finish_opening (self,
                         archive_read_open_memory (self->archive, g_bytes_get_data (bytes, NULL),
                                                   g_bytes_get_size (bytes)),
                         error);
}

static gboolean
fail_damaged (HlZip *self, GError **error)
{
  const char *cause = archive_error_string (self->archive);
  g_autofree char *valid = cause != NULL ? g_strchomp (g_utf8_make_valid (cause, -1)) : NULL;

  if (valid == NULL)
    return hl_fail (error, HL_ERROR_DAMAGED, _ ("The zip is damaged"));
  return hl_fail (error, HL_ERROR_DAMAGED, _ ("The zip is damaged (%s)"), valid);
}

gboolean
hl_zip_next (HlZip *self, const char **name, GError **error)
{
  locale_t before = uselocale (self->utf8);
  int result = archive_read_next_header (self->archive, &self->entry);
  gboolean found = result == ARCHIVE_OK || result == ARCHIVE_WARN;

  *name = found ? archive_entry_pathname (self->entry) : NULL;
  uselocale (before);
  if (found && *name == NULL)
    *name = "";
  return found || result == ARCHIVE_EOF || fail_damaged (self, error);
}

gboolean
hl_zip_is_at_file (const HlZip *self)
{
  return archive_entry_filetype (self->entry) == AE_IFREG;
}

guint64
hl_zip_get_size (const HlZip *self)
{
  return (guint64) archive_entry_size (self->entry);
}

GBytes *
hl_zip_read (HlZip *self, GError **error)
{
  gsize size = hl_zip_get_size (self);
  g_autofree char *data = NULL;
  gsize length = 0;
  la_ssize_t count = 0;

  if (archive_entry_is_encrypted (self->entry))
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED,
               _ ("The zip is encrypted, and has to be made again without a password"));
      return NULL;
    }
  data = g_try_malloc (size + 1);
  if (data == NULL)
    {
      hl_fail_memory (error);
      return NULL;
    }

  /* Only the read that meets the end checks the sum. */
  while (length <= size
         && (count = archive_read_data (self->archive, data + length, size + 1 - length)) > 0)
    length += (gsize) count;
  if (count < 0 || length != size)
    {
      fail_damaged (self, error);
      return NULL;
    }
  return g_bytes_new_take (g_steal_pointer (&data), length);
}
