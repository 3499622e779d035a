/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-decoding.h"

#define ROWS_PER_REPORT 64

HlDecoding
hl_decoding_start (const guint8 *data, gsize length, const HlProgress *progress)
{
  return (HlDecoding){ data, length, progress, .metadata = hl_metadata_new () };
}

void
hl_decoding_clear (HlDecoding *self)
{
  g_clear_pointer (&self->image, hl_image_unref);
  g_clear_pointer (&self->ink_alpha, hl_image_unref);
  g_clear_pointer (&self->metadata, hl_metadata_unref);
}

gboolean
hl_decoding_allocate (HlDecoding *self, gint64 width, gint64 height, GError **error)
{
  if (!hl_image_check_size (width, height, error))
    return FALSE;
  self->size = (HlSize){ (int) width, (int) height };
  if (self->size_only)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Only the size was wanted");
      return FALSE;
    }
  self->image = hl_image_new ((int) width, (int) height, error);
  return self->image != NULL;
}

gboolean
hl_decoding_need (const HlDecoding *self, guint64 offset, guint64 count, GError **error)
{
  return (offset <= self->length && count <= self->length - offset) || hl_fail_cut_off (error);
}

gboolean
hl_decoding_report_row (const HlDecoding *self, int y, GError **error)
{
  return y % ROWS_PER_REPORT != 0
         || hl_progress_update (self->progress, (double) y / self->image->height, error);
}
