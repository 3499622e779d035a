/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-watch.h"

#include <stdint.h>
#include <sys/stat.h>

#define POLL_SECONDS 1
/* Editors empty a file before they write it, and programs write their files one after another. */
#define QUIET_MS 300

struct _HlWatch
{
  GObject parent_instance;

  char *path;
  HlWatchFilter filter;  /* NULL for a single file */
  GFileMonitor *monitor; /* NULL where the file system has none */
  char *seen;            /* the stamps, when they were last looked at */
  guint poll_id, quiet_id;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HlWatch, hl_watch, G_TYPE_OBJECT)

char *
hl_watch_get_stamp (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return NULL;
  return g_strdup_printf ("%jd bytes at %jd.%09ld", (intmax_t) status.st_size,
                          (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static char *
list_stamps (HlWatch *self)
{
  g_autoptr (GDir) dir = g_dir_open (self->path, 0, NULL);
  GString *stamps = g_string_new (NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (self->path, name, NULL);
      g_autofree char *stamp = self->filter (path) ? hl_watch_get_stamp (path) : NULL;

      if (stamp != NULL)
        g_string_append_printf (stamps, "%s/%s/", name, stamp);
    }
  return g_string_free (stamps, FALSE);
}

/* Whether anything differs from the last look. */
static gboolean
look (HlWatch *self)
{
  g_autofree char *before = self->seen;

  self->seen = self->filter != NULL ? list_stamps (self) : hl_watch_get_stamp (self->path);
  return g_strcmp0 (before, self->seen) != 0;
}

static gboolean
on_quiet (gpointer data)
{
  HlWatch *self = data;

  if (look (self))
    return G_SOURCE_CONTINUE;
  self->quiet_id = 0;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
wait_for_quiet (HlWatch *self)
{
  g_clear_handle_id (&self->quiet_id, g_source_remove);
  self->quiet_id = g_timeout_add (QUIET_MS, on_quiet, self);
}

static gboolean
on_poll (gpointer data)
{
  if (look (data))
    wait_for_quiet (data);
  return G_SOURCE_CONTINUE;
}

/* An event counts even if the stamps are the same, since some file systems' clocks are coarse. */
static void
on_event (HlWatch *self, GFile *file)
{
  if (self->filter != NULL && !self->filter (g_file_peek_path (file)))
    return;
  look (self);
  wait_for_quiet (self);
}

static void
hl_watch_finalize (GObject *object)
{
  HlWatch *self = HL_WATCH (object);

  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_clear_handle_id (&self->quiet_id, g_source_remove);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_free (self->seen);
  g_free (self->path);

  G_OBJECT_CLASS (hl_watch_parent_class)->finalize (object);
}

static void
hl_watch_class_init (HlWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_watch_finalize;
  changed_signal = g_signal_new ("changed", HL_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
hl_watch_init (HlWatch *self)
{
  self->poll_id = g_timeout_add_seconds (POLL_SECONDS, on_poll, self);
}

static HlWatch *
watch_new (const char *path, HlWatchFilter filter)
{
  HlWatch *self = g_object_new (HL_TYPE_WATCH, NULL);
  /* An editor saves through a link, so it is the target that has events. */
  g_autofree char *target = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target != NULL ? target : path);

  self->path = g_strdup (path);
  self->filter = filter;
  look (self);
  self->monitor = g_file_monitor (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_event), self,
                             G_CONNECT_SWAPPED);
  return self;
}

HlWatch *
hl_watch_new_for_file (const char *path)
{
  return watch_new (path, NULL);
}

HlWatch *
hl_watch_new_for_folder (const char *path, HlWatchFilter filter)
{
  return watch_new (path, filter);
}
