/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-run.h"
#include "core/hl-image.h"

/* Pixels wherever they are needed: in host memory, a buffer or an image object. A surface is
 * written once, and converts on demand when it is read, so any steps can follow each other. */
typedef struct _HlSurface HlSurface;

/* Takes no memory until it is written to. @device may be NULL if it stays on the host. */
HlSurface *hl_surface_new (HlDevice *device, HlSize size, HlPixelType type);
HlSurface *hl_surface_new_for_image (HlDevice *device, HlImage *image);
/* Likewise, with the device, the opacity and the colour space of @model. */
HlSurface *hl_surface_new_like (const HlSurface *model, HlSize size, HlPixelType type);
HlSurface *hl_surface_ref (HlSurface *self);
void hl_surface_unref (HlSurface *self);

HlSize hl_surface_get_size (const HlSurface *self);
HlPixelType hl_surface_get_pixel_type (const HlSurface *self);

/* The memory that its copies of the pixels take, on the host and on the device together. */
gsize hl_surface_get_byte_count (const HlSurface *self);

gboolean hl_surface_is_in_buffer (const HlSurface *self);

/* As HlImage's `opaque`. FALSE until it is set. */
gboolean hl_surface_is_opaque (const HlSurface *self);
void hl_surface_set_opaque (HlSurface *self, gboolean opaque);

/* That of its image or its model, or else sRGB. */
const HlColourSpace *hl_surface_get_space (const HlSurface *self);

/* The pixels on the host, waiting for them if need be. The result belongs to @self; a reference
 * to it stays valid for ever, on any thread. */
HlImage *hl_surface_read (HlSurface *self, HlRun *run, GError **error);

/* Host memory for the caller to fill, every pixel of it. It belongs to @self. */
HlImage *hl_surface_write (HlSurface *self, GError **error);

/* Brings the pixels into @storage now, rather than when they are first read there. */
gboolean hl_surface_place (HlSurface *self, HlRun *run, HlStorage storage, GError **error);

/* A copy of @rect, made where the pixels are; another reference to @self if that is all of it. */
HlSurface *hl_surface_crop (HlSurface *self, HlRun *run, HlRect rect, GError **error);

/* Writes @part at (@x, @y), on the device. All parts go to one @storage, before @self is read. */
gboolean hl_surface_paste (HlSurface *self,
                           HlRun *run,
                           HlStorage storage,
                           HlSurface *part,
                           int x,
                           int y,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSurface, hl_surface_unref)
