/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/test-images.h"

#include <math.h>

static HlImage *
new_image (int width, int height)
{
  g_autoptr (GError) error = NULL;
  HlImage *image = hl_image_new (width, height, &error);

  g_assert_no_error (error);
  return image;
}

static void
put (HlImage *image, int x, int y, guint32 pixel)
{
  guint32 bytes = GUINT32_TO_BE (pixel);

  memcpy (hl_image_pixel (image, x, y), &bytes, sizeof bytes);
}

HlImage *
test_image_noise (int width, int height, gboolean translucent, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  HlImage *image = new_image (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        guint32 pixel = g_rand_int (random);

        if (!translucent)
          pixel |= 0xffU;
        else if (y < height / 3)
          pixel &= ~0xffU;
        put (image, x, y, pixel);
      }
  image->opaque = !translucent;
  return image;
}

HlImage *
test_image_deep_noise (int width, int height, gboolean translucent, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  HlImage *image = hl_image_new_of_type ((HlSize){ width, height }, HL_PIXELS_FLOATS, NULL);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float *pixel = hl_image_float_pixel (image, x, y);

        for (int c = 0; c < 3; c++)
          pixel[c] = (float) g_rand_double_range (random, -0.1, 1.3);
        pixel[3] = !translucent ? 1 : y < height / 3 ? 0 : (float) g_rand_double (random);
      }
  image->opaque = !translucent;
  return image;
}

HlImage *
test_image_of (int width, int height, const guint32 *pixels)
{
  HlImage *image = new_image (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      put (image, x, y, *pixels++);
  image->opaque = hl_image_scan_opaque (image);
  return image;
}

HlImage *
test_image_filled (int width, int height, guint32 pixel)
{
  HlImage *image = new_image (width, height);

  test_image_fill (image, (HlRect){ 0, 0, width, height }, pixel);
  return image;
}

void
test_image_fill (HlImage *image, HlRect rect, guint32 pixel)
{
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      put (image, x, y, pixel);
  image->opaque = hl_image_scan_opaque (image);
}

guint32
test_image_get (const HlImage *image, int x, int y)
{
  guint32 bytes = 0;

  memcpy (&bytes, hl_image_pixel (image, x, y), sizeof bytes);
  return GUINT32_FROM_BE (bytes);
}

static void
assert_same_size (const HlImage *a, const HlImage *b)
{
  g_assert_cmpint (a->width, ==, b->width);
  g_assert_cmpint (a->height, ==, b->height);
}

int
test_image_difference (const HlImage *a, const HlImage *b)
{
  int largest = 0; /* in 255ths of a level */

  assert_same_size (a, b);
  for (gsize i = 0; i < hl_image_get_byte_count (a); i += 4)
    {
      const guint8 *p = a->pixels + i;
      const guint8 *q = b->pixels + i;

      largest = MAX (largest, 255 * ABS (p[3] - q[3]));
      for (int c = 0; c < 3; c++)
        largest = MAX (largest, ABS (p[c] * p[3] - q[c] * q[3]));
    }
  return (int) lround (largest / 255.0);
}

double
test_image_deep_difference (const HlImage *a, const HlImage *b)
{
  double largest = 0;

  assert_same_size (a, b);
  for (int y = 0; y < a->height; y++)
    for (int x = 0; x < a->width; x++)
      {
        float p[4], q[4];

        hl_image_read_floats (a, x, y, 1, p);
        hl_image_read_floats (b, x, y, 1, q);
        g_assert_true (isfinite (p[0] + p[1] + p[2]) && p[3] >= 0 && p[3] <= 1);
        largest = MAX (largest, fabsf (p[3] - q[3]));
        for (int c = 0; c < 3; c++)
          largest = MAX (largest, fabsf (p[c] * p[3] - q[c] * q[3]));
      }
  return 255 * largest;
}

void
test_assert_same_image (const HlImage *actual, const HlImage *expected)
{
  assert_same_size (actual, expected);
  g_assert_cmpmem (actual->pixels, hl_image_get_byte_count (actual), expected->pixels,
                   hl_image_get_byte_count (expected));
}
