/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/hl-kernel-file.h"

#include "app/hl-code.h"
#include "app/hl-drafts.h"
#include "io/hl-file.h"
#include "steps/kernel/hl-signature.h"

#define PAUSE_MS 300

struct _HlKernelFile
{
  GObject parent_instance;

  char *path;
  GtkSourceBuffer *buffer;
  GFileMonitor *monitor; /* NULL where the file system has none */
  char *on_disk;         /* as it was last read or written */
  gboolean outdated, draft_failed;
  guint pause_id;
};

enum
{
  EDITED,
  STATE_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HlKernelFile, hl_kernel_file, G_TYPE_OBJECT)

static gboolean
is_modified (HlKernelFile *self)
{
  return gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self->buffer));
}

static void
emit_state_changed (HlKernelFile *self)
{
  g_signal_emit (self, signals[STATE_CHANGED], 0);
}

static void
mark_saved (HlKernelFile *self)
{
  self->outdated = self->draft_failed = FALSE;
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self->buffer), FALSE);
  emit_state_changed (self);
}

gboolean
hl_kernel_file_save (HlKernelFile *self, const char *path, GError **error)
{
  g_autofree char *text = hl_code_get_text (self->buffer);

  if (!hl_file_write (path, text, strlen (text), HL_BACKUP_NEVER, NULL, error))
    return FALSE;
  if (!g_str_equal (path, self->path))
    return TRUE;
  g_free (self->on_disk);
  self->on_disk = g_steal_pointer (&text);
  mark_saved (self);
  return TRUE;
}

void
hl_kernel_file_settle (HlKernelFile *self)
{
  if (self->pause_id == 0)
    return;
  g_clear_handle_id (&self->pause_id, g_source_remove);
  /* A draft that cannot be written counts as unsaved; saving it by hand then gives the reason. */
  if (hl_drafts_contain (self->path) && is_modified (self) && !self->outdated)
    self->draft_failed = !hl_kernel_file_save (self, self->path, NULL);
  emit_state_changed (self);
  g_signal_emit (self, signals[EDITED], 0);
}

static void
on_changed (HlKernelFile *self)
{
  g_clear_handle_id (&self->pause_id, g_source_remove);
  self->pause_id = g_timeout_add_once (PAUSE_MS, (GSourceOnceFunc) hl_kernel_file_settle, self);
}

/* The buffer can undo this. */
static void
set_text (HlKernelFile *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  /* Only comments can be in another encoding, and Latin-1 keeps every byte. */
  g_autofree char *valid = g_utf8_validate (text, -1, NULL)
                               ? g_strdup (text)
                               : g_convert (text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
  GtkTextIter start, end;
  int line;

  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  line = gtk_text_iter_get_line (&start);
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, valid, -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_text_buffer_get_iter_at_line (buffer, &start, line);
  gtk_text_buffer_place_cursor (buffer, &start);
}

void
hl_kernel_file_reload (HlKernelFile *self)
{
  set_text (self, self->on_disk);
  mark_saved (self);
  hl_kernel_file_settle (self);
}

static void
on_disk_changed (HlKernelFile *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *text = NULL;

  /* Some editors remove or empty the file before they write it. */
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT
      || !g_file_get_contents (self->path, &text, NULL, NULL) || text[0] == '\0'
      || g_str_equal (text, self->on_disk))
    return;
  g_free (self->on_disk);
  self->on_disk = g_steal_pointer (&text);
  self->outdated = TRUE;
  if (is_modified (self))
    emit_state_changed (self);
  else
    hl_kernel_file_reload (self);
}

static void
hl_kernel_file_finalize (GObject *object)
{
  HlKernelFile *self = HL_KERNEL_FILE (object);

  g_clear_handle_id (&self->pause_id, g_source_remove);
  g_clear_object (&self->monitor);
  g_object_unref (self->buffer);
  g_free (self->on_disk);
  g_free (self->path);
  G_OBJECT_CLASS (hl_kernel_file_parent_class)->finalize (object);
}

static void
hl_kernel_file_class_init (HlKernelFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_kernel_file_finalize;
  signals[EDITED] = g_signal_new ("edited", HL_TYPE_KERNEL_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[STATE_CHANGED] = g_signal_new ("state-changed", HL_TYPE_KERNEL_FILE, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hl_kernel_file_init (HlKernelFile *self)
{
  self->buffer = hl_code_buffer_new ();
}

static void
go_to_kernel (GtkTextBuffer *buffer, const char *text)
{
  g_autoptr (GArray) spans = hl_signature_find_kernels (text);
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_line (
      buffer, &at, spans->len > 0 ? g_array_index (spans, HlKernelSpan, 0).first_line - 1 : 0);
  gtk_text_buffer_place_cursor (buffer, &at);
}

HlKernelFile *
hl_kernel_file_new (const char *path, const char *text)
{
  HlKernelFile *self = g_object_new (HL_TYPE_KERNEL_FILE, NULL);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  /* An editor saves through a link, so it is the target that changes. */
  g_autofree char *target = realpath (path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target != NULL ? target : path);

  self->path = g_strdup (path);
  self->on_disk = g_strdup (text);
  gtk_text_buffer_begin_irreversible_action (buffer);
  set_text (self, text);
  gtk_text_buffer_end_irreversible_action (buffer);
  gtk_text_buffer_set_modified (buffer, FALSE);
  go_to_kernel (buffer, text);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "modified-changed", G_CALLBACK (emit_state_changed), self,
                           G_CONNECT_SWAPPED);

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_disk_changed), self,
                             G_CONNECT_SWAPPED);
  return self;
}

const char *
hl_kernel_file_get_path (HlKernelFile *self)
{
  return self->path;
}

GtkSourceBuffer *
hl_kernel_file_get_buffer (HlKernelFile *self)
{
  return self->buffer;
}

gboolean
hl_kernel_file_is_unsaved (HlKernelFile *self)
{
  return is_modified (self)
         && (!hl_drafts_contain (self->path) || self->draft_failed || self->outdated);
}

gboolean
hl_kernel_file_is_outdated (HlKernelFile *self)
{
  return self->outdated;
}
