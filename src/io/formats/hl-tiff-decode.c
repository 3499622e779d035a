/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-tiff-exif.h"
#include "io/formats/hl-tiff-pixels.h"

#include <glib/gi18n-lib.h>

#define MAX_DIRECTORIES 16

/* The file, as libtiff sees it. */
typedef struct
{
  HlDecoding *decoding;
  guint64 position;
  gboolean ran_out;
  gboolean lost_pixels;
  char *message; /* libtiff's first complaint */
} Source;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFFOpenOptions, TIFFOpenOptionsFree)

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

G_GNUC_PRINTF (4, 0)
static int
on_error (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
  Source *self = data;

  if (self->message == NULL)
    self->message = g_strdup_vprintf (format, arguments);
  return TRUE;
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

static void
read_metadata (TIFF *tiff, HlDecoding *decoding)
{
  guint16 orientation, unit;
  guint32 length;
  void *data;
  float x, y;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_ORIENTATION, &orientation);
  decoding->orientation = orientation;
  decoding->exif = hl_tiff_gather_exif (decoding);
  if (TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &length, &data))
    decoding->profile = g_bytes_new (data, length);
  decoding->has_xmp = TIFFGetField (tiff, TIFFTAG_XMLPACKET, &length, &data)
                      || TIFFGetField (tiff, TIFFTAG_RICHTIFFIPTC, &length, &data);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
  if (unit != RESUNIT_NONE && TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &x)
      && TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &y))
    {
      decoding->x_dpi = x * (unit == RESUNIT_CENTIMETER ? 2.54 : 1);
      decoding->y_dpi = y * (unit == RESUNIT_CENTIMETER ? 2.54 : 1);
    }
}

static gboolean
is_preview (TIFF *tiff)
{
  guint32 kind = 0;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind);
  return (kind & FILETYPE_REDUCEDIMAGE) != 0;
}

/* A camera's raw file is a TIFF whose first picture is a mere preview. */
static gboolean
is_raw (TIFF *tiff)
{
  guint16 count;
  guint64 *offsets;

  return is_preview (tiff) && TIFFGetField (tiff, TIFFTAG_SUBIFD, &count, &offsets);
}

static gboolean
read_file (TIFF *tiff, HlDecoding *decoding, GError **error)
{
  guint32 width = 0, height = 0;

  if (is_raw (tiff))
    return hl_fail (error, HL_ERROR_UNSUPPORTED,
                    _ ("It is a camera’s raw file; develop it into a JPEG, PNG or TIFF first"));
  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &height);
  if (!hl_decoding_allocate (decoding, width, height, error))
    return FALSE;
  read_metadata (tiff, decoding);
  if (!hl_tiff_read_pixels (tiff, decoding, error))
    return FALSE;

  for (int i = 0; i < MAX_DIRECTORIES && TIFFReadDirectory (tiff); i++)
    if (!is_preview (tiff))
      decoding->remarks |= HL_REMARK_FRAMES;
  return TRUE;
}

gboolean
hl_tiff_decode (HlDecoding *self, GError **error)
{
  Source source = { .decoding = self };
  g_autoptr (TIFFOpenOptions) options = TIFFOpenOptionsAlloc ();
  g_autoptr (TIFF) tiff = NULL;
  g_autoptr (GError) cause = NULL;
  gboolean ok;

  TIFFOpenOptionsSetErrorHandlerExtR (options, on_error, &source);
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
