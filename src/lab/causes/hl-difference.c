/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-difference.h"

#include "core/hl-pixel-value.h"

#include <glib/gi18n-lib.h>

/* A full sample is thinned by an odd factor, so that it does not fall into step with tiles. */
#define THINNING 3
#define MAX_POSITIONS (THINNING * 16384)
/* Two levels within this are never further apart than an int holds. */
#define MAX_LEVEL 1e9

static inline int
get_level (const guint8 *pixel, int channel)
{
  return channel == 3 || pixel[3] == 255 ? pixel[channel] : (pixel[channel] * pixel[3] + 127) / 255;
}

static inline int
get_error (const guint8 *a, const guint8 *b, int channel)
{
  return abs (get_level (a, channel) - get_level (b, channel));
}

static inline int
get_largest_error (const guint8 *a, const guint8 *b, HlTolerance tolerance)
{
  int error = tolerance.ignores_alpha ? 0 : get_error (a, b, 3);

  for (int c = 0; c < 3; c++)
    error = MAX (error, get_error (a, b, c));
  return error;
}

static gboolean
are_bytes (const HlImage *found, const HlImage *expected)
{
  return found->type == HL_PIXELS_BYTES && expected->type == HL_PIXELS_BYTES;
}

static double
read_level (const HlImage *image, HlPosition at, int channel)
{
  const HlPixelValue value = hl_pixel_value_at (image, at.x, at.y);

  if (!value.is_deep)
    return get_level (hl_image_pixel (image, at.x, at.y), channel);
  return CLAMP (value.levels[channel] * (channel == 3 ? 1 : value.levels[3] / 255), -MAX_LEVEL,
                MAX_LEVEL);
}

/* Deep values are rounded only after they have been subtracted. */
static int
read_error (const HlImage *found, const HlImage *expected, HlPosition at, int channel)
{
  if (are_bytes (found, expected))
    return get_error (hl_image_pixel (found, at.x, at.y), hl_image_pixel (expected, at.x, at.y),
                      channel);
  return (int) (fabs (read_level (found, at, channel) - read_level (expected, at, channel)) + 0.5);
}

static inline int
read_largest_error (const HlImage *found,
                    const HlImage *expected,
                    HlPosition at,
                    HlTolerance tolerance)
{
  int error = 0;

  if (are_bytes (found, expected))
    return get_largest_error (hl_image_pixel (found, at.x, at.y),
                              hl_image_pixel (expected, at.x, at.y), tolerance);
  for (int c = 0; c < (tolerance.ignores_alpha ? 3 : 4); c++)
    error = MAX (error, read_error (found, expected, at, c));
  return error;
}

int
hl_difference_at (const HlImage *found,
                  const HlImage *expected,
                  HlPosition at,
                  HlTolerance tolerance)
{
  return read_largest_error (found, expected, at, tolerance);
}

static gboolean
is_same_row (const HlImage *found, const HlImage *expected, int y)
{
  return found->type == expected->type
         && memcmp (hl_image_address (found, 0, y), hl_image_address (expected, 0, y),
                    hl_pixel_type_get_size (found->type) * (gsize) found->width)
                == 0;
}

static void
thin_out (GArray *positions)
{
  for (guint i = 0; i < positions->len / THINNING; i++)
    g_array_index (positions, HlPosition, i) = g_array_index (positions, HlPosition, THINNING * i);
  g_array_set_size (positions, positions->len / THINNING);
}

void
hl_difference_init (HlDifference *self,
                    const HlImage *found,
                    const HlImage *expected,
                    HlTolerance tolerance)
{
  gsize interval = 1;
  gsize next = 0;

  *self = (HlDifference){ .positions = g_array_new (FALSE, FALSE, sizeof (HlPosition)) };
  for (int y = 0; y < found->height; y++)
    {
      if (is_same_row (found, expected, y))
        continue;
      for (int x = 0; x < found->width; x++)
        {
          int error = read_largest_error (found, expected, (HlPosition){ x, y }, tolerance);

          self->max_error = MAX (self->max_error, error);
          if (error <= tolerance.levels || self->n_differing++ < next)
            continue;
          if (self->positions->len == MAX_POSITIONS)
            {
              thin_out (self->positions);
              interval *= THINNING;
            }
          g_array_append_vals (self->positions, &(HlPosition){ x, y }, 1);
          next += interval;
        }
    }
  if (self->n_differing == 0)
    return;

  self->first = g_array_index (self->positions, HlPosition, 0);
  for (int c = 0; c < 4; c++)
    {
      HlPosition at = self->first;
      gboolean hidden = c == 3 && tolerance.ignores_alpha;

      self->first_found[c] = hidden ? 255 : (int) lround (read_level (found, at, c));
      self->first_expected[c] = hidden ? 255 : (int) lround (read_level (expected, at, c));
    }
}

void
hl_difference_clear (HlDifference *self)
{
  g_clear_pointer (&self->positions, g_array_unref);
  *self = (HlDifference){ 0 };
}

static char *
format_pixel (const int *levels, gboolean with_alpha)
{
  return with_alpha
             ? g_strdup_printf ("(%d, %d, %d, %d)", levels[0], levels[1], levels[2], levels[3])
             : g_strdup_printf ("(%d, %d, %d)", levels[0], levels[1], levels[2]);
}

char *
hl_difference_describe (const HlDifference *self)
{
  gboolean with_alpha = self->first_found[3] != self->first_expected[3];
  g_autofree char *found = format_pixel (self->first_found, with_alpha);
  g_autofree char *expected = format_pixel (self->first_expected, with_alpha);

  if (self->n_differing == 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%'lu pixel differs, by %d levels. At x = %d, y = %d it is %s and should be %s.",
                   "%'lu pixels differ, by up to %d levels. The first, at x = %d, y = %d, is %s "
                   "and should be %s.",
                   self->n_differing),
      (gulong) self->n_differing, self->max_error, self->first.x, self->first.y, found, expected);
}

int
hl_difference_get_scale (const HlDifference *self)
{
  /* Mere rounding stays dim. */
  return 255 / CLAMP (self->max_error, self->n_differing > 0 ? 1 : 8, 255);
}

HlImage *
hl_difference_draw (const HlDifference *self,
                    const HlImage *found,
                    const HlImage *expected,
                    HlTolerance tolerance,
                    GError **error)
{
  HlImage *image = hl_image_new (found->width, found->height, error);
  int scale = hl_difference_get_scale (self);

  if (image == NULL)
    return NULL;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        const HlPosition at = { x, y };
        const int alpha = tolerance.ignores_alpha ? 0 : read_error (found, expected, at, 3);
        guint8 *pixel = hl_image_pixel (image, x, y);

        for (int c = 0; c < 3; c++)
          {
            const int level = read_error (found, expected, at, c);

            pixel[c] = (guint8) (scale * CLAMP (level, alpha, 255));
          }
        pixel[3] = 255;
      }
  image->opaque = TRUE;
  return image;
}
