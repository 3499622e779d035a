/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-deflate.h"

#include "io/codec/hl-faults.h"

#define ZLIB_CONST
#include <zlib.h>

#define SEARCH_LEVEL 4
#define MEMORY_LEVEL 8
#define FLUSH_BYTES 16

/* A search for repeats is what makes deflate slow. It pays in drawings, where most pixels are
 * predicted exactly, and finds next to nothing in the noise of a photograph. */
static gboolean
is_worth_searching (const guint8 *data, gsize length)
{
  gsize zeros = 0;

  for (gsize i = 0; i < length; i++)
    zeros += data[i] == 0;
  return zeros > length / 4 * 3;
}

gboolean
hl_deflate (const guint8 *data,
            gsize length,
            HlDeflateKind kind,
            GByteArray *output,
            GError **error)
{
  z_stream stream = { .next_in = data, .avail_in = (uInt) length };
  guint start = output->len;
  int status;

  if (deflateInit2 (&stream, SEARCH_LEVEL, Z_DEFLATED,
                    kind == HL_DEFLATE_ZLIB ? MAX_WBITS : -MAX_WBITS, MEMORY_LEVEL,
                    is_worth_searching (data, length) ? Z_DEFAULT_STRATEGY : Z_RLE)
      != Z_OK)
    return hl_fail_memory (error);

  stream.avail_out = (uInt) deflateBound (&stream, length) + FLUSH_BYTES;
  g_byte_array_set_size (output, start + stream.avail_out);
  stream.next_out = output->data + start;
  status = deflate (&stream, kind == HL_DEFLATE_PART ? Z_SYNC_FLUSH : Z_FINISH);
  g_byte_array_set_size (output, start + (guint) stream.total_out);
  deflateEnd (&stream);
  /* With room for the worst case, nothing is left that could fail. */
  g_assert_cmpint (status, ==, kind == HL_DEFLATE_PART ? Z_OK : Z_STREAM_END);
  g_assert_cmpuint (stream.avail_out, >, 0);
  return TRUE;
}
