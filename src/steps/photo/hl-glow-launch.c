/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The glow's kernels. */

#include "steps/hl-job.h"
#include "steps/photo/hl-glow.h"

#define TEXTBOOK "textbook/soft-bloom.cl"
#define TUNED "tuned/cpu/soft-bloom.cl"

#define MAX_STEP_AT_ONCE 1.5 /* pixels to a texel */

/* The last tuned kernel works in tiles of STRIP × BAND pixels, with a ring of widened rows. */
#define STRIP 256
#define BAND 128
#define RING_ROWS 4
#define RING_BYTES (RING_ROWS * 4 * STRIP * sizeof (float))
#define TUNED_OPTIONS                                                                              \
  HL_CPU_OPTIONS HL_DEFINE ("STRIP", STRIP) HL_DEFINE ("BAND", BAND)                               \
      HL_DEFINE ("RING_ROWS", RING_ROWS)

/* One kernel of the pyramid: @output is @coarse doubled, times @weights[0], plus @fine times
 * @weights[1]; or, without a @coarse, @fine halved. */
typedef struct
{
  HlSurface *fine, *coarse, *output;
  float weights[2];
} Rung;

typedef gboolean (*RungFunc) (const HlJob *job, const Rung *rung, GError **error);

static HlSurface *
new_octave (const HlGlow *self, const HlJob *job, int octave)
{
  return hl_surface_new (hl_run_get_device (job->run), hl_glow_get_octave_size (self, octave),
                         HL_PIXELS_FLOATS);
}

/* The weighted sum of @texels, which are that @octave, and of all coarser octaves. */
static HlSurface *
spread (const HlGlow *self,
        const HlJob *job,
        RungFunc launch,
        HlSurface *texels,
        int octave,
        GError **error)
{
  const gboolean last = octave + 1 == HL_GLOW_OCTAVES;
  g_autoptr (HlSurface) half = new_octave (self, job, octave + 1);
  g_autoptr (HlSurface) sum = new_octave (self, job, octave);
  g_autoptr (HlSurface) coarse = NULL;
  Rung rung = { .fine = texels, .output = half };

  if (!launch (job, &rung, error))
    return NULL;
  coarse = last ? hl_surface_ref (half) : spread (self, job, launch, half, octave + 1, error);
  rung = (Rung){
    texels, coarse, sum, { last ? self->weights[HL_GLOW_OCTAVES] : 1, self->weights[octave] }
  };
  return coarse != NULL && launch (job, &rung, error) ? g_steal_pointer (&sum) : NULL;
}

static gboolean
launch_textbook_rung (const HlJob *job, const Rung *rung, GError **error)
{
  const HlLaunch halve = {
    .program = TEXTBOOK,
    .kernel = "soft_bloom_halve",
    .stage = "glow",
    .range = hl_surface_get_size (rung->output),
    .args = { HL_READ_IMAGE (rung->fine), HL_WRITE_IMAGE (rung->output) },
  };
  const HlLaunch twice = {
    .program = TEXTBOOK,
    .kernel = "soft_bloom_double",
    .stage = "glow",
    .range = hl_surface_get_size (rung->output),
    .args = { HL_READ_IMAGE (rung->coarse), HL_READ_IMAGE (rung->fine),
              HL_WRITE_IMAGE (rung->output), HL_FLOAT (rung->weights[0]),
              HL_FLOAT (rung->weights[1]) },
  };

  return hl_job_launch_pixels (job, rung->coarse == NULL ? halve : twice, error);
}

static HlSurface *
make_textbook_glow (const HlGlow *self, const HlJob *job, GError **error)
{
  const float start[2] = { (float) self->x.overview_start, (float) self->y.overview_start };
  const float step[2] = { (float) self->x.overview_step, (float) self->y.overview_step };
  g_autoptr (HlSurface) grid = new_octave (self, job, 0);
  const HlLaunch gather = {
    .program = TEXTBOOK,
    .kernel = "soft_bloom_gather",
    .stage = "bright",
    .range = hl_surface_get_size (grid),
    .args = { HL_READ_IMAGE (job->inputs[HL_GLOW_OVERVIEW]), HL_WRITE_IMAGE (grid),
              HL_VALUE (self->ramp), HL_VALUE (start), HL_VALUE (step) },
  };

  return hl_job_launch_pixels (job, gather, error)
             ? spread (self, job, launch_textbook_rung, grid, 0, error)
             : NULL;
}

gboolean
hl_glow_launch_textbook (const HlGlow *self, const HlJob *job, GError **error)
{
  const float start[2] = { (float) self->x.output_start, (float) self->y.output_start };
  const float step[2] = { (float) self->x.output_step, (float) self->y.output_step };
  g_autoptr (HlSurface) glow =
      self->stage == HL_GLOW_BRIGHT ? NULL : make_textbook_glow (self, job, error);
  const HlLaunch bright = {
    .program = TEXTBOOK,
    .kernel = "soft_bloom_bright",
    .stage = "bright",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output), HL_VALUE (self->ramp) },
  };
  const HlLaunch apply = {
    .program = TEXTBOOK,
    .kernel = "soft_bloom_apply",
    .args = { HL_READ_IMAGE (job->input), HL_READ_IMAGE (glow), HL_WRITE_IMAGE (job->output),
              HL_VALUE (start), HL_VALUE (step), HL_FLOAT (self->strength),
              HL_TABLE (self->dither, sizeof self->dither), HL_INT (self->stage == HL_GLOW_GLOW) },
  };

  if (self->stage == HL_GLOW_BRIGHT)
    return hl_job_launch_pixels (job, bright, error);
  return glow != NULL && hl_job_launch_pixels (job, apply, error);
}

/* Keeps an axis as it is if @input and @output are equally long there. */
static HlTaps
make_rung_taps (int input, int output)
{
  if (input == output)
    return hl_taps_area (input, output, 0, 1);
  return input > output ? hl_taps_halve (input) : hl_taps_double (input);
}

static gboolean
launch_tuned_rung (const HlJob *job, const Rung *rung, GError **error)
{
  static const float plain[2] = { 1, 0 };
  HlSurface *input = rung->coarse != NULL ? rung->coarse : rung->fine;
  const HlSize from = hl_surface_get_size (input);
  const HlSize to = hl_surface_get_size (rung->output);
  g_auto (HlTaps) across = make_rung_taps (from.width, to.width);
  g_auto (HlTaps) down = make_rung_taps (from.height, to.height);
  const HlLaunch launch = {
    .program = TUNED,
    .options = TUNED_OPTIONS,
    .kernel = "soft_bloom_spread",
    .stage = "glow",
    .args = { HL_BUFFERS (input, rung->output),
              HL_TAPS (across),
              HL_TAPS (down),
              HL_READ_BUFFER (rung->fine),
              { HL_ARG_VALUE, rung->coarse != NULL ? rung->weights : plain, sizeof plain } },
  };

  return hl_job_launch_workers (job, launch, hl_count_parts (down.outputs, 16),
                                hl_taps_get_scratch_bytes (&across), error);
}

static HlTaps
make_halving_taps (const HlGlowAxis *axis)
{
  return hl_taps_chain (hl_glow_taps_onto (axis), hl_taps_halve (axis->texels));
}

/* The grid's weight is 0, so it is never stored: the first kernel goes straight to octave 1.
 * Halving vertically in that kernel decodes each pixel three times, so a large picture leaves that
 * to a second kernel. */
static HlSurface *
make_tuned_glow (const HlGlow *self, const HlJob *job, GError **error)
{
  const gboolean at_once = self->y.overview_step <= MAX_STEP_AT_ONCE;
  g_auto (HlTaps) across = make_halving_taps (&self->x);
  g_auto (HlTaps) down = at_once ? make_halving_taps (&self->y) : hl_glow_taps_onto (&self->y);
  g_autoptr (HlSurface) collected = hl_surface_new (
      hl_run_get_device (job->run), (HlSize){ across.outputs, down.outputs }, HL_PIXELS_FLOATS);
  g_autoptr (HlSurface) octave = at_once ? hl_surface_ref (collected) : new_octave (self, job, 1);
  const HlLaunch gather = {
    .program = TUNED,
    .options = TUNED_OPTIONS,
    .kernel = "soft_bloom_collect",
    .stage = "bright",
    .args = { HL_BUFFERS (job->inputs[HL_GLOW_OVERVIEW], collected), HL_TAPS (across),
              HL_TAPS (down), HL_VALUE (self->ramp) },
  };

  if (!hl_job_launch_workers (job, gather, down.outputs, hl_taps_get_scratch_bytes (&across), error)
      || (!at_once
          && !launch_tuned_rung (job, &(Rung){ .fine = collected, .output = octave }, error)))
    return NULL;
  return spread (self, job, launch_tuned_rung, octave, 1, error);
}

gboolean
hl_glow_launch_on_buffers (const HlGlow *self, const HlJob *job, GError **error)
{
  g_auto (HlTaps) across =
      hl_taps_chain (hl_taps_double (self->x.texels / 2), hl_glow_taps_back (&self->x));
  g_auto (HlTaps) down =
      hl_taps_chain (hl_taps_double (self->y.texels / 2), hl_glow_taps_back (&self->y));
  g_autoptr (HlSurface) glow =
      self->stage == HL_GLOW_BRIGHT ? NULL : make_tuned_glow (self, job, error);
  const HlLaunch bright = {
    .program = TUNED,
    .options = TUNED_OPTIONS,
    .kernel = "soft_bloom_show_bright",
    .stage = "bright",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (self->ramp) },
  };
  const HlLaunch apply = {
    .program = TUNED,
    .options = TUNED_OPTIONS,
    .kernel = "soft_bloom_finish",
    .stage = "result",
    .args = { HL_BUFFERS (job->input, job->output), HL_TAPS (across), HL_TAPS (down),
              HL_READ_BUFFER (glow), HL_INT (across.inputs), HL_FLOAT (self->strength),
              HL_TABLE (self->dither, sizeof self->dither), HL_INT (self->stage == HL_GLOW_GLOW) },
  };
  const int tiles = hl_count_parts (across.outputs, STRIP) * hl_count_parts (down.outputs, BAND);

  if (self->stage == HL_GLOW_BRIGHT)
    return hl_job_launch_workers (job, bright, down.outputs, 0, error);
  return glow != NULL && hl_job_launch_workers (job, apply, tiles, RING_BYTES, error);
}
