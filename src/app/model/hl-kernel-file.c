/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-kernel-file.h"

#include "app/model/hl-code-buffer.h"
#include "app/model/hl-drafts.h"
#include "app/model/hl-watch.h"
#include "steps/kernel/source/hl-spans.h"

#define PAUSE_MS 300

struct _HlKernelFile
{
  GObject parent_instance;

  char *path;
  GtkSourceBuffer *buffer;
  HlWatch *watch;
  char *on_disk;       /* the bytes, as they were last read or written */
  const char *charset; /* that the buffer's text was read in */
  gboolean written;    /* `on_disk` came from the buffer */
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

char *
hl_kernel_file_get_bytes (HlKernelFile *self, GError **error)
{
  g_autofree char *text = hl_code_get_text (self->buffer);

  return hl_code_encode (text, self->charset, error);
}

/* Notes what another program has written. A missing or empty file is ignored, since some editors
 * leave it so for a moment while they save. */
static void
read_disk (HlKernelFile *self)
{
  g_autofree char *bytes = NULL;

  if (!g_file_get_contents (self->path, &bytes, NULL, NULL) || bytes[0] == '\0'
      || g_str_equal (bytes, self->on_disk))
    return;
  g_free (self->on_disk);
  self->on_disk = g_steal_pointer (&bytes);
  self->outdated = TRUE;
  self->written = FALSE;
  emit_state_changed (self);
}

gboolean
hl_kernel_file_save (HlKernelFile *self, GStrvBuilder *remarks, GError **error)
{
  g_autofree char *bytes = hl_kernel_file_get_bytes (self, error);
  g_autofree char *held = NULL;
  gboolean own;

  if (bytes == NULL)
    return FALSE;
  read_disk (self);
  own = self->written || (hl_drafts_contain (self->path) && !self->outdated);
  if (!g_file_get_contents (self->path, &held, NULL, NULL) || !g_str_equal (held, bytes))
    {
      if (!hl_file_write (self->path, bytes, strlen (bytes),
                          own ? HL_BACKUP_NEVER : HL_BACKUP_UNLESS_OWN, remarks, error))
        return FALSE;
      self->written = TRUE;
    }
  g_free (self->on_disk);
  self->on_disk = g_steal_pointer (&bytes);
  mark_saved (self);
  return TRUE;
}

static void
end_pause (HlKernelFile *self)
{
  g_autofree char *text = NULL;

  if (self->pause_id == 0)
    return;
  g_clear_handle_id (&self->pause_id, g_source_remove);
  text = hl_code_get_text (self->buffer);
  hl_code_choose_language (self->buffer, text);
  read_disk (self);
  /* A draft that cannot be written counts as unsaved; saving it by hand then gives the reason. */
  if (hl_drafts_contain (self->path) && is_modified (self) && !self->outdated)
    self->draft_failed = !hl_kernel_file_save (self, NULL, NULL);
  emit_state_changed (self);
  g_signal_emit (self, signals[EDITED], 0);
}

static void
on_changed (HlKernelFile *self)
{
  g_clear_handle_id (&self->pause_id, g_source_remove);
  self->pause_id = g_timeout_add_once (PAUSE_MS, (GSourceOnceFunc) end_pause, self);
}

/* The buffer can undo this. */
static void
set_text (HlKernelFile *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start, end;
  int line;

  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  line = gtk_text_iter_get_line (&start);
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_text_buffer_get_iter_at_line (buffer, &start, line);
  gtk_text_buffer_place_cursor (buffer, &start);
}

void
hl_kernel_file_set_bytes (HlKernelFile *self, const char *bytes)
{
  g_autofree char *text = hl_code_decode (bytes, &self->charset);

  set_text (self, text);
  end_pause (self);
}

static void
show_disk (HlKernelFile *self)
{
  g_autofree char *text = hl_code_decode (self->on_disk, &self->charset);

  set_text (self, text);
}

void
hl_kernel_file_reload (HlKernelFile *self)
{
  show_disk (self);
  mark_saved (self);
  end_pause (self);
}

static void
follow_disk (HlKernelFile *self)
{
  read_disk (self);
  if (self->outdated && !is_modified (self))
    hl_kernel_file_reload (self);
}

void
hl_kernel_file_settle (HlKernelFile *self)
{
  follow_disk (self);
  end_pause (self);
}

static void
hl_kernel_file_finalize (GObject *object)
{
  HlKernelFile *self = HL_KERNEL_FILE (object);

  g_clear_handle_id (&self->pause_id, g_source_remove);
  g_object_unref (self->watch);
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
  g_autoptr (GArray) spans = hl_spans_find_kernels (text);
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_line (
      buffer, &at, spans->len > 0 ? g_array_index (spans, HlKernelSpan, 0).first_line - 1 : 0);
  gtk_text_buffer_place_cursor (buffer, &at);
}

HlKernelFile *
hl_kernel_file_new (const char *path, const char *bytes)
{
  HlKernelFile *self = g_object_new (HL_TYPE_KERNEL_FILE, NULL);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);

  self->path = g_strdup (path);
  self->on_disk = g_strdup (bytes);
  gtk_text_buffer_begin_irreversible_action (buffer);
  show_disk (self);
  gtk_text_buffer_end_irreversible_action (buffer);
  gtk_text_buffer_set_modified (buffer, FALSE);
  hl_code_choose_language (self->buffer, bytes);
  go_to_kernel (buffer, bytes);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "modified-changed", G_CALLBACK (emit_state_changed), self,
                           G_CONNECT_SWAPPED);

  self->watch = hl_watch_new_for_file (path);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (follow_disk), self,
                           G_CONNECT_SWAPPED);
  return self;
}

GVariant *
hl_kernel_file_get_edits (HlKernelFile *self)
{
  g_autofree char *text = is_modified (self) ? hl_code_get_text (self->buffer) : NULL;

  return text != NULL
             ? g_variant_new ("(^ay^aysb)", self->path, self->on_disk, text, self->outdated)
             : NULL;
}

HlKernelFile *
hl_kernel_file_new_from_edits (GVariant *edits)
{
  const char *path, *on_disk, *text;
  gboolean outdated;
  HlKernelFile *self;

  g_variant_get (edits, "(^&ay^&ay&sb)", &path, &on_disk, &text, &outdated);
  self = hl_kernel_file_new (path, on_disk);
  self->outdated = outdated;
  set_text (self, text);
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
