/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/inspect/hl-thumbnails.h"

#include <math.h>

/* As large as a presentation shows them. */
#define WIDTH 144
#define HEIGHT 96
#define CHECKER_SIZE 6

/* A proxy as small as the thumbnail would average small lights away before the threshold. */
#define OVERSAMPLING 4
#define SLOW_OVERSAMPLING 2

typedef struct
{
  GArray *list;
  guint first;
  HlView view;
  HlColourTransform *colours;
  GPtrArray *textures;
} Thumbnails;

gpointer
hl_thumbnails_new (GArray *list, guint first, const HlRequest *request, int scale)
{
  Thumbnails *self = g_new0 (Thumbnails, 1);

  self->list = g_array_ref (list);
  self->first = first;
  self->view = request->view;
  self->view.size = (HlSize){ WIDTH * scale, HEIGHT * scale };
  self->view.zoom = self->view.max_fit_zoom = 0;
  self->colours = request->colours != NULL ? hl_colour_transform_ref (request->colours) : NULL;
  self->textures = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

static GdkTexture *
make_texture (GBytes *rgb, HlSize size, HlSize limit)
{
  double scale =
      MIN (1, MIN ((double) limit.width / size.width, (double) limit.height / size.height));
  g_autoptr (GdkPixbuf) large = gdk_pixbuf_new_from_bytes (rgb, GDK_COLORSPACE_RGB, FALSE, 8,
                                                           size.width, size.height, 3 * size.width);
  g_autoptr (GdkPixbuf) small = gdk_pixbuf_scale_simple (
      large, (int) ceil (size.width * scale), (int) ceil (size.height * scale), GDK_INTERP_TILES);

  return gdk_texture_new_for_pixbuf (small);
}

gboolean
hl_thumbnails_work (gpointer job, const HlWorkspace *workspace, GError **error)
{
  Thumbnails *self = job;
  HlQuery query = {
    .stage = g_array_index (self->list, HlStageId, self->first + self->textures->len),
    .proxy = TRUE,
    .as_bytes = TRUE,
  };
  g_autoptr (HlImage) pixels = NULL;
  g_autoptr (GBytes) rgb = NULL;
  gboolean slow = workspace->target.path != HL_PATH_TUNED;
  int factor = slow ? SLOW_OVERSAMPLING : OVERSAMPLING;
  HlView view = self->view;
  HlPlacement placement;
  HlSize size;

  if (!hl_recipe_get_size (workspace->recipe, query.stage, hl_image_get_size (workspace->source),
                           &size, error))
    return FALSE;
  view.size = (HlSize){ WIDTH * factor, HEIGHT * factor };
  view.checker_size = CHECKER_SIZE * factor;
  placement = hl_view_place (&view, size);
  query.shrink_to = hl_rect_size (placement.area);
  pixels = hl_pipeline_query (workspace->pipeline, workspace->recipe, &query, NULL, error);
  if (pixels == NULL)
    return FALSE;

  rgb = hl_view_compose (&view, &placement, pixels, self->colours);
  g_ptr_array_add (self->textures, make_texture (rgb, query.shrink_to, self->view.size));
  return self->first + self->textures->len < self->list->len;
}

void
hl_thumbnails_free (gpointer job)
{
  Thumbnails *self = job;

  g_array_unref (self->list);
  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  g_ptr_array_unref (self->textures);
  g_free (self);
}

GdkPaintable *
hl_thumbnails_get (gpointer job, guint place)
{
  const Thumbnails *self = job;

  if (place < self->first || place >= self->first + self->textures->len)
    return NULL;
  return self->textures->pdata[place - self->first];
}
