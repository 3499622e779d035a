/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/sidebar/hl-histogram-counts.h"

#include <math.h>

#define SLICE_PIXELS (1 << 19)
/* Of a level: what the rounding of floats may have added to a whole number. */
#define SLACK 1e-3
#define MAX_RENDERED_PIXELS (1 << 20) /* beyond this, a proxy is counted */

static gboolean
fetch_input (HlHistogramCounts *self, const HlWorkspace *workspace, GError **error)
{
  HlQuery query = { .stage = self->input, .once = TRUE };
  HlSize size;

  if (hl_recipe_resolve (workspace->recipe, self->input).step < 0)
    {
      self->image = hl_image_ref (workspace->source);
      return TRUE;
    }
  if (!hl_recipe_get_size (workspace->recipe, self->input, hl_image_get_size (workspace->source),
                           &size, error))
    return FALSE;
  if (hl_size_area (size) > MAX_RENDERED_PIXELS)
    {
      double scale = sqrt (MAX_RENDERED_PIXELS / (double) hl_size_area (size));

      query.shrink_to =
          (HlSize){ (int) ceil (size.width * scale), (int) ceil (size.height * scale) };
      query.proxy = self->counts.estimated = TRUE;
    }
  self->image = hl_pipeline_query (workspace->pipeline, workspace->recipe, &query, NULL, error);
  return self->image != NULL;
}

/* A transparent pixel passes no threshold. */
static int
find_bin (const HlHistogramCounts *self, gsize index)
{
  const guint8 *p = self->image->pixels + 4 * index;

  if (p[3] == 0)
    return 0;
  return self->by_peak ? hl_pixel_get_peak (p) : hl_count_parts (hl_pixel_get_luminance (p), 1000);
}

static int
find_deep_bin (const HlHistogramCounts *self, gsize index)
{
  const float *p = hl_image_float_pixel (self->image, 0, 0) + 4 * index;
  const double brightness =
      self->by_peak ? MAX (p[0], MAX (p[1], p[2])) : 0.299 * p[0] + 0.587 * p[1] + 0.114 * p[2];
  const double level = ceil (255 * brightness - SLACK);

  return p[3] > 0 ? (int) CLAMP (level, 0, HL_ABOVE_WHITE) : 0;
}

gboolean
hl_histogram_counts_work (gpointer job, const HlWorkspace *workspace, GError **error)
{
  HlHistogramCounts *self = job;
  HlCounts *counts = &self->counts;
  gsize area, end;

  if (self->image == NULL)
    return fetch_input (self, workspace, error);

  area = hl_size_area (hl_image_get_size (self->image));
  end = MIN (area, counts->total + SLICE_PIXELS);
  for (gsize i = counts->total; i < end; i++)
    counts->bins[self->image->type == HL_PIXELS_BYTES ? find_bin (self, i)
                                                      : find_deep_bin (self, i)]++;
  counts->total = end;
  return end < area;
}

void
hl_histogram_counts_free (gpointer job)
{
  HlHistogramCounts *self = job;

  g_clear_pointer (&self->image, hl_image_unref);
  g_free (self);
}
