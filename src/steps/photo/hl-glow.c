/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-glow.h"

#include "steps/photo/hl-grid.h"
#include "steps/photo/hl-pyramid.h"

#include <glib/gi18n-lib.h>

static HlSize
get_size (HlSize input, HlStorage storage)
{
  const HlGrid grid = hl_grid_for_picture (input);

  return hl_grid_get_size (&grid, hl_glow_get_octave (storage));
}

static HlRect
get_source (const HlJob *job)
{
  const HlGrid grid = hl_grid_for_picture (job->input_size);

  return hl_grid_get_source (&grid, hl_glow_get_octave (job->storage), job->output_rect);
}

static HlSurface *
finish (const HlJob *job, GError **error)
{
  const HlShader *shader = job->step->type->shader;
  g_autoptr (HlSurface) bright = NULL;
  g_autoptr (HlSurface) spread = NULL;

  if (hl_glow_get_octave (job->storage) == 1)
    return shader->spread (job, job->input, error);
  bright = hl_pyramid_halve (job, job->input, error);
  spread = bright != NULL ? shader->spread (job, bright, error) : NULL;
  return spread != NULL ? hl_pyramid_double (job, spread, error) : NULL;
}

const HlSummary hl_glow_summary = { get_size, get_source, hl_shading_gather, finish };

const HlStage hl_glow_stages[] = {
  [HL_GLOW_BRIGHT] = { "bright", N_ ("Bright") },
  [HL_GLOW_GLOW] = { "glow", N_ ("Glow") },
  { NULL },
};
