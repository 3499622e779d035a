/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/photo/hl-thumbnailer.h"

/* A copy as small as the thumbnail would average small lights away before a threshold. */
#define SHORTER_SIDE 256
#define LONGER_SIDE 768
#define CHECKER_SIZE 24

struct _HlThumbnailer
{
  HlColourTransform *colours;
  HlView view;
  int side;
  HlPipeline *pipeline; /* from the first thumbnail on */
};

HlThumbnailer *
hl_thumbnailer_new (const HlRequest *request, int side)
{
  HlThumbnailer *self = g_new0 (HlThumbnailer, 1);

  self->colours = request->colours != NULL ? hl_colour_transform_ref (request->colours) : NULL;
  self->view = request->view;
  self->view.zoom = self->view.max_fit_zoom = 0;
  self->view.checker_size = CHECKER_SIZE;
  self->side = side;
  return self;
}

void
hl_thumbnailer_free (HlThumbnailer *self)
{
  g_clear_pointer (&self->pipeline, hl_pipeline_free);
  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  g_free (self);
}

static GdkTexture *
cut_square (GBytes *rgb, HlSize size, int side)
{
  const int shorter = MIN (size.width, size.height);
  g_autoptr (GdkPixbuf) whole = gdk_pixbuf_new_from_bytes (rgb, GDK_COLORSPACE_RGB, FALSE, 8,
                                                           size.width, size.height, 3 * size.width);
  g_autoptr (GdkPixbuf) square = gdk_pixbuf_new_subpixbuf (
      whole, (size.width - shorter) / 2, (size.height - shorter) / 2, shorter, shorter);
  g_autoptr (GdkPixbuf) small = gdk_pixbuf_scale_simple (square, side, side, GDK_INTERP_TILES);

  return gdk_texture_new_for_pixbuf (small);
}

GdkTexture *
hl_thumbnailer_make (HlThumbnailer *self,
                     const HlWorkspace *workspace,
                     const HlRecipe *steps,
                     GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (steps);
  HlQuery query = { .stage = HL_STAGE_FINAL, .proxy = TRUE, .once = TRUE, .as_bytes = TRUE };
  g_autoptr (HlImage) pixels = NULL;
  g_autoptr (GBytes) rgb = NULL;
  HlPlacement placement;
  HlSize size;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->type->flags & HL_STEP_USER_CODE)
      hl_recipe_edit (recipe, i)->enabled = FALSE;
  if (!hl_recipe_get_size (recipe, query.stage, hl_image_get_size (workspace->source), &size,
                           error))
    return NULL;

  self->view.size = size.width > size.height ? (HlSize){ LONGER_SIDE, SHORTER_SIDE }
                                             : (HlSize){ SHORTER_SIDE, LONGER_SIDE };
  placement = hl_view_place (&self->view, size);
  query.shrink_to = hl_rect_size (placement.area);
  if (self->pipeline == NULL)
    self->pipeline = hl_pipeline_new (&workspace->target, workspace->source);
  pixels = hl_pipeline_query (self->pipeline, recipe, &query, NULL, error);
  if (pixels == NULL)
    return NULL;
  rgb = hl_view_compose (&self->view, &placement, pixels, self->colours);
  return cut_square (rgb, query.shrink_to, self->side);
}
