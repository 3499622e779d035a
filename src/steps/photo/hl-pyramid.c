/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-pyramid.h"

#include "steps/hl-job.h"
#include "steps/photo/hl-grid.h"
#include "steps/photo/hl-shading-loops.h"

#include <math.h>

#define GPU_PROGRAM "tuned/gpu/pyramid.cl"
#define LONGEST_LINE 512
#define DOUBLED_ROWS 8
#define GPU_OPTIONS                                                                                \
  HL_GPU_OPTIONS HL_DEFINE ("LONGEST_LINE", LONGEST_LINE) HL_DEFINE ("DOUBLED_ROWS", DOUBLED_ROWS)
#define WIDEST_GROUP 256

G_STATIC_ASSERT (LONGEST_LINE == HL_GRID_SIDE / 2);

/* @output is @input halved or doubled, times @weights[0], plus @added times @weights[1]. Without
 * a second weight, @added is only a stand-in. */
typedef struct
{
  HlSurface *input, *added, *output;
  float weights[2];
} Rung;

static gboolean
halves (const Rung *rung)
{
  return hl_surface_get_size (rung->output).width < hl_surface_get_size (rung->input).width;
}

static HlGridTaps
make_taps (const Rung *rung)
{
  const HlSize size = hl_surface_get_size (rung->input);

  return halves (rung) ? (HlGridTaps){ hl_taps_halve (size.width), hl_taps_halve (size.height) }
                       : (HlGridTaps){ hl_taps_double (size.width), hl_taps_double (size.height) };
}

static gboolean
climb_on_host (const HlJob *job, const Rung *rung, GError **error)
{
  g_auto (HlGridTaps) taps = make_taps (rung);
  const HlImage *input = hl_surface_read (rung->input, job->run, error);
  const HlImage *added = input != NULL ? hl_surface_read (rung->added, job->run, error) : NULL;
  HlImage *output = added != NULL ? hl_surface_write (rung->output, error) : NULL;
  float *sums;

  if (output == NULL)
    return FALSE;
  hl_taps_resample (&taps.across, &taps.down,
                    (HlRows){ hl_shading_read_texels, input, hl_shading_write_texels, output });
  sums = hl_image_float_pixel (output, 0, 0);
  for (gsize i = 0; rung->weights[1] > 0 && i < 4 * hl_size_area (hl_image_get_size (output)); i++)
    sums[i] = rung->weights[0] * sums[i] + rung->weights[1] * hl_image_float_pixel (added, 0, 0)[i];
  return TRUE;
}

static gboolean
climb_textbook (const HlJob *job, const Rung *rung, GError **error)
{
  const HlLaunch halve = {
    .program = "textbook/pyramid.cl",
    .kernel = "glow_halve",
    .stage = "glow",
    .range = hl_surface_get_size (rung->output),
    .args = { HL_READ_IMAGE (rung->input), HL_WRITE_IMAGE (rung->output) },
  };
  const HlLaunch twice = {
    .program = "textbook/pyramid.cl",
    .kernel = "glow_double",
    .stage = "glow",
    .range = hl_surface_get_size (rung->output),
    .args = { HL_READ_IMAGE (rung->input), HL_READ_IMAGE (rung->added),
              HL_WRITE_IMAGE (rung->output), HL_FLOAT (rung->weights[0]),
              HL_FLOAT (rung->weights[1]) },
  };

  return hl_job_launch_pixels (job, halves (rung) ? halve : twice, error);
}

/* It adds nothing: sum_octaves_by_lines() does that on this path. */
static gboolean
climb_on_images (const HlJob *job, const Rung *rung, GError **error)
{
  const HlSize size = hl_surface_get_size (rung->output);
  const HlLaunch halve = {
    .program = GPU_PROGRAM,
    .options = GPU_OPTIONS,
    .kernel = "glow_halve_pairs",
    .stage = "glow",
    .range = { size.width, hl_count_parts (size.height, 2) },
    .usual_group = { 16, 4 },
    .args = { HL_IMAGES (rung->input, rung->output) },
  };
  const HlLaunch twice = {
    .program = GPU_PROGRAM,
    .options = GPU_OPTIONS,
    .kernel = "glow_double_columns",
    .stage = "glow",
    .range = { size.width, size.height / DOUBLED_ROWS },
    .usual_group = { 16, 4 },
    .args = { HL_IMAGES (rung->input, rung->output) },
  };

  return hl_launch (job->run, halves (rung) ? &halve : &twice, error);
}

static gboolean
climb_on_buffers (const HlJob *job, const Rung *rung, GError **error)
{
  g_auto (HlGridTaps) taps = make_taps (rung);
  const HlLaunch launch = {
    .program = "tuned/cpu/pyramid.cl",
    .kernel = "glow_spread",
    .stage = "glow",
    .args = { HL_BUFFERS (rung->input, rung->output), HL_TAPS (taps.across), HL_TAPS (taps.down),
              HL_READ_BUFFER (rung->added), HL_VALUE (rung->weights) },
  };

  return hl_job_launch_workers (job, launch, hl_count_parts (taps.down.outputs, 16),
                                hl_taps_get_scratch_bytes (&taps.across), error);
}

static HlSurface *
climb (const HlJob *job, Rung rung, HlSize size, GError **error)
{
  g_autoptr (HlSurface) output = hl_surface_new_like (rung.input, size, HL_PIXELS_FLOATS);

  rung.output = output;
  return (job->storage == HL_STORAGE_HOST      ? climb_on_host
          : job->storage == HL_STORAGE_BUFFERS ? climb_on_buffers
          : job->path == HL_PATH_TUNED         ? climb_on_images
                                               : climb_textbook) (job, &rung, error)
             ? g_steal_pointer (&output)
             : NULL;
}

HlSurface *
hl_pyramid_halve (const HlJob *job, HlSurface *texels, GError **error)
{
  const HlSize size = hl_surface_get_size (texels);

  return climb (job, (Rung){ texels, texels, .weights = { 1, 0 } },
                (HlSize){ size.width / 2, size.height / 2 }, error);
}

HlSurface *
hl_pyramid_double (const HlJob *job, HlSurface *texels, GError **error)
{
  const HlSize size = hl_surface_get_size (texels);

  return climb (job, (Rung){ texels, texels, .weights = { 1, 0 } },
                (HlSize){ 2 * size.width, 2 * size.height }, error);
}

/* The sum of @texels and of the coarser octaves, of which there are @more. That may have a
 * fraction, which is the share of the last. Each whole one has @weight. */
static HlSurface *
sum_octaves (const HlJob *job, HlSurface *texels, double more, float weight, GError **error)
{
  g_autoptr (HlSurface) half = hl_pyramid_halve (job, texels, error);
  g_autoptr (HlSurface) coarse = NULL;

  if (half == NULL)
    return NULL;
  coarse = more > 1 ? sum_octaves (job, half, more - 1, weight, error) : hl_surface_ref (half);
  if (coarse == NULL)
    return NULL;
  return climb (
      job, (Rung){ coarse, texels, .weights = { more > 1 ? 1 : (float) more * weight, weight } },
      hl_surface_get_size (texels), error);
}

/* Gives each of @count rows or columns a group. */
static gboolean
launch_lines (const HlJob *job, HlLaunch launch, int count, GError **error)
{
  launch.program = GPU_PROGRAM;
  launch.options = GPU_OPTIONS;
  launch.stage = "glow";
  launch.group = (HlSize){ hl_launch_fit_row (job->run, &launch, WIDEST_GROUP, error), 1 };
  launch.range = (HlSize){ launch.group.width, count };
  return launch.group.width > 0 && hl_launch (job->run, &launch, error);
}

/* The same sum in three launches, as the GPU's program explains. */
static HlSurface *
sum_octaves_by_lines (const HlJob *job,
                      HlSurface *texels,
                      double more,
                      float weight,
                      GError **error)
{
  const int octaves = (int) ceil (more);
  const HlSize size = hl_surface_get_size (texels);
  const HlSize side_by_side = { size.width - (size.width >> octaves), size.height };
  g_autoptr (HlSurface) halved = hl_surface_new_like (texels, side_by_side, HL_PIXELS_FLOATS);
  g_autoptr (HlSurface) blurred = hl_surface_new_like (texels, side_by_side, HL_PIXELS_FLOATS);
  g_autoptr (HlSurface) sum = hl_surface_new_like (texels, size, HL_PIXELS_FLOATS);
  const HlLaunch halve_rows = {
    .kernel = "glow_halve_rows",
    .args = { HL_IMAGES (texels, halved), HL_INT (size.width), HL_INT (octaves) },
  };
  const HlLaunch blur_columns = {
    .kernel = "glow_blur_columns",
    .args = { HL_IMAGES (halved, blurred), HL_INT (size.width), HL_INT (octaves), HL_FLOAT (weight),
              HL_FLOAT ((more + 1 - octaves) * weight) },
  };
  const HlLaunch double_rows = {
    .kernel = "glow_double_rows",
    .args = { HL_IMAGES (blurred, sum), HL_READ_IMAGE (texels), HL_INT (octaves),
              HL_FLOAT (weight) },
  };

  if (!launch_lines (job, halve_rows, size.height, error)
      || !launch_lines (job, blur_columns, side_by_side.width, error)
      || !launch_lines (job, double_rows, size.height, error))
    return NULL;
  return g_steal_pointer (&sum);
}

HlSurface *
hl_pyramid_blur (const HlJob *job, HlSurface *texels, double size, GError **error)
{
  const double more = (HL_GRID_OCTAVES - 1) * size;
  const float weight = (float) (1 / (1 + more));

  if (more <= 0)
    return hl_surface_ref (texels);
  if (job->storage == HL_STORAGE_IMAGES && job->path == HL_PATH_TUNED)
    return sum_octaves_by_lines (job, texels, more, weight, error);
  return sum_octaves (job, texels, more, weight, error);
}
