/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/photo/hl-starting-steps.h"

#include "engine/hl-recipe-text.h"

#include <math.h>

#define SMALLEST_PHOTO 256 /* its longer side */

/* The light is judged from a grid of pixels, in square patches about as wide as the glow. */
#define PATCHES 8
#define PATCH_SIDE 32
#define SIDE (PATCHES * PATCH_SIDE)

#define GLOWING_SHARE 0.12
#define MIN_THRESHOLD 170
#define MAX_THRESHOLD 225
#define BRIGHTEST_GLOW 0.9
#define MAX_STRENGTH 2.5

#define PHOTO_STEPS                                                                                \
  "soft-bloom threshold=%d softness=0.3 size=0.65 strength=%d.%d\n"                                \
  "rotate canvas=crop"

typedef struct
{
  guint8 peaks[SIDE][SIDE];
} Samples;

static void
take_samples (const HlImage *image, Samples *samples)
{
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        guint8 pixel[4];

        hl_image_read_bytes (image, (2 * x + 1) * image->width / (2 * SIDE),
                             (2 * y + 1) * image->height / (2 * SIDE), 1, pixel);
        samples->peaks[y][x] = (guint8) (hl_pixel_get_peak (pixel) * pixel[3] / 255);
      }
}

static int
choose_threshold (const Samples *samples)
{
  int counts[256] = { 0 };
  int threshold = 255;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      counts[samples->peaks[y][x]]++;
  for (int above = 0; threshold > MIN_THRESHOLD && above < GLOWING_SHARE * SIDE * SIDE;)
    above += counts[threshold--];
  return MIN (threshold, MAX_THRESHOLD);
}

/* Small lights need a strong glow, which would wash out a sky or a face. So the strength goes by
 * the patch that has most light above the threshold. A level's square is near enough its light. */
static double
choose_strength (const Samples *samples, int threshold)
{
  double patches[PATCHES][PATCHES] = { 0 };
  double brightest = BRIGHTEST_GLOW / MAX_STRENGTH;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (samples->peaks[y][x] > threshold)
        {
          double *patch = &patches[y / PATCH_SIDE][x / PATCH_SIDE];

          *patch += pow (samples->peaks[y][x] / 255.0, 2) / (PATCH_SIDE * PATCH_SIDE);
          brightest = MAX (brightest, *patch);
        }
  return BRIGHTEST_GLOW / brightest;
}

gboolean
hl_picture_is_photo (const HlPicture *picture)
{
  const HlImage *image = picture->image;
  const gboolean is_plain = picture->format == &hl_format_bmp || picture->format == &hl_format_pnm;

  return MAX (image->width, image->height) >= SMALLEST_PHOTO
         && !(is_plain && image->type == HL_PIXELS_BYTES);
}

HlRecipe *
hl_starting_steps_for_course (void)
{
  return hl_recipe_from_text ("bloom\nrotate", -1, NULL, NULL);
}

HlRecipe *
hl_starting_steps_for_photo (const HlImage *image)
{
  g_autofree Samples *samples = g_new (Samples, 1);
  g_autofree char *text = NULL;
  int threshold, tenths;

  take_samples (image, samples);
  threshold = choose_threshold (samples);
  tenths = (int) lround (10 * choose_strength (samples, threshold));
  text = g_strdup_printf (PHOTO_STEPS, threshold, tenths / 10, tenths % 10);
  return hl_recipe_from_text (text, -1, NULL, NULL);
}

HlRecipe *
hl_starting_steps_new (const HlPicture *picture)
{
  return hl_picture_is_photo (picture) ? hl_starting_steps_for_photo (picture->image)
                                       : hl_starting_steps_for_course ();
}
