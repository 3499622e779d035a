/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-image.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

#define HUGE_PAGE_BYTES ((gsize) 2 << 20)

typedef struct
{
  HlImage image;
  gatomicrefcount references;
  void *block;            /* the allocation that the pixels lie in */
  gsize mapped;           /* its length if it is a mapping, else 0 */
  GDestroyNotify release; /* frees a block that is not a mapping */
} Storage;

gboolean
hl_image_check_size (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1)
    return hl_fail (error, HL_ERROR_DAMAGED, _ ("An image of %.0f × %.0f pixels is empty"),
                    (double) width, (double) height);
  if (width > HL_MAX_SIDE || height > HL_MAX_SIDE || width * height > HL_MAX_PIXELS)
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("An image of %.0f × %.0f pixels is too large: the limit is %d pixels a side "
                       "and %d megapixels"),
                    (double) width, (double) height, HL_MAX_SIDE, HL_MAX_PIXELS / 1000000);
  return TRUE;
}

/* Large images get huge pages, which spare most page faults and TLB misses, and go back to the
 * system as soon as they are freed. */
static guint8 *
allocate (Storage *storage, gsize bytes)
{
  gsize alignment = bytes < HUGE_PAGE_BYTES ? HL_PAGE_BYTES : HUGE_PAGE_BYTES;

  if (alignment == HL_PAGE_BYTES)
    storage->block = g_try_malloc0 (bytes + alignment);
  else
    {
      storage->mapped = bytes + alignment;
      storage->block =
          mmap (NULL, storage->mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (storage->block == MAP_FAILED)
        return NULL;
      /* Only advice: without it the image is slower, not wrong. */
      (void) madvise (storage->block, storage->mapped, MADV_HUGEPAGE);
    }
  if (storage->block == NULL)
    return NULL;
  return (guint8 *) storage->block + (-(guintptr) storage->block & (alignment - 1));
}

HlImage *
hl_image_new_of_type (HlSize size, HlPixelType type, GError **error)
{
  g_autofree Storage *storage = NULL;

  if (!hl_image_check_size (size.width, size.height, error))
    return NULL;

  storage = g_new0 (Storage, 1);
  storage->image =
      (HlImage){ size.width, size.height, .type = type, .space = &hl_colour_space_srgb };
  storage->release = g_free;
  storage->image.pixels = allocate (storage, hl_image_get_byte_count (&storage->image));
  if (storage->image.pixels == NULL)
    {
      hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
               _ ("There is not enough memory for an image of %d × %d pixels"), size.width,
               size.height);
      return NULL;
    }
  g_atomic_ref_count_init (&storage->references);
  return (HlImage *) g_steal_pointer (&storage);
}

HlImage *
hl_image_new (int width, int height, GError **error)
{
  return hl_image_new_of_type ((HlSize){ width, height }, HL_PIXELS_BYTES, error);
}

HlImage *
hl_image_new_for_pixels (HlSize size,
                         HlPixelType type,
                         guint8 *pixels,
                         GDestroyNotify release,
                         gpointer data)
{
  Storage *storage = g_new0 (Storage, 1);

  storage->image =
      (HlImage){ size.width, size.height, pixels, .type = type, .space = &hl_colour_space_srgb };
  storage->block = data;
  storage->release = release;
  g_atomic_ref_count_init (&storage->references);
  return &storage->image;
}

HlImage *
hl_image_ref (HlImage *self)
{
  g_atomic_ref_count_inc (&((Storage *) self)->references);
  return self;
}

void
hl_image_unref (HlImage *self)
{
  Storage *storage = (Storage *) self;

  if (!g_atomic_ref_count_dec (&storage->references))
    return;
  if (storage->mapped > 0)
    munmap (storage->block, storage->mapped);
  else
    storage->release (storage->block);
  g_free (storage);
}

gboolean
hl_image_is_shared (const HlImage *self)
{
  return !g_atomic_ref_count_compare (&((Storage *) self)->references, 1);
}

static HlImage *
new_like (const HlImage *self, HlSize size, HlPixelType type, GError **error)
{
  HlImage *image = hl_image_new_of_type (size, type, error);

  if (image != NULL)
    {
      image->opaque = self->opaque;
      image->space = self->space;
    }
  return image;
}

HlImage *
hl_image_crop (const HlImage *self, HlRect rect, GError **error)
{
  HlImage *part = new_like (self, hl_rect_size (rect), self->type, error);

  for (int y = 0; part != NULL && y < rect.height; y++)
    memcpy (hl_image_address (part, 0, y), hl_image_address (self, rect.x, rect.y + y),
            hl_pixel_type_get_size (self->type) * (gsize) rect.width);
  return part;
}

void
hl_image_convert_into (const HlImage *self, HlImage *to)
{
  for (int y = 0; y < self->height; y++)
    if (to->type == HL_PIXELS_BYTES)
      hl_image_read_bytes (self, 0, y, self->width, hl_image_pixel (to, 0, y));
    else
      hl_image_read_floats (self, 0, y, self->width, hl_image_float_pixel (to, 0, y));
}

HlImage *
hl_image_convert (HlImage *self, HlPixelType type, GError **error)
{
  HlImage *copy;

  if (self->type == type)
    return hl_image_ref (self);
  copy = new_like (self, hl_image_get_size (self), type, error);
  if (copy != NULL)
    hl_image_convert_into (self, copy);
  return copy;
}

static void
round_to_bytes (const float *from, int count, guint8 *to)
{
  for (int i = 0; i < 4 * count; i++)
    to[i] = (guint8) (255 * CLAMP (from[i], 0, 1) + 0.5f);
}

void
hl_image_read_floats (const HlImage *self, int x, int y, int count, float *to)
{
  const guint8 *from = hl_image_address (self, x, y);

  if (self->type == HL_PIXELS_FLOATS)
    memcpy (to, from, hl_pixel_type_get_size (self->type) * (gsize) count);
  else
    for (int i = 0; i < 4 * count; i++)
      to[i] = (float) from[i] / 255;
}

void
hl_image_read_bytes (const HlImage *self, int x, int y, int count, guint8 *to)
{
  if (self->type == HL_PIXELS_BYTES)
    memcpy (to, hl_image_pixel (self, x, y), 4 * (gsize) count);
  else
    round_to_bytes (hl_image_float_pixel (self, x, y), count, to);
}

void
hl_image_write_floats (HlImage *self, int x, int y, int count, const float *from)
{
  if (self->type == HL_PIXELS_BYTES)
    round_to_bytes (from, count, hl_image_pixel (self, x, y));
  else
    memcpy (hl_image_address (self, x, y), from,
            hl_pixel_type_get_size (self->type) * (gsize) count);
}

static gboolean
is_row_opaque (const HlImage *self, int y)
{
  const guint8 *bytes = hl_image_address (self, 0, y);
  const float *floats = (const float *) bytes;
  guint8 alpha = 255;

  if (self->type == HL_PIXELS_FLOATS)
    for (int x = 0; x < self->width; x++)
      alpha &= floats[4 * x + 3] < 1 ? 0 : 255;
  else
    for (int x = 0; x < self->width; x++)
      alpha &= bytes[4 * x + 3];
  return alpha == 255;
}

gboolean
hl_image_scan_opaque (const HlImage *self)
{
  for (int y = 0; y < self->height; y++)
    if (!is_row_opaque (self, y))
      return FALSE;
  return TRUE;
}
