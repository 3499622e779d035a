/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-orientation.h"

#include "io/codec/hl-bands.h"

/* Working in squares keeps both the rows and the columns in the cache. */
#define TILE 32

/* How to walk the stored pixels so as to meet them in upright order. */
typedef struct
{
  const guint8 *origin;
  gssize right, down; /* in bytes */
  HlImage *upright;
} Walk;

static inline void
turn_pixels (const HlBand *band, Walk walk, gsize size)
{
  int width = walk.upright->width;

  for (int left = 0; left < width; left += TILE)
    for (int y = band->y; y < band->y + band->rows; y++)
      {
        guint8 *to = hl_image_address (walk.upright, left, y);

        for (int x = left; x < MIN (left + TILE, width); x++, to += size)
          memcpy (to, walk.origin + y * walk.down + x * walk.right, size);
      }
}

/* A constant size makes each copy a single move. */
static gboolean
turn_band (const HlBand *band, gpointer data, GError **error)
{
  const Walk *walk = data;

  if (walk->upright->type == HL_PIXELS_BYTES)
    turn_pixels (band, *walk, hl_pixel_type_get_size (HL_PIXELS_BYTES));
  else
    turn_pixels (band, *walk, hl_pixel_type_get_size (HL_PIXELS_FLOATS));
  return TRUE;
}

gboolean
hl_orientation_apply (HlDecoding *decoding, GError **error)
{
  int orientation = decoding->facts.orientation;
  gboolean transposed = orientation >= 5;
  gboolean from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  gboolean from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  int width = decoding->image->width, height = decoding->image->height;
  gssize size = (gssize) hl_pixel_type_get_size (decoding->image->type);
  gssize across = from_right ? -size : size, along = (from_bottom ? -size : size) * width;
  Walk walk = {
    .origin = hl_image_address (decoding->image, from_right ? width - 1 : 0,
                                from_bottom ? height - 1 : 0),
    .right = transposed ? along : across,
    .down = transposed ? across : along,
  };

  if (orientation < 2 || orientation > 8)
    return TRUE;
  walk.upright =
      hl_image_new_of_type (transposed ? (HlSize){ height, width } : (HlSize){ width, height },
                            decoding->image->type, error);
  if (walk.upright == NULL)
    return FALSE;

  hl_bands_run (&(HlBands){ .height = walk.upright->height,
                            .band_height = 2 * TILE,
                            .make = turn_band,
                            .data = &walk },
                NULL);
  walk.upright->opaque = decoding->image->opaque;
  hl_image_unref (decoding->image);
  decoding->image = walk.upright;
  decoding->metadata->axes_swapped = transposed;
  return TRUE;
}
