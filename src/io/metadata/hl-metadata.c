/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-metadata.h"

static void
clear_text (gpointer data)
{
  HlText *text = data;

  g_free (text->key);
  g_free (text->value);
  g_free (text->language);
}

HlMetadata *
hl_metadata_new (void)
{
  HlMetadata *self = g_atomic_rc_box_new0 (HlMetadata);

  self->depth = HL_DEPTH_8;
  self->texts = g_array_new (FALSE, FALSE, sizeof (HlText));
  g_array_set_clear_func (self->texts, clear_text);
  return self;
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

  g_clear_pointer (&self->icc_profile, g_bytes_unref);
  g_clear_pointer (&self->stored_profile, g_bytes_unref);
  g_clear_pointer (&self->exif, g_bytes_unref);
  g_clear_pointer (&self->xmp, g_bytes_unref);
  g_clear_pointer (&self->photoshop, g_bytes_unref);
  g_array_unref (self->texts);
}

void
hl_metadata_unref (HlMetadata *self)
{
  g_atomic_rc_box_release_full (self, clear_metadata);
}

void
hl_metadata_add_text (HlMetadata *self,
                      const char *key,
                      const char *value,
                      gsize length,
                      const char *language)
{
  if (length > 0 && value[0] != '\0')
    g_array_append_vals (
        self->texts, &(HlText){ g_strdup (key), g_strndup (value, length), g_strdup (language) },
        1);
}
