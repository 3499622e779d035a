/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-transfer.h"

#include "cl/hl-device-private.h"
#include "cl/hl-recording-private.h"

/* Pinning memory costs more than one copy through it, so large pictures go through a small band,
 * and only what is read back again and again, such as a view, gets pinned memory of its own. */
#define BAND_BYTES (16 << 20)
#define MAX_PINNED_BYTES (36 << 20)

/* The least that is worth a thread. It is more than the widest row. */
#define LANE_BYTES (2 << 20)
#define MAX_LANES 4
G_STATIC_ASSERT (LANE_BYTES >= HL_MAX_SIDE * 4 * sizeof (float));

typedef enum
{
  TO_DEVICE,
  TO_HOST,
} Direction;

static gboolean
move_rows (HlDevice *device,
           Direction direction,
           HlBlock *block,
           int top,
           int rows,
           guint8 *pixels,
           GError **error)
{
  const size_t origin[3] = { 0, (size_t) top, 0 };
  const size_t region[3] = { (size_t) block->shape.size.width, (size_t) rows, 1 };
  const size_t pitch = block->shape.unit_bytes * region[0];
  cl_event *event = hl_record_command (device);

  if (block->shape.kind == HL_BLOCK_IMAGE)
    return direction == TO_DEVICE
               ? HL_OPENCL (error, clEnqueueWriteImage, device->queue, block->memory, CL_TRUE,
                            origin, region, pitch, 0, pixels, 0, NULL, event)
               : HL_OPENCL (error, clEnqueueReadImage, device->queue, block->memory, CL_TRUE,
                            origin, region, pitch, 0, pixels, 0, NULL, event);
  return direction == TO_DEVICE
             ? HL_OPENCL (error, clEnqueueWriteBuffer, device->queue, block->memory, CL_TRUE,
                          pitch * origin[1], pitch * region[1], pixels, 0, NULL, event)
             : HL_OPENCL (error, clEnqueueReadBuffer, device->queue, block->memory, CL_TRUE,
                          pitch * origin[1], pitch * region[1], pixels, 0, NULL, event);
}

/* A part of the pinned band, and the thread that moves every so many slices of rows through it. */
typedef struct
{
  HlDevice *device;
  Direction direction;
  HlBlock *block;
  const HlImage *image;
  guint8 *pinned;
  int top, rows, stride;
  GError *error;
} Lane;

static gpointer
run_lane (gpointer data)
{
  Lane *self = data;
  const HlImage *image = self->image;

  for (int top = self->top; top < image->height; top += self->stride)
    {
      const int rows = MIN (self->rows, image->height - top);
      const gsize bytes = self->block->shape.unit_bytes * (gsize) image->width * (gsize) rows;

      if (self->direction == TO_DEVICE)
        memcpy (self->pinned, hl_image_address (image, 0, top), bytes);
      if (!move_rows (self->device, self->direction, self->block, top, rows, self->pinned,
                      &self->error))
        break;
      if (self->direction == TO_HOST)
        memcpy (hl_image_address (image, 0, top), self->pinned, bytes);
    }
  return NULL;
}

/* One core copies several times slower than the bus, so several fill the band while it is sent. A
 * recording keeps its calls in order, and gets one lane. */
static gboolean
move_image (HlDevice *device,
            Direction direction,
            HlBlock *block,
            const HlImage *image,
            GError **error)
{
  const gsize unit = block->shape.unit_bytes;
  const int band_rows = MIN (image->height, BAND_BYTES / ((int) unit * image->width));
  const int most = device->recording != NULL ? 1 : MIN ((int) g_get_num_processors (), MAX_LANES);
  const int count = CLAMP ((int) (hl_image_get_byte_count (image) / LANE_BYTES), 1, most);
  const int rows = band_rows / count;
  g_autoptr (HlBlock) band = NULL;
  GThread *threads[MAX_LANES];
  Lane lanes[MAX_LANES];
  gboolean ok = TRUE;

  if (device->info.shares_memory)
    return move_rows (device, direction, block, 0, image->height, image->pixels, error);
  band = hl_pool_take (device->pool,
                       (HlShape){ HL_BLOCK_PINNED, { image->width, band_rows }, unit }, error);
  if (band == NULL)
    return FALSE;

  for (int i = 0; i < count; i++)
    {
      lanes[i] = (Lane){
        device,   direction, block,       image, hl_image_address (band->host, 0, i * rows),
        i * rows, rows,      count * rows
      };
      threads[i] =
          i + 1 < count ? g_thread_new ("transfer", run_lane, &lanes[i]) : run_lane (&lanes[i]);
    }
  for (int i = 0; i < count; i++)
    {
      g_clear_pointer (&threads[i], g_thread_join);
      if (ok && lanes[i].error != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&lanes[i].error));
          ok = FALSE;
        }
      g_clear_error (&lanes[i].error);
    }
  return ok;
}

gboolean
hl_transfer_upload (HlDevice *device, const HlImage *from, HlBlock *to, GError **error)
{
  /* A blocking write may return once the driver has a copy. */
  return move_image (device, TO_DEVICE, to, from, error)
         && HL_OPENCL (error, clFinish, device->queue);
}

/* Only mapping promises that the host's pointer shows what a kernel wrote; on a CPU it is free. */
static HlImage *
read_in_place (HlDevice *device, HlBlock *block, GError **error)
{
  cl_int status;
  void *pixels = clEnqueueMapBuffer (device->queue, block->memory, CL_TRUE, CL_MAP_READ, 0,
                                     hl_image_get_byte_count (block->host), 0, NULL, NULL, &status);

  if (!hl_opencl_check (status, "clEnqueueMapBuffer", error)
      || !HL_OPENCL (error, clEnqueueUnmapMemObject, device->queue, block->memory, pixels, 0, NULL,
                     NULL))
    return NULL;
  return hl_image_ref (block->host);
}

HlImage *
hl_transfer_read_back (HlDevice *device, HlBlock *from, GError **error)
{
  const HlSize size = from->shape.size;
  const gsize unit = from->shape.unit_bytes;
  g_autoptr (HlBlock) pinned = NULL;
  g_autoptr (HlImage) image = NULL;

  if (from->shape.kind == HL_BLOCK_IN_PLACE)
    return read_in_place (device, from, error);

  if (device->info.shares_memory || unit * hl_size_area (size) > MAX_PINNED_BYTES)
    {
      image = hl_image_new_of_type (size, hl_shape_get_pixel_type (from->shape), error);
      if (image == NULL || !move_image (device, TO_HOST, from, image, error))
        return NULL;
      return g_steal_pointer (&image);
    }

  pinned = hl_pool_take (device->pool, (HlShape){ HL_BLOCK_PINNED, size, unit }, error);
  if (pinned == NULL
      || !move_rows (device, TO_HOST, from, 0, size.height, pinned->host->pixels, error))
    return NULL;
  return hl_image_ref (pinned->host);
}

gboolean
hl_transfer_copy (HlDevice *device, HlBlock *from, int x, int y, HlBlock *to, GError **error)
{
  const gboolean from_image = from->shape.kind == HL_BLOCK_IMAGE;
  const gboolean to_image = to->shape.kind == HL_BLOCK_IMAGE;
  const size_t unit = from_image || to_image ? 1 : to->shape.unit_bytes;
  const gboolean cuts = hl_size_fits (to->shape.size, from->shape.size);
  const HlSize size = cuts ? to->shape.size : from->shape.size;
  const size_t zero[3] = { 0, 0, 0 };
  const size_t origin[3] = { unit * (size_t) x, (size_t) y, 0 };
  const size_t region[3] = { unit * (size_t) size.width, (size_t) size.height, 1 };
  const size_t *from_origin = cuts ? origin : zero, *to_origin = cuts ? zero : origin;

  if (from_image && to_image)
    return HL_OPENCL (error, clEnqueueCopyImage, device->queue, from->memory, to->memory,
                      from_origin, to_origin, region, 0, NULL, hl_record_command (device));
  if (from_image)
    return HL_OPENCL (error, clEnqueueCopyImageToBuffer, device->queue, from->memory, to->memory,
                      zero, region, 0, 0, NULL, NULL);
  if (to_image)
    return HL_OPENCL (error, clEnqueueCopyBufferToImage, device->queue, from->memory, to->memory, 0,
                      zero, region, 0, NULL, NULL);
  return HL_OPENCL (error, clEnqueueCopyBufferRect, device->queue, from->memory, to->memory,
                    from_origin, to_origin, region, unit * (size_t) from->shape.size.width, 0,
                    unit * (size_t) to->shape.size.width, 0, 0, NULL, NULL);
}

gboolean
hl_transfer_clear (HlDevice *device,
                   cl_mem memory,
                   gboolean is_image,
                   HlSize size,
                   HlPixelType type,
                   GError **error)
{
  static const cl_float nothing[4] = { 0 };
  const size_t origin[3] = { 0, 0, 0 };
  const size_t region[3] = { (size_t) size.width, (size_t) size.height, 1 };

  if (is_image)
    return HL_OPENCL (error, clEnqueueFillImage, device->queue, memory, nothing, origin, region, 0,
                      NULL, hl_record_command (device));
  return HL_OPENCL (error, clEnqueueFillBuffer, device->queue, memory, nothing, 4, 0,
                    hl_pixel_type_get_size (type) * hl_size_area (size), 0, NULL, NULL);
}
