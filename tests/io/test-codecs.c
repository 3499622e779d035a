/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "io/codec/hl-bands.h"
#include "io/hl-load.h"
#include "io/hl-save.h"
#include "support/test-images.h"

static gboolean
takes_picture_whole (const HlFormat *format)
{
  return format == &hl_format_webp || format == &hl_format_avif || format == &hl_format_jxl;
}

static GBytes *
encode (const HlImage *image, const HlFormat *format)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = hl_save_bytes (image, format, &(HlSaveOptions){ .quality = 100 }, &error);

  g_assert_no_error (error);
  return bytes;
}

static HlPicture *
round_trip (const HlImage *image, const HlFormat *format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = encode (image, format);
  HlPicture *picture = hl_load_bytes (bytes, "test", NULL, &error);

  g_assert_no_error (error);
  g_assert_true (picture->format == format);
  g_assert_null (picture->remarks[0]);
  return picture;
}

/* At quality 100, JPEG loses no more than the rounding of its transforms. OpenEXR's floats round to
 * the bytes that they were made of. */
static void
assert_survived (HlImage *opened, const HlImage *expected, const HlFormat *format)
{
  g_autoptr (HlImage) actual = hl_image_convert (opened, HL_PIXELS_BYTES, NULL);

  g_assert_cmpint (opened->type == HL_PIXELS_FLOATS, ==, format == &hl_format_exr);
  if (format == &hl_format_jpeg)
    g_assert_cmpint (test_image_difference (actual, expected), <=, 4);
  else
    test_assert_same_image (actual, expected);
}

static void
test_narrow (gconstpointer format)
{
  for (int width = 1; width <= 7; width++)
    {
      g_autoptr (HlImage) image = test_image_noise (width, 3, FALSE, (guint32) width);
      g_autoptr (HlPicture) picture = round_trip (image, format);

      assert_survived (picture->image, image, format);
      g_assert_true (picture->image->opaque);
    }
}

/* Enough bands for JPEG's restart markers to wrap around, the last of them one row high. The flat
 * part makes deflate change its strategy on the way. */
static void
test_bands (gconstpointer format)
{
  const int width = 131, height = 9 * hl_bands_choose_height (width) + 1;
  g_autoptr (HlImage) image = test_image_noise (width, height, FALSE, 1);
  g_autoptr (HlPicture) picture = NULL;

  test_image_fill (image, (HlRect){ 0, 100, width - 3, height - 3000 }, 0x336699ff);
  picture = round_trip (image, format);
  assert_survived (picture->image, image, format);
}

static void
test_alpha (gconstpointer data)
{
  const HlFormat *format = data;
  g_autoptr (HlImage) image =
      test_image_of (3, 1, (guint32[]){ 0xc8643200, 0xc8643280, 0xc86432ff });
  g_autoptr (HlImage) cleared = test_image_of (3, 1, (guint32[]){ 0, 0xc8643280, 0xc86432ff });
  g_autoptr (HlImage) flat =
      test_image_of (3, 1, (guint32[]){ 0x000000ff, 0x643219ff, 0xc86432ff });
  g_autoptr (HlPicture) picture = round_trip (image, format);

  assert_survived (picture->image, format->has_alpha ? cleared : flat, format);
  g_assert_cmpint (picture->image->opaque, ==, !format->has_alpha);
}

/* Wherever a file is cut, it is refused, or no pixel is missing. */
static void
test_every_cut (gconstpointer data)
{
  const HlFormat *format = data;
  g_autoptr (HlImage) image = test_image_noise (11, 10, format->has_alpha, 2);
  g_autoptr (HlPicture) whole = round_trip (image, format);
  g_autoptr (GBytes) bytes = encode (image, format);

  for (gsize length = 18; length < g_bytes_get_size (bytes); length++)
    {
      g_autoptr (GBytes) part = g_bytes_new (g_bytes_get_data (bytes, NULL), length);
      g_autoptr (GError) error = NULL;
      g_autoptr (HlPicture) picture = hl_load_bytes (part, "part", NULL, &error);

      if (picture != NULL)
        test_assert_same_image (picture->image, whole->image);
      else
        {
          g_assert_error (error, HL_ERROR, HL_ERROR_DAMAGED);
          g_assert_nonnull (strstr (error->message, "“part”: The file is cut off"));
        }
    }
}

typedef struct
{
  HlProgress progress;
  GThread *thread;
  double last, cancel_from;
  guint n_between;
} Watcher;

static void
watch (double fraction, gpointer data)
{
  Watcher *self = data;

  g_assert_true (g_thread_self () == self->thread);
  g_assert_cmpfloat (fraction, >=, self->last);
  g_assert_cmpfloat (fraction, <=, 1);
  self->last = fraction;
  self->n_between += fraction > 0 && fraction < 1;
  if (fraction > self->cancel_from)
    g_cancellable_cancel (self->progress.cancellable);
}

static void
test_progress (gconstpointer format)
{
  g_autoptr (HlImage) image = test_image_noise (600, 500, FALSE, 3);
  g_autoptr (GBytes) bytes = encode (image, format);

  for (int round = 0; round < 4; round++)
    {
      gboolean saving = round & 1, cancelling = round & 2;
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      Watcher watcher = { { cancellable, watch, &watcher }, g_thread_self (), 0, !cancelling };
      HlSaveOptions options = { .progress = &watcher.progress };
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) saved = saving ? hl_save_bytes (image, format, &options, &error) : NULL;
      g_autoptr (HlPicture) loaded =
          saving ? NULL : hl_load_bytes (bytes, "test", &watcher.progress, &error);

      g_assert_cmpuint (watcher.n_between, >, 0);
      g_assert_cmpint (saved == NULL && loaded == NULL, ==, cancelling != 0);
      if (cancelling)
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      else
        g_assert_cmpfloat (watcher.last, ==, 1);
    }
}

static void
test_widest (gconstpointer data)
{
  const HlFormat *format = data;
  g_autoptr (HlImage) image = test_image_filled (HL_MAX_SIDE, 17, 0x808080ff);
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = NULL;

  if (format->max_side > 0)
    {
      g_assert_null (hl_save_bytes (image, format, NULL, &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_TOO_LARGE);
      return;
    }
  picture = round_trip (image, format);
  assert_survived (picture->image, image, format);
}

static void
test_expendable (gconstpointer format)
{
  g_autoptr (HlImage) image = test_image_noise (9, 5, FALSE, 4);
  g_autoptr (GBytes) expected = encode (image, format);
  g_autoptr (GBytes) bytes =
      hl_save_bytes (image, format, &(HlSaveOptions){ .quality = 100, .expendable = &image }, NULL);

  g_assert_true (g_bytes_equal (bytes, expected));
  g_assert_cmpint (image == NULL, ==, takes_picture_whole (format));
}

static void
test_names (void)
{
  static const char *const cases[][3] = {
    { "/a.b/Photo.JPG", NULL, "Photo-x.JPG" }, { "a.tar.gif", NULL, "a.tar-x.png" },
    { "/a.b/plain", NULL, "plain-x.png" },     { ".bmp", NULL, ".bmp-x.png" },
    { "grey.pgm", NULL, "grey-x.png" },        { "\xff%s.bmp", "tif", "\xff%s-x.tif" },
  };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = hl_format_derive_name (cases[i][0], "-x", cases[i][1]);

      g_assert_cmpstr (name, ==, cases[i][2]);
    }
  g_assert_true (hl_format_for_saving ("A.JPeG", NULL) == &hl_format_jpeg);
  g_assert_null (hl_format_for_saving ("a.gif", &error));
  g_assert_error (error, HL_ERROR, HL_ERROR_USAGE);
  g_assert_true (
      g_str_has_suffix (error->message, ".bmp, .png, .jpg, .tif, .webp, .ppm, .avif, .jxl, .exr"));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc run;
  } tests[] = {
    { "narrow", test_narrow },         { "bands", test_bands },       { "alpha", test_alpha },
    { "every-cut", test_every_cut },   { "progress", test_progress }, { "widest", test_widest },
    { "expendable", test_expendable },
  };

  g_test_init (&argc, &argv, NULL);
  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    for (gsize i = 0; i < G_N_ELEMENTS (tests) && (*format)->encode != NULL; i++)
      {
        g_autofree char *path = g_strdup_printf ("/%s/%s", (*format)->name, tests[i].name);

        if (!takes_picture_whole (*format) || tests[i].run != test_bands)
          g_test_add_data_func (path, *format, tests[i].run);
      }
  g_test_add_func ("/names", test_names);
  return g_test_run ();
}
