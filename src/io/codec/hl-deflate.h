/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

typedef enum
{
  HL_DEFLATE_ZLIB,      /* a whole zlib stream */
  HL_DEFLATE_PART,      /* bare blocks that end on a byte boundary, so that more can follow */
  HL_DEFLATE_LAST_PART, /* bare blocks that end the stream */
} HlDeflateKind;

/* Appends @data, compressed, to @output. It is tuned for the differences between neighbouring
 * pixels, but takes anything. */
gboolean hl_deflate (const guint8 *data,
                     gsize length,
                     HlDeflateKind kind,
                     GByteArray *output,
                     GError **error);
