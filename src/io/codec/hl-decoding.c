/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-decoding.h"

#include "io/codec/hl-icc-profiles.h"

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
  return hl_decoding_allocate_at_depth (self, width, height, HL_DEPTH_8, error);
}

gboolean
hl_decoding_allocate_at_depth (HlDecoding *self,
                               gint64 width,
                               gint64 height,
                               HlDepth depth,
                               GError **error)
{
  if (!hl_image_check_size (width, height, error))
    return FALSE;
  self->size = (HlSize){ (int) width, (int) height };
  if (self->size_only)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Only the size was wanted");
      return FALSE;
    }
  self->metadata->depth = depth;
  self->image = hl_image_new_of_type (
      self->size, depth > HL_DEPTH_8 ? HL_PIXELS_FLOATS : HL_PIXELS_BYTES, error);
  return self->image != NULL;
}

void
hl_decoding_set_codes (HlDecoding *self, guint primaries, guint transfer, gboolean full_range)
{
  const gboolean hdr = hl_code_is_hdr (transfer);

  self->transfer = !hdr                     ? HL_TRANSFER_PROFILE
                   : transfer == HL_CODE_PQ ? HL_TRANSFER_PQ
                                            : HL_TRANSFER_HLG;
  self->narrow_range = hdr && !full_range;
  g_clear_pointer (&self->metadata->icc_profile, g_bytes_unref);
  self->metadata->icc_profile =
      hl_icc_profile_from_codes (primaries, hdr ? HL_CODE_SRGB : transfer, hdr || full_range);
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
