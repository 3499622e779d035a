/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"

/* Seeded noise. A translucent image has random alpha, and its top third is wholly transparent. */
HlImage *test_image_noise (int width, int height, gboolean translucent, guint32 seed);

/* An image of the given pixels, each written 0xRRGGBBAA, row by row. */
HlImage *test_image_of (int width, int height, const guint32 *pixels);

HlImage *test_image_filled (int width, int height, guint32 pixel);
void test_image_fill (HlImage *image, HlRect rect, guint32 pixel);

/* The pixel as 0xRRGGBBAA. */
guint32 test_image_get (const HlImage *image, int x, int y);

/* The largest difference in alpha or in colour × alpha, in levels. The sizes must be equal. */
int test_image_difference (const HlImage *a, const HlImage *b);

/* Asserts the same size and the same bytes. */
void test_assert_same_image (const HlImage *actual, const HlImage *expected);

/* Floats, some of them below 0 and some above 1. Otherwise as test_image_noise(). */
HlImage *test_image_deep_noise (int width, int height, gboolean translucent, guint32 seed);

typedef HlImage *(*TestNoiseFunc) (int width, int height, gboolean translucent, guint32 seed);

/* As test_image_difference(), for images of either type, and in fractions of a level. */
double test_image_deep_difference (const HlImage *a, const HlImage *b);
