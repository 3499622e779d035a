/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "core/hl-progress.h"
#include "io/codec/hl-faults.h"
#include "io/formats/hl-format.h"

/* What the user should hear about an opened file. */
typedef enum
{
  HL_REMARK_TEXT = 1 << 0,
  HL_REMARK_XMP = 1 << 1,
  HL_REMARK_CMYK = 1 << 2,
  HL_REMARK_PROFILE = 1 << 3,
  HL_REMARK_EXIF = 1 << 4,
  HL_REMARK_STRAY_DATA = 1 << 5,
  HL_REMARK_EMISSION = 1 << 6,
} HlRemark;

/* How stored values stand for light. Where that is not the profile's to say, the profile only gives
 * the primaries. */
typedef enum
{
  HL_TRANSFER_PROFILE, /* or sRGB without one. A deep file's linear profile is noticed later */
  HL_TRANSFER_LINEAR,  /* 1 is white */
  HL_TRANSFER_PQ,
  HL_TRANSFER_HLG,
} HlTransfer;

/* One file on its way in. A decoder reports what is stored, and hl-load.c makes sense of it. */
struct _HlDecoding
{
  const guint8 *data;
  gsize length;
  const HlProgress *progress;
  const HlFormat *format;
  gboolean size_only; /* makes hl_decoding_allocate() fail even if the size is fine */

  HlSize size;        /* as stored; set even if that is all that is wanted */
  HlImage *image;     /* `opaque` is set where the file has no alpha */
  gboolean inks;      /* the four channels are amounts of cyan, magenta, yellow and black */
  HlImage *ink_alpha; /* if inks have alpha, it is this image's */
  gboolean paletted;  /* such a file counts as grey if its colours are */
  HlTransfer transfer;
  gboolean narrow_range;  /* of PQ and HLG: black is at 16 and the peak at 235, of 8 bits */
  gboolean premultiplied; /* of floats: alpha has yet to be divided out */
  gboolean unbounded;     /* floats from a lossy decoder, which may be anything at any depth */
  HlMetadata *metadata;   /* with its blocks unchecked, and a profile of any kind. Set its `grey` */
  HlPixelFacts facts;     /* what the format itself states; it goes before the metadata's word */
  guint remarks;          /* of HlRemark */
};

/* @data starts with the format's signature, and outlives the decoding. */
HlDecoding hl_decoding_start (const guint8 *data, gsize length, const HlProgress *progress);
void hl_decoding_clear (HlDecoding *self);

/* Makes `image`. Decoders call this as soon as they know the size, before taking other memory. */
gboolean hl_decoding_allocate (HlDecoding *self, gint64 width, gint64 height, GError **error);

/* The same for a file of any @depth. Past 8 bits the image is one of floats, to be filled with the
 * values as stored: whole numbers scaled to 0..1, floats as they are, even NaN. A grey fills all
 * three channels, and a missing alpha is 1. */
gboolean hl_decoding_allocate_at_depth (HlDecoding *self,
                                        gint64 width,
                                        gint64 height,
                                        HlDepth depth,
                                        GError **error);

/* Declares the colour space by the codes of ITU-T H.273, in place of any profile. */
void hl_decoding_set_codes (HlDecoding *self, guint primaries, guint transfer, gboolean full_range);

/* Whether the file reaches to @count bytes from @offset; fails as a cut-off file if not. */
gboolean hl_decoding_need (const HlDecoding *self, guint64 offset, guint64 count, GError **error);

/* To be called for every row; it reports now and then. */
gboolean hl_decoding_report_row (const HlDecoding *self, int y, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlDecoding, hl_decoding_clear)
