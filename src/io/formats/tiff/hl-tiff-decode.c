/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/tiff/hl-tiff.h"

#include <glib/gi18n-lib.h>

#define MAX_DIRECTORIES 16
#define PHOTOMETRIC_LINEAR_RAW 34892

/* The file, as libtiff sees it. */
typedef struct
{
  HlDecoding *decoding;
  guint64 position;
  gboolean ran_out;
  gboolean lost_pixels;
  char *message; /* libtiff's first complaint */
} Source;

static tmsize_t
on_read (thandle_t handle, void *to, tmsize_t wanted)
{
  Source *self = handle;
  guint64 start = MIN (self->position, self->decoding->length);
  gsize count = MIN ((gsize) wanted, self->decoding->length - start);

  memcpy (to, self->decoding->data + start, count);
  self->position += count;
  self->ran_out |= count < (gsize) wanted;
  return (tmsize_t) count;
}

static toff_t
on_size (thandle_t handle)
{
  return ((Source *) handle)->decoding->length;
}

static toff_t
on_seek (thandle_t handle, toff_t offset, int whence)
{
  Source *self = handle;

  self->position = offset
                   + (whence == SEEK_CUR   ? self->position
                      : whence == SEEK_END ? on_size (self)
                                           : 0);
  return self->position;
}

static tmsize_t
on_write (thandle_t handle, void *from, tmsize_t count)
{
  return -1;
}

static int
on_close (thandle_t handle)
{
  return 0;
}

/* Most warnings are about unknown tags, but the JPEG and fax decoders only warn of lost data. */
G_GNUC_PRINTF (4, 0)
static int
on_warning (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
  Source *self = data;
  g_autofree char *text = NULL;

  if (module == NULL || !(g_str_equal (module, "JPEGLib") || g_str_has_prefix (module, "Fax")))
    return TRUE;
  text = g_strdup_vprintf (format, arguments);
  self->decoding->remarks |= HL_REMARK_STRAY_DATA;
  self->lost_pixels |=
      strstr (text, "premature end") != NULL || strstr (text, "Premature EOF") != NULL;
  return TRUE;
}

static gboolean
is_preview (TIFF *tiff)
{
  guint32 kind = 0;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind);
  return (kind & FILETYPE_REDUCEDIMAGE) != 0;
}

/* A camera's raw file is a TIFF whose first picture is a mere preview, or the sensor's mosaic.
 * Canon's says so only after its header. */
static gboolean
is_raw (TIFF *tiff, const HlDecoding *decoding)
{
  guint16 count, photometric = 0;
  guint64 *offsets;

  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &photometric);
  return (is_preview (tiff) && TIFFGetField (tiff, TIFFTAG_SUBIFD, &count, &offsets))
         || photometric == PHOTOMETRIC_CFA || photometric == PHOTOMETRIC_LINEAR_RAW
         || (decoding->length > 12 && memcmp (decoding->data + 4, "\20\0\0\0CR\2", 7) == 0);
}

static gboolean
read_file (TIFF *tiff, HlDecoding *decoding, GError **error)
{
  if (is_raw (tiff, decoding))
    return hl_fail_raw (error);
  if (!hl_tiff_read_pixels (tiff, decoding, error))
    return FALSE;
  hl_tiff_read_metadata (tiff, decoding);

  for (int i = 0; i < MAX_DIRECTORIES && TIFFReadDirectory (tiff); i++)
    if (!is_preview (tiff))
      decoding->metadata->extras |= HL_EXTRA_PAGES;
  return TRUE;
}

gboolean
hl_tiff_decode (HlDecoding *self, GError **error)
{
  Source source = { .decoding = self };
  g_autoptr (TIFFOpenOptions) options = hl_tiff_options_new (&source.message);
  g_autoptr (TIFF) tiff = NULL;
  g_autoptr (GError) cause = NULL;
  gboolean ok;

  TIFFOpenOptionsSetWarningHandlerExtR (options, on_warning, &source);
  tiff = TIFFClientOpenExt ("TIFF", "rm", &source, on_read, on_write, on_seek, on_close, on_size,
                            NULL, NULL, options);
  /* Past the end of the file may lie a tag that the pixels cannot be understood without. */
  ok = tiff != NULL && !source.ran_out && read_file (tiff, self, &cause) && !source.lost_pixels;
  g_clear_pointer (&tiff, TIFFClose);

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (!ok && source.ran_out)
    hl_fail_cut_off (error);
  else if (!ok)
    hl_fail_damaged (error, source.message ? source.message : _ ("the pixels cannot be decoded"));
  g_free (source.message);
  return ok;
}
