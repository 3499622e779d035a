/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-devices.h"
#include "cl/hl-opencl.h"
#include "core/hl-image.h"

/* A device's memory objects. Those that are given back are kept for a while, since a new one costs
 * more than most kernels: a driver call on a GPU, page faults on a CPU. */
typedef struct _HlPool HlPool;

typedef enum
{
  HL_BLOCK_BUFFER,
  HL_BLOCK_IMAGE,
  HL_BLOCK_IN_PLACE, /* a buffer that is `host`'s own pixels, for a CPU */
  HL_BLOCK_PINNED,   /* only `host`, in memory that a GPU reaches by DMA */
} HlBlockKind;

typedef struct
{
  HlBlockKind kind;
  HlSize size;
  gsize unit_bytes; /* 4 for 8-bit RGBA, 16 for floats; other memory comes in pages */
} HlShape;

static inline HlPixelType
hl_shape_get_pixel_type (HlShape shape)
{
  return shape.unit_bytes == 4 ? HL_PIXELS_BYTES : HL_PIXELS_FLOATS;
}

typedef struct
{
  HlShape shape;
  cl_mem memory;
  HlImage *host; /* a block is not reused while others hold references to it */

  /* Private */
  HlPool *pool; /* NULL if it is not to be reused */
  guint64 last_used;
} HlBlock;

HlPool *hl_pool_new (HlDevice *device);
void hl_pool_free (HlPool *self);

/* Frees the blocks that are not in use. */
void hl_pool_empty (HlPool *self);

/* Its content is undefined. */
HlBlock *hl_pool_take (HlPool *self, HlShape shape, GError **error);
/* Likewise, a buffer that holds no pixels. */
HlBlock *hl_pool_take_bytes (HlPool *self, gsize count, GError **error);

/* A read-only buffer that is @image's own pixels. */
HlBlock *hl_pool_wrap (HlPool *self, HlImage *image, GError **error);

void hl_block_give_back (HlBlock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlBlock, hl_block_give_back)
