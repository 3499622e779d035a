/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-before.h"

#include "engine/hl-recipe-text.h"

#include <math.h>

struct _HlBefore
{
  HlPipeline *pipeline;

  /* The last answer. Most sliders do not change it. */
  HlImage *pixels; /* or NULL */
  HlRecipe *steps;
  HlPlacement placement;
  gboolean is_proxy;
};

HlBefore *
hl_before_new (const HlTarget *target, HlImage *source)
{
  HlBefore *self = g_new0 (HlBefore, 1);

  self->pipeline = hl_pipeline_new (target, source);
  self->steps = hl_recipe_new ();
  return self;
}

void
hl_before_free (HlBefore *self)
{
  g_clear_pointer (&self->pixels, hl_image_unref);
  hl_recipe_free (self->steps);
  hl_pipeline_free (self->pipeline);
  g_free (self);
}

/* The steps up to the request's stage that move pixels and have none of the flags in @left_out. */
static HlRecipe *
pick_moves (const HlRequest *request, HlStepFlags left_out)
{
  HlRecipe *moves = hl_recipe_new ();

  for (int i = 0; i <= hl_recipe_resolve (request->recipe, request->stage).step; i++)
    {
      const HlStep *step = hl_recipe_get (request->recipe, (guint) i);

      if (step->enabled && hl_step_type_moves_pixels (step->type)
          && (step->type->flags & left_out) == 0)
        hl_recipe_insert (moves, hl_recipe_get_length (moves), step);
    }
  return moves;
}

/* Whether @a is @b at another scale, but for the rounding of their sides. */
static gboolean
same_shape (HlSize a, HlSize b)
{
  double scale = (double) b.width / a.width;

  return fabs (scale * a.height - b.height) <= MAX (scale, 1) * (1 + (double) a.height / a.width);
}

/* It stands in for a user's kernel that gives its result another shape. */
static void
append_stretch (HlRecipe *moves, HlSize size)
{
  g_autofree char *words = g_strdup_printf ("resize width=%d height=%d", size.width, size.height);
  g_autoptr (HlRecipe) stretch = hl_recipe_from_text (words, -1, NULL, NULL);

  hl_recipe_insert (moves, G_MAXUINT, hl_recipe_get (stretch, 0));
}

/* A resize is left to the view's zoom, so that the split shows what it does to the detail. Only one
 * that stretches the picture has to run. */
static HlRecipe *
choose_steps (const HlRequest *request, HlSize result, HlSize *size)
{
  const HlSize source = hl_image_get_size (request->source);
  g_autoptr (HlRecipe) unscaled = pick_moves (request, HL_STEP_SCALES);
  HlRecipe *moves;

  if (hl_recipe_get_size (unscaled, HL_STAGE_FINAL, source, size, NULL)
      && same_shape (*size, result))
    return g_steal_pointer (&unscaled);
  moves = pick_moves (request, 0);
  if (!hl_recipe_get_size (moves, HL_STAGE_FINAL, source, size, NULL)
      || !hl_size_equal (*size, result))
    append_stretch (moves, result);
  *size = result;
  return moves;
}

static gboolean
same_sight (const HlPlacement *a, const HlPlacement *b)
{
  return a->zoom == b->zoom && memcmp (&a->region, &b->region, sizeof a->region) == 0
         && hl_size_equal (hl_rect_size (a->area), hl_rect_size (b->area));
}

gboolean
hl_before_draw (HlBefore *self,
                const HlRequest *request,
                const HlPlacement *result,
                gboolean proxy,
                HlRendering *rendering,
                GCancellable *cancellable,
                GError **error)
{
  HlSize size;
  g_autoptr (HlRecipe) steps = choose_steps (request, result->picture, &size);
  HlView view = request->view;
  HlPlacement placement;

  view.zoom = result->zoom * ((double) result->picture.width / size.width);
  placement = hl_view_place (&view, size);
  if (self->pixels == NULL || (self->is_proxy && !proxy) || !hl_recipe_equal (steps, self->steps)
      || !same_sight (&placement, &self->placement))
    {
      HlQuery query = hl_placement_get_query (&placement, HL_STAGE_FINAL);

      query.proxy = proxy;
      query.once = TRUE;
      g_clear_pointer (&self->pixels, hl_image_unref);
      self->pixels = hl_pipeline_query (self->pipeline, steps, &query, cancellable, error);
      if (self->pixels == NULL)
        return FALSE;
      hl_recipe_free (self->steps);
      self->steps = g_steal_pointer (&steps);
      self->placement = placement;
      self->is_proxy = hl_pipeline_get_report (self->pipeline)->proxy;
    }
  hl_rendering_init (rendering, request, &placement, self->pixels);
  return TRUE;
}
