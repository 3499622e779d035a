/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-verdict.h"

#include <glib/gi18n-lib.h>

HlVerdict *
hl_verdict_new (const HlSubmittedFile *file)
{
  HlVerdict *self = g_atomic_rc_box_new0 (HlVerdict);

  self->task = file->task;
  self->path = g_strdup (file->path);
  self->name = g_strdup (file->name);
  self->threshold = NAN;
  return self;
}

static void
clear (gpointer data)
{
  HlVerdict *self = data;

  g_clear_pointer (&self->found, hl_image_unref);
  g_clear_pointer (&self->expected, hl_image_unref);
  hl_difference_clear (&self->difference);
  g_free (self->diagnosis);
  g_free (self->name);
  g_free (self->path);
}

HlVerdict *
hl_verdict_ref (HlVerdict *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hl_verdict_unref (HlVerdict *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
hl_verdict_is_measured (const HlVerdict *self)
{
  return self->difference.positions != NULL;
}

const char *
hl_verdict_get_title (const HlVerdict *self)
{
  return self->ok ? C_ ("verdict", "Right") : C_ ("verdict", "Wrong");
}

/* Each block of @factor × @factor pixels becomes its mean on black, or its brightest levels. */
static HlImage *
reduce (const HlImage *image, int factor, gboolean brightest)
{
  HlImage *small = hl_image_new (hl_count_parts (image->width, factor),
                                 hl_count_parts (image->height, factor), NULL);

  if (small == NULL)
    return NULL;
  for (int y = 0; y < small->height; y++)
    for (int x = 0; x < small->width; x++)
      {
        HlRect block = hl_rect_clamp ((HlRect){ x * factor, y * factor, factor, factor },
                                      hl_image_get_size (image));
        float share = 1.0F / (float) (block.width * block.height);
        guint8 *pixel = hl_image_pixel (small, x, y);
        HlLevels result = { 0 };

        for (int j = block.y; j < block.y + block.height; j++)
          for (int i = block.x; i < block.x + block.width; i++)
            {
              HlLevels levels = hl_levels_at (image, i, j);

              for (int c = 0; c < 3; c++)
                result[c] = brightest ? MAX (result[c], levels[c]) : result[c] + share * levels[c];
            }
        for (int c = 0; c < 3; c++)
          pixel[c] = (guint8) lrintf (result[c]);
        pixel[3] = 255;
      }
  small->opaque = TRUE;
  return small;
}

HlImage *
hl_verdict_get_exhibit (const HlVerdict *self, HlExhibit exhibit, int max_side)
{
  g_autoptr (HlImage) image = NULL;
  int factor;

  if (exhibit == HL_EXHIBIT_EXPECTED)
    image = hl_image_ref (self->expected);
  else if (exhibit == HL_EXHIBIT_FOUND && self->found != NULL)
    image = hl_image_ref (self->found);
  else if (exhibit == HL_EXHIBIT_DIFFERENCE && hl_verdict_is_measured (self))
    image =
        hl_difference_draw (&self->difference, self->found, self->expected, self->tolerance, NULL);
  if (image == NULL || max_side == 0)
    return g_steal_pointer (&image);

  factor = hl_count_parts (MAX (image->width, image->height), max_side);
  if (factor == 1 && image->opaque)
    return g_steal_pointer (&image);
  return reduce (image, factor, exhibit == HL_EXHIBIT_DIFFERENCE);
}

char *
hl_verdict_get_caption (const HlVerdict *self, HlExhibit exhibit)
{
  int scale = hl_difference_get_scale (&self->difference);

  if (exhibit != HL_EXHIBIT_DIFFERENCE)
    return g_strdup (exhibit == HL_EXHIBIT_EXPECTED ? _ ("Expected") : _ ("Yours"));
  return scale > 1 ? g_strdup_printf (_ ("Difference × %d"), scale) : g_strdup (_ ("Difference"));
}
