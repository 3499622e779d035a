/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-frame.h"

HlRequest *
hl_request_copy (const HlRequest *self)
{
  HlRequest *copy = g_memdup2 (self, sizeof *self);

  hl_image_ref (copy->source);
  if (copy->colours != NULL)
    hl_colour_transform_ref (copy->colours);
  copy->recipe = hl_recipe_copy (self->recipe);
  copy->wish.device = g_intern_string (self->wish.device);
  return copy;
}

void
hl_request_free (HlRequest *self)
{
  hl_image_unref (self->source);
  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  hl_recipe_free ((HlRecipe *) self->recipe);
  g_free (self);
}

HlQuery
hl_placement_get_query (const HlPlacement *placement, HlStageId stage)
{
  return (HlQuery){
    .stage = stage,
    .region = placement->region,
    .shrink_to = hl_rect_size (placement->zoom < 1 ? placement->area : placement->region),
    .as_bytes = placement->zoom < HL_VALUES_ZOOM,
  };
}

void
hl_rendering_init (HlRendering *self,
                   const HlRequest *request,
                   const HlPlacement *placement,
                   HlImage *pixels)
{
  self->placement = *placement;
  self->rgb = hl_view_compose (&request->view, placement, pixels, request->colours);
  self->values = placement->zoom >= 1 ? hl_image_ref (pixels) : NULL;
}

static void
clear_rendering (HlRendering *self)
{
  g_clear_pointer (&self->rgb, g_bytes_unref);
  g_clear_pointer (&self->values, hl_image_unref);
}

HlFrame *
hl_frame_new (HlFrameKind kind)
{
  HlFrame *self = g_new0 (HlFrame, 1);

  self->kind = kind;
  self->failed_step = -1;
  return self;
}

HlFrame *
hl_frame_new_preparing (const HlRequest *request)
{
  HlPlacement placement = hl_view_place (&request->view, hl_image_get_size (request->source));
  HlFrame *self = hl_frame_new (HL_FRAME_PREPARING);
  g_autoptr (HlImage) pixels =
      hl_size_equal (hl_rect_size (placement.region), placement.picture)
          ? hl_image_ref (request->source)
          : hl_image_crop (request->source, placement.region, &self->error);

  if (pixels != NULL)
    hl_rendering_init (&self->picture, request, &placement, pixels);
  else
    self->kind = HL_FRAME_FAILED;
  return self;
}

void
hl_frame_free (HlFrame *self)
{
  clear_rendering (&self->picture);
  clear_rendering (&self->original);
  g_clear_pointer (&self->report, hl_report_free);
  g_clear_error (&self->error);
  g_free (self);
}
