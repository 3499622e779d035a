/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"

#include <glib/gi18n-lib.h>

#define MAX_IDLE_BLOCKS 48
#define MAX_IDLE_TAKES 256
#define HOST_SLACK ((guint64) 48 << 20)

struct _HlPool
{
  HlDevice *device;
  GQueue idle; /* the longest unused first */
  guint64 idle_bytes;
  guint64 takes;
};

/* Pinned memory may outlive its device, so it keeps the handles that releasing it takes. */
typedef struct
{
  cl_command_queue queue;
  cl_mem memory;
  void *pixels;
} Pin;

static gsize
count_bytes (HlShape shape)
{
  return hl_size_area (shape.size) * shape.unit_bytes;
}

static void
free_block (gpointer data)
{
  HlBlock *block = data;

  g_clear_pointer (&block->memory, hl_opencl_release_memory);
  if (block->shape.kind == HL_BLOCK_PINNED)
    g_clear_pointer (&block->host, hl_image_unref);
  g_free (block);
}

HlPool *
hl_pool_new (HlDevice *device)
{
  HlPool *self = g_new0 (HlPool, 1);

  self->device = device;
  return self;
}

void
hl_pool_empty (HlPool *self)
{
  g_queue_clear_full (&self->idle, free_block);
  self->idle_bytes = 0;
}

void
hl_pool_free (HlPool *self)
{
  hl_pool_empty (self);
  g_free (self);
}

static cl_mem
create_buffer (HlPool *self, cl_mem_flags flags, HlShape shape, void *pixels, GError **error)
{
  const HlDeviceInfo *info = &self->device->info;
  cl_int status;
  cl_mem memory;

  if (count_bytes (shape) > info->max_allocation)
    {
      g_autofree char *needed = g_format_size (count_bytes (shape));
      g_autofree char *limit = g_format_size (info->max_allocation);

      hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
               _ ("The image needs %s of memory in one piece, and “%s” has at most %s. Try another "
                  "device or the reference path"),
               needed, info->name, limit);
      return NULL;
    }
  memory = clCreateBuffer (self->device->context, flags, count_bytes (shape), pixels, &status);
  return hl_opencl_check (status, "clCreateBuffer", error) ? memory : NULL;
}

static cl_mem
create_image (HlPool *self, HlShape shape, GError **error)
{
  const HlDeviceInfo *info = &self->device->info;
  const cl_image_format format = { CL_RGBA, shape.unit_bytes == 4 ? CL_UNORM_INT8 : CL_FLOAT };
  const cl_image_desc description = {
    .image_type = CL_MEM_OBJECT_IMAGE2D,
    .image_width = (size_t) shape.size.width,
    .image_height = (size_t) shape.size.height,
  };
  cl_int status;
  cl_mem memory;

  if (!hl_size_fits (shape.size, info->max_image))
    {
      hl_fail (error, HL_ERROR_TOO_LARGE,
               _ ("An image of %d × %d pixels does not fit the largest image object of “%s”, which "
                  "is %d × %d. Built-in steps on the tuned path have no such limit"),
               shape.size.width, shape.size.height, info->name, info->max_image.width,
               info->max_image.height);
      return NULL;
    }
  memory = clCreateImage (self->device->context, CL_MEM_READ_WRITE, &format, &description, NULL,
                          &status);
  return hl_opencl_check (status, "clCreateImage", error) ? memory : NULL;
}

static void CL_CALLBACK
release_pixels (cl_mem memory, void *image)
{
  hl_image_unref (image);
}

/* A queued kernel may outlast the block, so the buffer is what keeps the pixels alive. */
static gboolean
create_in_place (HlPool *self, HlBlock *block, cl_mem_flags flags, HlImage *image, GError **error)
{
  block->memory =
      create_buffer (self, flags | CL_MEM_USE_HOST_PTR, block->shape, image->pixels, error);
  if (block->memory == NULL
      || !HL_OPENCL (error, clSetMemObjectDestructorCallback, block->memory, release_pixels, image))
    return FALSE;
  block->host = hl_image_ref (image);
  return TRUE;
}

static void
unpin (gpointer data)
{
  g_autofree Pin *pin = data;

  HL_OPENCL_OR_WARN (clEnqueueUnmapMemObject, pin->queue, pin->memory, pin->pixels, 0, NULL, NULL);
  hl_opencl_release_memory (pin->memory);
  HL_OPENCL_OR_WARN (clReleaseCommandQueue, pin->queue);
}

static gboolean
create_pinned (HlPool *self, HlBlock *block, GError **error)
{
  Pin pin = { .queue = self->device->queue };
  cl_int status;

  block->memory = create_buffer (self, CL_MEM_ALLOC_HOST_PTR, block->shape, NULL, error);
  if (block->memory == NULL)
    return FALSE;
  pin.pixels = clEnqueueMapBuffer (pin.queue, block->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                   count_bytes (block->shape), 0, NULL, NULL, &status);
  if (!hl_opencl_check (status, "clEnqueueMapBuffer", error)
      || !HL_OPENCL (error, clRetainCommandQueue, pin.queue))
    return FALSE;
  pin.memory = g_steal_pointer (&block->memory);
  block->host = hl_image_new_for_pixels (block->shape.size, hl_shape_get_pixel_type (block->shape),
                                         pin.pixels, unpin, g_memdup2 (&pin, sizeof pin));
  return TRUE;
}

static gboolean
create (HlPool *self, HlBlock *block, GError **error)
{
  g_autoptr (HlImage) image = NULL;

  switch (block->shape.kind)
    {
    case HL_BLOCK_PINNED:
      return create_pinned (self, block, error);
    case HL_BLOCK_IN_PLACE:
      image =
          hl_image_new_of_type (block->shape.size, hl_shape_get_pixel_type (block->shape), error);
      return image != NULL && create_in_place (self, block, CL_MEM_READ_WRITE, image, error);
    case HL_BLOCK_IMAGE:
      block->memory = create_image (self, block->shape, error);
      break;
    case HL_BLOCK_BUFFER:
      block->memory = create_buffer (self, CL_MEM_READ_WRITE, block->shape, NULL, error);
      break;
    }
  return block->memory != NULL;
}

static HlBlock *
unlink_block (HlPool *self, GList *link)
{
  HlBlock *block = link->data;

  self->idle_bytes -= count_bytes (block->shape);
  g_queue_delete_link (&self->idle, link);
  return block;
}

static HlBlock *
find_idle (HlPool *self, HlShape shape)
{
  for (GList *link = self->idle.tail; link != NULL; link = link->prev)
    {
      const HlBlock *block = link->data;

      if (block->shape.kind == shape.kind && hl_size_equal (block->shape.size, shape.size)
          && block->shape.unit_bytes == shape.unit_bytes
          && (block->host == NULL || !hl_image_is_shared (block->host)))
        return unlink_block (self, link);
    }
  return NULL;
}

/* Frees stale blocks, and then as many bytes as are about to be allocated. So the pool raises peak
 * memory by no more than its slack. */
static void
make_room (HlPool *self, gsize needed)
{
  const HlDeviceInfo *info = &self->device->info;
  guint64 slack = info->shares_memory ? HOST_SLACK : info->memory / 16;
  guint64 keep = MAX (slack, self->idle_bytes - MIN (needed, self->idle_bytes));

  while (self->idle.head != NULL
         && (self->idle_bytes > keep || self->idle.length > MAX_IDLE_BLOCKS
             || self->takes - ((HlBlock *) self->idle.head->data)->last_used > MAX_IDLE_TAKES))
    free_block (unlink_block (self, self->idle.head));
}

HlBlock *
hl_pool_take (HlPool *self, HlShape shape, GError **error)
{
  g_autoptr (HlBlock) block = find_idle (self, shape);

  self->takes++;
  make_room (self, block != NULL ? 0 : count_bytes (shape));
  if (block == NULL)
    {
      block = g_new0 (HlBlock, 1);
      block->shape = shape;
      if (!create (self, block, error))
        return NULL;
      block->pool = self;
    }
  return g_steal_pointer (&block);
}

HlBlock *
hl_pool_take_bytes (HlPool *self, gsize count, GError **error)
{
  const HlSize pages = { (int) ((count + HL_PAGE_BYTES - 1) / HL_PAGE_BYTES), 1 };

  return hl_pool_take (self, (HlShape){ HL_BLOCK_BUFFER, pages, HL_PAGE_BYTES }, error);
}

HlBlock *
hl_pool_wrap (HlPool *self, HlImage *image, GError **error)
{
  g_autoptr (HlBlock) block = g_new0 (HlBlock, 1);

  block->shape = (HlShape){ HL_BLOCK_IN_PLACE, hl_image_get_size (image),
                            hl_pixel_type_get_size (image->type) };
  return create_in_place (self, block, CL_MEM_READ_ONLY, image, error) ? g_steal_pointer (&block)
                                                                       : NULL;
}

void
hl_block_give_back (HlBlock *self)
{
  HlPool *pool = self->pool;

  if (pool == NULL)
    {
      free_block (self);
      return;
    }
  self->last_used = pool->takes;
  pool->idle_bytes += count_bytes (self->shape);
  g_queue_push_tail (&pool->idle, self);
}
