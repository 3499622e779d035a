/* SPDX-License-Identifier: GPL-3.0-or-later */

/* kernels/either/rays.cl explains the method. */

#include "steps/photo/hl-rays.h"

#include "steps/hl-job.h"

#include <math.h>

#define FIXED_ONE 65536

/* The lines of one slope. */
typedef struct
{
  HlSize size;
  gboolean is_steep;
  int slope; /* in 1 / FIXED_ONE */
  int length, lines;
  float kept;       /* of the light, at each step */
  float weights[2]; /* of these lines, and of the sum so far */
} Slope;

static Slope
plan_slope (const HlRays *self, int index, HlSize size)
{
  const double angle = (fmod (self->angle, 180) / 180 + (double) index / self->count) * G_PI;
  const gboolean is_steep = fabs (sin (angle)) > fabs (cos (angle));
  const double slope = is_steep ? cos (angle) / sin (angle) : tan (angle);
  const double kept = exp (-hypot (1, slope) / self->reach);

  return (Slope){
    size,
    is_steep,
    (int) lround (slope * FIXED_ONE),
    is_steep ? size.height : size.width,
    (is_steep ? size.width : size.height) + 1,
    (float) kept,
    { (float) ((1 - kept) / (1 + kept) / self->count), index > 0 },
  };
}

/* NULL outside the grid. */
static float *
find_texel (const Slope *slope, const HlImage *grid, int along, int across)
{
  if (across < 0 || across >= slope->lines - 1)
    return NULL;
  return slope->is_steep ? hl_image_float_pixel (grid, across, along)
                         : hl_image_float_pixel (grid, along, across);
}

/* A ray takes its light from the two texels that it passes between, and gives it to the same. */
static void
trace_ray (const Slope *slope, int line, gboolean forwards, const HlImage *input, HlImage *sums)
{
  float carried[3] = { 0 };
  int before = 0;

  for (int i = 0; i < slope->length; i++)
    {
      const int along = forwards ? i : slope->length - 1 - i;
      const double place = line + (double) slope->slope * along / FIXED_ONE;
      const int across = ((int) floor (place) % slope->lines + slope->lines) % slope->lines - 1;
      const float shares[2] = { (float) (1 - (place - floor (place))),
                                (float) (place - floor (place)) };

      for (int c = 0; c < 3; c++)
        {
          float met = 0, *texel;

          for (int k = 0; k < 2; k++)
            if ((texel = find_texel (slope, input, along, across + k)) != NULL)
              met += shares[k] * texel[c];
          carried[c] = (ABS (across - before) > 1 ? 0 : slope->kept * carried[c]) + met + 1e-20f;
          for (int k = 0; k < 2; k++)
            if ((texel = find_texel (slope, sums, along, across + k)) != NULL)
              texel[c] += slope->weights[0] * shares[k] * (carried[c] - met / 2);
        }
      before = across;
    }
}

static HlSurface *
cast_on_host (const HlRays *self, const HlJob *job, HlSurface *texels, GError **error)
{
  const HlSize size = hl_surface_get_size (texels);
  g_autoptr (HlSurface) result = hl_surface_new_like (texels, size, HL_PIXELS_FLOATS);
  const HlImage *input = hl_surface_read (texels, job->run, error);
  HlImage *sums = input != NULL ? hl_surface_write (result, error) : NULL;

  if (sums == NULL)
    return NULL;
  for (gsize i = 0; i < 4 * hl_size_area (size); i++)
    hl_image_float_pixel (sums, 0, 0)[i] = i % 4 == 3;
  for (int index = 0; index < self->count; index++)
    {
      const Slope slope = plan_slope (self, index, size);

      for (int ray = 0; ray < 2 * slope.lines; ray++)
        trace_ray (&slope, ray / 2, ray % 2, input, sums);
    }
  return g_steal_pointer (&result);
}

#define READ(surface)                                                                              \
  {                                                                                                \
    HL_ARG_READ, NULL, 0, (surface), job->storage                                                  \
  }
#define WRITE(surface)                                                                             \
  {                                                                                                \
    HL_ARG_WRITE, NULL, 0, (surface), job->storage                                                 \
  }

static HlSurface *
add_slope (const Slope *slope, const HlJob *job, HlSurface *texels, HlSurface *sums, GError **error)
{
  const char *options = job->storage == HL_STORAGE_BUFFERS ? HL_DEFINE ("ON_BUFFERS", 1) : NULL;
  g_autoptr (HlSurface) rays =
      hl_surface_new_like (texels, (HlSize){ slope->length, 2 * slope->lines }, HL_PIXELS_FLOATS);
  g_autoptr (HlSurface) result = hl_surface_new_like (texels, slope->size, HL_PIXELS_FLOATS);
  const HlLaunch trace = {
    .program = "either/rays.cl",
    .options = options,
    .kernel = "rays_trace",
    .stage = "glow",
    .range = { 2 * slope->lines, 0 },
    .usual_group = { 32, 1 },
    .args = { READ (texels), WRITE (rays), HL_SIZE (slope->size), HL_INT (slope->is_steep),
              HL_INT (slope->slope), HL_FLOAT (slope->kept) },
  };
  const HlLaunch add = {
    .program = "either/rays.cl",
    .options = options,
    .kernel = "rays_add",
    .stage = "glow",
    .range = slope->size,
    .args = { READ (rays), READ (sums), WRITE (result), HL_SIZE (slope->size),
              HL_INT (slope->is_steep), HL_INT (slope->slope), HL_VALUE (slope->weights) },
  };

  return hl_launch (job->run, &trace, error) && hl_launch (job->run, &add, error)
             ? g_steal_pointer (&result)
             : NULL;
}

HlSurface *
hl_rays_cast (const HlRays *self, const HlJob *job, HlSurface *texels, GError **error)
{
  HlSurface *sums;

  if (job->storage == HL_STORAGE_HOST)
    return cast_on_host (self, job, texels, error);
  sums = hl_surface_ref (texels);
  for (int index = 0; sums != NULL && index < self->count; index++)
    {
      const Slope slope = plan_slope (self, index, hl_surface_get_size (texels));
      g_autoptr (HlSurface) before = sums;

      sums = add_slope (&slope, job, texels, before, error);
    }
  return sums;
}
