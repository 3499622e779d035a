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
hl_image_new (int width, int height, GError **error)
{
  g_autofree Storage *storage = NULL;

  if (!hl_image_check_size (width, height, error))
    return NULL;

  storage = g_new0 (Storage, 1);
  storage->image = (HlImage){ .width = width, .height = height };
  storage->release = g_free;
  storage->image.pixels = allocate (storage, hl_image_get_byte_count (&storage->image));
  if (storage->image.pixels == NULL)
    {
      hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
               _ ("There is not enough memory for an image of %d × %d pixels"), width, height);
      return NULL;
    }
  g_atomic_ref_count_init (&storage->references);
  return (HlImage *) g_steal_pointer (&storage);
}

HlImage *
hl_image_new_for_pixels (HlSize size, guint8 *pixels, GDestroyNotify release, gpointer data)
{
  Storage *storage = g_new0 (Storage, 1);

  storage->image = (HlImage){ .width = size.width, .height = size.height, .pixels = pixels };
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

HlImage *
hl_image_crop (const HlImage *self, HlRect rect, GError **error)
{
  HlImage *part = hl_image_new (rect.width, rect.height, error);

  if (part == NULL)
    return NULL;
  part->opaque = self->opaque;
  for (int y = 0; y < rect.height; y++)
    memcpy (hl_image_pixel (part, 0, y), hl_image_pixel (self, rect.x, rect.y + y),
            4 * (gsize) rect.width);
  return part;
}

gboolean
hl_image_scan_opaque (const HlImage *self)
{
  for (int y = 0; y < self->height; y++)
    {
      const guint8 *row = hl_image_pixel (self, 0, y);
      guint8 alpha = 255;

      for (int x = 0; x < self->width; x++)
        alpha &= row[4 * x + 3];
      if (alpha != 255)
        return FALSE;
    }
  return TRUE;
}
