/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-metadata.h"

HlMetadata *
hl_metadata_new (void)
{
  return g_atomic_rc_box_new0 (HlMetadata);
}

HlMetadata *
hl_metadata_ref (HlMetadata *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_metadata (gpointer data)
{
  HlMetadata *self = data;

  g_clear_pointer (&self->profile, g_bytes_unref);
  g_clear_pointer (&self->exif, g_bytes_unref);
}

void
hl_metadata_unref (HlMetadata *self)
{
  g_atomic_rc_box_release_full (self, clear_metadata);
}
