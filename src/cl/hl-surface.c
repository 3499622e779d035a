/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-recording-private.h"
#include "cl/hl-run-private.h"
#include "cl/hl-surface-private.h"
#include "cl/hl-transfer.h"
#include "core/hl-stats.h"

/* Each of `host`, `buffer` and `image` is either NULL or holds the pixels. */
struct _HlSurface
{
  HlDevice *device;
  HlSize size;
  HlPixelType type;
  gboolean opaque;
  const HlColourSpace *space;
  HlImage *host;
  HlBlock *buffer, *image;
};

HlSurface *
hl_surface_new (HlDevice *device, HlSize size, HlPixelType type)
{
  HlSurface *self = g_rc_box_new0 (HlSurface);

  *self =
      (HlSurface){ .device = device, .size = size, .type = type, .space = &hl_colour_space_srgb };
  return self;
}

HlSurface *
hl_surface_new_for_image (HlDevice *device, HlImage *image)
{
  HlSurface *self = hl_surface_new (device, hl_image_get_size (image), image->type);

  self->host = hl_image_ref (image);
  self->opaque = image->opaque;
  self->space = image->space;
  return self;
}

HlSurface *
hl_surface_new_like (const HlSurface *model, HlSize size, HlPixelType type)
{
  HlSurface *self = hl_surface_new (model->device, size, type);

  self->opaque = model->opaque;
  self->space = model->space;
  return self;
}

HlSurface *
hl_surface_ref (HlSurface *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_surface (gpointer data)
{
  HlSurface *self = data;

  g_clear_pointer (&self->host, hl_image_unref);
  g_clear_pointer (&self->buffer, hl_block_give_back);
  g_clear_pointer (&self->image, hl_block_give_back);
}

void
hl_surface_unref (HlSurface *self)
{
  g_rc_box_release_full (self, clear_surface);
}

HlSize
hl_surface_get_size (const HlSurface *self)
{
  return self->size;
}

HlPixelType
hl_surface_get_pixel_type (const HlSurface *self)
{
  return self->type;
}

gsize
hl_surface_get_byte_count (const HlSurface *self)
{
  const HlImage *in_place = self->buffer != NULL ? self->buffer->host : NULL;
  int copies = (self->buffer != NULL) + (self->image != NULL)
               + (self->host != NULL && self->host != in_place);

  return (gsize) copies * hl_size_area (self->size) * hl_pixel_type_get_size (self->type);
}

gboolean
hl_surface_is_in_buffer (const HlSurface *self)
{
  return self->buffer != NULL;
}

gboolean
hl_surface_is_opaque (const HlSurface *self)
{
  return self->opaque;
}

void
hl_surface_set_opaque (HlSurface *self, gboolean opaque)
{
  self->opaque = opaque;
}

const HlColourSpace *
hl_surface_get_space (const HlSurface *self)
{
  return self->space;
}

/* Takes @host (nullable) as the pixels in host memory. */
static HlImage *
adopt (HlSurface *self, HlImage *host)
{
  self->host = host;
  if (host != NULL)
    {
      host->opaque = self->opaque;
      host->space = self->space;
    }
  return host;
}

static HlBlock **
get_slot (HlSurface *self, HlStorage storage)
{
  return storage == HL_STORAGE_IMAGES ? &self->image : &self->buffer;
}

static HlBlock *
get_any_block (const HlSurface *self)
{
  return self->buffer != NULL ? self->buffer : self->image;
}

static HlShape
get_shape (const HlSurface *self, HlStorage storage)
{
  HlBlockKind buffer =
      self->device->info.type == HL_DEVICE_CPU ? HL_BLOCK_IN_PLACE : HL_BLOCK_BUFFER;

  return (HlShape){ storage == HL_STORAGE_IMAGES ? HL_BLOCK_IMAGE : buffer, self->size,
                    hl_pixel_type_get_size (self->type) };
}

HlImage *
hl_surface_read (HlSurface *self, HlRun *run, GError **error)
{
  double started;

  hl_record_look (run, self);
  if (self->host != NULL)
    return self->host;
  /* Waiting for the kernels is no part of the transfer. */
  if (!HL_OPENCL (error, clFinish, self->device->queue))
    return NULL;
  hl_record_transfer (run, HL_CALL_READ_BACK, self);
  started = hl_now_ms ();
  if (adopt (self, hl_transfer_read_back (self->device, get_any_block (self), error)) == NULL)
    return NULL;
  hl_run_add_transfers (run, 0, hl_now_ms () - started);
  return self->host;
}

HlImage *
hl_surface_write (HlSurface *self, GError **error)
{
  clear_surface (self);
  return adopt (self, hl_image_new_of_type (self->size, self->type, error));
}

static HlBlock *
make_block (HlSurface *self, HlStorage storage, GError **error)
{
  HlShape shape = get_shape (self, storage);
  HlBlock *other = get_any_block (self);
  g_autoptr (HlBlock) block = NULL;

  if (shape.kind == HL_BLOCK_IN_PLACE && self->host != NULL)
    return hl_pool_wrap (self->device->pool, self->host, error);
  block = hl_pool_take (self->device->pool, shape, error);
  if (block == NULL
      || !(other != NULL ? hl_transfer_copy (self->device, other, 0, 0, block, error)
                         : hl_transfer_upload (self->device, self->host, block, error)))
    return NULL;
  return g_steal_pointer (&block);
}

gboolean
hl_surface_place (HlSurface *self, HlRun *run, HlStorage storage, GError **error)
{
  HlBlock **slot = get_slot (self, storage);
  gboolean uploads = get_any_block (self) == NULL;
  double started = hl_now_ms ();

  if (storage == HL_STORAGE_HOST)
    return hl_surface_read (self, run, error) != NULL;
  if (uploads)
    hl_record_transfer (run, HL_CALL_UPLOAD, self);
  if (*slot == NULL)
    *slot = make_block (self, storage, error);
  if (uploads)
    hl_run_add_transfers (run, hl_now_ms () - started, 0);
  return *slot != NULL;
}

cl_mem
hl_surface_get_for_reading (HlSurface *self, HlRun *run, HlStorage storage, GError **error)
{
  return hl_surface_place (self, run, storage, error) ? (*get_slot (self, storage))->memory : NULL;
}

cl_mem
hl_surface_get_for_writing (HlSurface *self, HlStorage storage, GError **error)
{
  HlBlock **slot = get_slot (self, storage);

  clear_surface (self);
  *slot = hl_pool_take (self->device->pool, get_shape (self, storage), error);
  return *slot != NULL ? (*slot)->memory : NULL;
}

HlSurface *
hl_surface_crop (HlSurface *self, HlRun *run, HlRect rect, GError **error)
{
  HlStorage storage = self->buffer != NULL ? HL_STORAGE_BUFFERS : HL_STORAGE_IMAGES;
  g_autoptr (HlSurface) part = NULL;

  if (hl_size_equal (hl_rect_size (rect), self->size))
    return hl_surface_ref (self);

  part = hl_surface_new_like (self, hl_rect_size (rect), self->type);
  hl_record_crop (run, self, rect, part);
  if (get_any_block (self) == NULL)
    {
      part->host = hl_image_crop (self->host, rect, error);
      return part->host != NULL ? g_steal_pointer (&part) : NULL;
    }
  if (hl_surface_get_for_writing (part, storage, error) == NULL
      || !hl_transfer_copy (self->device, get_any_block (self), rect.x, rect.y,
                            get_any_block (part), error))
    return NULL;
  return g_steal_pointer (&part);
}

gboolean
hl_surface_paste (HlSurface *self,
                  HlRun *run,
                  HlStorage storage,
                  HlSurface *part,
                  int x,
                  int y,
                  GError **error)
{
  self->opaque &= part->opaque;
  return (*get_slot (self, storage) != NULL
          || hl_surface_get_for_writing (self, storage, error) != NULL)
         && hl_surface_place (part, run, storage, error)
         && hl_transfer_copy (self->device, *get_slot (part, storage), x, y,
                              *get_slot (self, storage), error);
}
