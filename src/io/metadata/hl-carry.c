/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-carry.h"

#include "core/hl-remarks.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"
#include "io/metadata/hl-xmp.h"

#include <glib/gi18n-lib.h>

/* ImageMagick repeats EXIF tags as texts. These ones describe the old pixels. */
#define STALE_TEXTS                                                                                \
  "^exif:(thumbnail:|Orientation|Pixel.Dimension|(Exif)?Image(Width|Length)|MakerNote)"

typedef struct
{
  const HlMetadata *source;
  HlMetadata *target;
  const HlRevision *revision;
  HlCarries carries;
  const char *title;
  GStrvBuilder *remarks;
} Carry;

static gboolean
has_key_like (const HlText *text, const char *pattern)
{
  return g_regex_match_simple (pattern, text->key, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
hl_carry_texts_have_location (const HlMetadata *metadata)
{
  for (guint i = 0; i < metadata->texts->len; i++)
    if (has_key_like (&g_array_index (metadata->texts, HlText, i), HL_LOCATION_PATTERN))
      return TRUE;
  return FALSE;
}

static void
remark_no_room (const Carry *self, const char *kind)
{
  /* Translators: a file format such as BMP, then a kind of metadata such as EXIF. */
  hl_remarks_add (self->remarks, _ ("%s has no room for the %s data, so it was left out."),
                  self->title, kind);
}

static void
carry_exif (const Carry *self)
{
  GBytes *source = self->source->exif, **target = &self->target->exif;
  HlRevision revision = *self->revision;
  gboolean ok, lost_tags = FALSE;

  if (!(self->carries & HL_CARRIES_RESOLUTION))
    {
      revision.x_dpi = self->target->x_dpi;
      revision.y_dpi = self->target->y_dpi;
    }
  if (source != NULL && !(self->carries & HL_CARRIES_EXIF))
    remark_no_room (self, "EXIF");
  if (!(self->carries & HL_CARRIES_EXIF) || (source == NULL && revision.x_dpi == 0))
    return;

  ok = hl_exif_revise (source, &revision, target);
  if (*target != NULL && !(self->carries & HL_CARRIES_LONG_EXIF))
    {
      g_autoptr (GBytes) whole = *target;

      ok = (*target = hl_exif_shorten (whole, &lost_tags)) != NULL;
    }
  if (!ok)
    hl_remarks_add (self->remarks, _ ("The EXIF data cannot be written, so it was left out."));
  else if (lost_tags)
    hl_remarks_add (self->remarks,
                    _ ("%s holds 64 kB of EXIF data, so the largest tags were left out."),
                    self->title);
}

/* Texts that the format has no place for go into the XMP data. */
static void
carry_texts_and_xmp (const Carry *self)
{
  const HlMetadata *source = self->source;
  g_autoptr (GArray) homeless = g_array_new (FALSE, FALSE, sizeof (HlText));

  for (guint i = 0; i < source->texts->len; i++)
    {
      const HlText *text = &g_array_index (source->texts, HlText, i);
      const gboolean is_comment = g_str_equal (text->key, HL_TEXT_COMMENT);

      if (has_key_like (text, STALE_TEXTS)
          || (!self->revision->keep_location && has_key_like (text, HL_LOCATION_PATTERN)))
        continue;
      if (self->carries & (is_comment ? HL_CARRIES_COMMENTS : HL_CARRIES_TEXTS))
        hl_metadata_add_text (self->target, text->key, text->value, strlen (text->value),
                              text->language);
      else
        g_array_append_vals (homeless, text, 1);
    }

  if (self->carries & HL_CARRIES_XMP)
    self->target->xmp = hl_xmp_revise (source->xmp, self->revision, homeless);
  else
    {
      if (source->xmp != NULL)
        remark_no_room (self, "XMP");
      if (homeless->len > 0)
        hl_remarks_add (self->remarks, _ ("%s has no room for comments, so they were left out."),
                        self->title);
    }
}

static void
carry_iptc (const Carry *self)
{
  g_autoptr (GBytes) iptc = hl_photoshop_get_iptc (self->source->photoshop);

  if (self->source->photoshop != NULL && self->carries & HL_CARRIES_IPTC)
    self->target->photoshop = hl_photoshop_revise (self->source->photoshop, self->revision);
  else if (iptc != NULL)
    remark_no_room (self, "IPTC");
}

void
hl_carry_blocks (const HlMetadata *source,
                 HlMetadata *target,
                 const HlRevision *revision,
                 HlCarries carries,
                 const char *title,
                 GStrvBuilder *remarks)
{
  const Carry self = { source, target, revision, carries, title, remarks };

  carry_exif (&self);
  carry_texts_and_xmp (&self);
  carry_iptc (&self);
  if (source->has_location && !revision->keep_location && carries & HL_CARRIES_EXIF)
    hl_remarks_add (remarks, _ ("The GPS position was left out."));
}
