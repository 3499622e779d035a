/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-difference.h"

#include <glib/gi18n-lib.h>

/* A full sample is thinned by an odd factor, so that it does not fall into step with tiles. */
#define THINNING 3
#define MAX_POSITIONS (THINNING * 16384)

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

int
hl_difference_at (const HlImage *found,
                  const HlImage *expected,
                  HlPosition at,
                  HlTolerance tolerance)
{
  return get_largest_error (hl_image_pixel (found, at.x, at.y),
                            hl_image_pixel (expected, at.x, at.y), tolerance);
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
      const guint8 *a = hl_image_pixel (found, 0, y);
      const guint8 *b = hl_image_pixel (expected, 0, y);

      if (memcmp (a, b, 4 * (gsize) found->width) == 0)
        continue;
      for (int x = 0; x < found->width; x++, a += 4, b += 4)
        {
          int error = get_largest_error (a, b, tolerance);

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

      self->first_found[c] = hidden ? 255 : get_level (hl_image_pixel (found, at.x, at.y), c);
      self->first_expected[c] = hidden ? 255 : get_level (hl_image_pixel (expected, at.x, at.y), c);
    }
}

void
hl_difference_clear (HlDifference *self)
{
  g_clear_pointer (&self->positions, g_array_unref);
  *self = (HlDifference){ 0 };
}

static char *
format_pixel (const guint8 *levels, gboolean with_alpha)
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
  return 255 / MAX (self->max_error, self->n_differing > 0 ? 1 : 8);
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
  for (gsize i = 0; i < hl_image_get_byte_count (image); i += 4)
    {
      const guint8 *a = found->pixels + i;
      const guint8 *b = expected->pixels + i;
      int alpha = tolerance.ignores_alpha ? 0 : get_error (a, b, 3);

      for (int c = 0; c < 3; c++)
        image->pixels[i + c] = (guint8) (scale * MAX (get_error (a, b, c), alpha));
      image->pixels[i + 3] = 255;
    }
  image->opaque = TRUE;
  return image;
}
