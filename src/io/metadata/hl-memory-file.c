/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-memory-file.h"

#include <errno.h>
#include <gio/gunixoutputstream.h>
#include <sys/mman.h>
#include <unistd.h>

HlMemoryFile *
hl_memory_file_new (GBytes *content, GError **error)
{
  int fd = memfd_create ("halation", MFD_CLOEXEC);
  g_autoptr (HlMemoryFile) self = NULL;
  g_autoptr (GOutputStream) stream = NULL;

  if (fd < 0)
    {
      hl_fail_errno (error, errno, NULL);
      return NULL;
    }
  self = g_new (HlMemoryFile, 1);
  *self = (HlMemoryFile){ fd, g_strdup_printf ("/proc/self/fd/%d", fd) };
  stream = g_unix_output_stream_new (fd, FALSE);
  if (content != NULL
      && !g_output_stream_write_all (stream, g_bytes_get_data (content, NULL),
                                     g_bytes_get_size (content), NULL, NULL, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hl_memory_file_free (HlMemoryFile *self)
{
  close (self->fd);
  g_free (self->path);
  g_free (self);
}

GBytes *
hl_memory_file_map (const HlMemoryFile *self, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new_from_fd (self->fd, FALSE, error);

  return mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
}
