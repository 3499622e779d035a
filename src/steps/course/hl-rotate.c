/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-rotate-tiles.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SLACK 1e-6

enum
{
  ANGLE,
  SAMPLING,
  CANVAS
};

enum
{
  SAME,
  EXPAND,
  CROP
};

/* Quarter turns are exact, so that they only move pixels. */
static HlTurn
turn_by (double degrees)
{
  double within = fmod (degrees, 360);
  HlTurn turn = { cos (within * G_PI / 180), sin (within * G_PI / 180) };

  if (fmod (within, 90) == 0)
    turn = (HlTurn){ round (turn.cosine), round (turn.sine) };
  return turn;
}

/* From the job's output surface back to its input surface. */
static HlTurn
turn_back (const HlJob *job)
{
  HlTurn turn = turn_by (hl_step_get_real (job->step, ANGLE));

  turn.from = (HlPoint){ job->output_size.width / 2.0 - job->output_rect.x,
                         job->output_size.height / 2.0 - job->output_rect.y };
  turn.to = (HlPoint){ job->input_size.width / 2.0 - job->input_rect.x,
                       job->input_size.height / 2.0 - job->input_rect.y };
  return turn;
}

static gboolean
mixes (HlSampling sampling)
{
  return sampling == HL_SAMPLING_LINEAR || sampling == HL_SAMPLING_CUBIC;
}

/* A turn that lands on pixel centres has nothing to mix. */
static HlSampling
get_sampling (const HlJob *job)
{
  const HlSampling sampling = (HlSampling) hl_step_get_choice (job->step, SAMPLING);
  const HlTurn turn = turn_back (job);
  const HlPoint first = hl_turn_point (&turn, 0, 0);

  return turn.cosine * turn.sine == 0 && first.x == floor (first.x) && first.y == floor (first.y)
                 && mixes (sampling)
             ? HL_SAMPLING_NEAREST
             : sampling;
}

/* From the surface that has a work-item per pixel to the other one. */
static HlTurn
get_turn (const HlJob *job)
{
  HlTurn back = turn_back (job);

  return get_sampling (job) == HL_SAMPLING_SCATTER
             ? (HlTurn){ back.cosine, -back.sine, back.to, back.from }
             : back;
}

static HlSize
get_size (const HlStep *step, HlSize input)
{
  HlTurn turn = turn_by (hl_step_get_real (step, ANGLE));
  double c = fabs (turn.cosine);
  double s = fabs (turn.sine);
  double width = input.width * c + input.height * s;
  double height = input.width * s + input.height * c;
  double scale = MIN ((input.width - 1 + c + s) / width, (input.height - 1 + c + s) / height);

  if (hl_step_get_choice (step, CANVAS) == EXPAND)
    return (HlSize){ (int) ceil (width - SLACK), (int) ceil (height - SLACK) };
  if (hl_step_get_choice (step, CANVAS) == CROP)
    return (HlSize){ MAX ((int) (scale * input.width + SLACK), 1),
                     MAX ((int) (scale * input.height + SLACK), 1) };
  return input;
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return fmod (hl_step_get_real (step, ANGLE), 360) == 0;
}

static gboolean
swaps_axes (const HlStep *step)
{
  return fabs (remainder (hl_step_get_real (step, ANGLE), 180)) > 45;
}

/* The box in the whole input around the centres of the output's pixels. */
static void
find_bounds (const HlJob *job, HlPoint *low, HlPoint *high)
{
  const HlTurn turn = turn_back (job);
  double reach_x = (job->output_rect.width - 1) / 2.0;
  double reach_y = (job->output_rect.height - 1) / 2.0;
  HlPoint middle = hl_turn_point (&turn, reach_x + 0.5, reach_y + 0.5);
  HlPoint half = { reach_x * fabs (turn.cosine) + reach_y * fabs (turn.sine),
                   reach_x * fabs (turn.sine) + reach_y * fabs (turn.cosine) };

  middle = (HlPoint){ middle.x + job->input_rect.x, middle.y + job->input_rect.y };
  *low = (HlPoint){ middle.x - half.x, middle.y - half.y };
  *high = (HlPoint){ middle.x + half.x, middle.y + half.y };
}

static HlRect
get_source (HlJob *job)
{
  HlPoint low, high;
  HlRect rect;

  find_bounds (job, &low, &high);
  rect = (HlRect){ (int) floor (low.x), (int) floor (low.y) };
  rect.width = (int) floor (high.x) + 1 - rect.x;
  rect.height = (int) floor (high.y) + 1 - rect.y;
  return hl_rect_grow (rect, get_sampling (job) == HL_SAMPLING_CUBIC ? 2 : 1);
}

static gboolean
is_opaque (const HlJob *job)
{
  /* A sampler's coarse weights may let a little of the border in. The cubic's outer taps may
   * lie outside: their weights are negative, so alpha only grows without them. */
  double margin = mixes (get_sampling (job)) ? 0.52 : 0.02;
  HlPoint low, high;

  find_bounds (job, &low, &high);
  return hl_surface_is_opaque (job->input) && get_sampling (job) != HL_SAMPLING_SCATTER
         && MIN (low.x, low.y) > margin && high.x < job->input_size.width - margin
         && high.y < job->input_size.height - margin;
}

/* Both of the loops that only move pixels, for floats. */
static void
move_deep (const HlImage *input, HlImage *output, HlTurn turn, gboolean scatters)
{
  const HlImage *own = scatters ? input : output, *other = scatters ? output : input;

  for (int y = 0; y < own->height; y++)
    for (int x = 0; x < own->width; x++)
      {
        const HlPoint p = hl_turn_point (&turn, x + 0.5, y + 0.5);
        float *here = hl_image_float_pixel (own, x, y), *there;

        if (!hl_point_is_within (p, other))
          continue;
        there = hl_image_float_pixel (other, (int) p.x, (int) p.y);
        memcpy (scatters ? there : here, scatters ? here : there, 4 * sizeof (float));
      }
}

/* The output starts transparent. */
static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  static void (*const loops[]) (const HlImage *, HlImage *, HlTurn) = { hl_loop_mix, hl_loop_gather,
                                                                        hl_loop_scatter,
                                                                        hl_loop_cubic };
  const HlSampling sampling = get_sampling (job);

  if (hl_job_is_deep (job) && !mixes (sampling))
    move_deep (input, output, get_turn (job), sampling == HL_SAMPLING_SCATTER);
  else
    loops[sampling](input, output, get_turn (job));
  return TRUE;
}

static HlSurface *
prepare_input (const HlJob *job, GError **error)
{
  return get_sampling (job) == HL_SAMPLING_LINEAR ? hl_job_premultiply (job, error)
                                                  : hl_surface_ref (job->input);
}

static const HlStageCode code[] = {
  [HL_SAMPLING_LINEAR] = { "textbook/rotate.cl", "rotate_linear", HL_LOOPS, "hl_loop_mix" },
  [HL_SAMPLING_NEAREST] = { "textbook/rotate.cl", "rotate_nearest", HL_LOOPS, "hl_loop_gather" },
  [HL_SAMPLING_SCATTER] = { "textbook/rotate.cl", "rotate_scatter", HL_LOOPS, "hl_loop_scatter" },
  [HL_SAMPLING_CUBIC] = { "textbook/rotate.cl", "rotate_cubic", HL_LOOPS, "hl_loop_cubic" },
};

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlSampling sampling = get_sampling (job);
  const HlTurn turn = get_turn (job);
  const HlSize own =
      hl_surface_get_size (sampling == HL_SAMPLING_SCATTER ? job->input : job->output);
  const HlSize other =
      hl_surface_get_size (sampling == HL_SAMPLING_SCATTER ? job->output : job->input);
  const HlPoint centre = hl_turn_point (&turn, own.width / 2.0, own.height / 2.0);
  g_autoptr (HlSurface) input = prepare_input (job, error);
  HlLaunch launch = {
    .program = code[sampling].program,
    .kernel = code[sampling].kernel,
    .range = own,
    .args = { HL_READ_IMAGE (input), HL_WRITE_IMAGE (job->output), HL_FLOAT (turn.cosine),
              HL_FLOAT (turn.sine), HL_FLOAT (centre.x - other.width / 2.0),
              HL_FLOAT (centre.y - other.height / 2.0) },
  };

  if (sampling == HL_SAMPLING_SCATTER)
    launch.args[1].kind = HL_ARG_WRITE_CLEARED;
  return input != NULL && hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  const HlSampling sampling = (HlSampling) hl_step_get_choice (step, SAMPLING);

  return code[mixes (sampling) && fmod (hl_step_get_real (step, ANGLE), 90) == 0
                  ? HL_SAMPLING_NEAREST
                  : sampling];
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  return hl_rotate_launch_tiles (job, get_sampling (job), get_turn (job), error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  const HlSampling sampling = get_sampling (job);
  const HlTurn turn = get_turn (job);
  const HlPoint middle =
      hl_turn_point (&turn, job->output_rect.width / 2.0, job->output_rect.height / 2.0);
  const float floats[4] = { (float) middle.x, (float) middle.y, (float) turn.cosine,
                            (float) turn.sine };
  const gboolean deep = hl_job_is_deep (job);
  g_autoptr (HlSurface) input = deep ? hl_surface_ref (job->input) : prepare_input (job, error);
  const HlLaunch launch = {
    .program = "tuned/gpu/rotate.cl",
    .kernel = sampling == HL_SAMPLING_NEAREST ? "rotate_pick_columns"
              : deep                          ? "rotate_deep_columns"
                                              : "rotate_columns",
    .args = { HL_IMAGES (input, job->output), HL_VALUE (floats) },
  };

  if (sampling == HL_SAMPLING_SCATTER || sampling == HL_SAMPLING_CUBIC)
    return textbook (job, error);
  return input != NULL && hl_job_launch_columns (job, launch, error);
}

static const HlChoice sampling_choices[] = {
  { "linear", N_ ("Linear") },
  { "nearest", N_ ("Nearest") },
  { "scatter", N_ ("Scatter") },
  { "cubic", N_ ("Cubic") },
  { NULL },
};

static const HlChoice canvas_choices[] = {
  { "same", N_ ("Same Size") },
  { "expand", N_ ("Expand") },
  { "crop", N_ ("Crop") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "angle",
      .label = N_ ("Angle"),
      .description = N_ ("Rotation angle"),
      .unit = N_ ("°"),
      .flags = HL_PARAM_MAIN | HL_PARAM_UNBOUNDED | HL_PARAM_GRID,
      .min = -180,
      .max = 180,
      .initial = 0,
      .digits = 1,
  },
  {
      .name = "sampling",
      .label = N_ ("Sampling"),
      .description = N_ ("Rotation sampling"),
      .kind = HL_PARAM_CHOICE,
      .choices = sampling_choices,
  },
  {
      .name = "canvas",
      .label = N_ ("Canvas"),
      .description = N_ ("Rotation canvas"),
      .kind = HL_PARAM_CHOICE,
      .choices = canvas_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "angle=0", 0 },
  { "angle=30", 2 },
  { "angle=-90 canvas=expand", 0 },
  { "angle=-123.4 canvas=expand", 2 },
  { "angle=5 canvas=crop", 2 },
  { "angle=17 sampling=nearest", HL_EXACT_BUT_FOR_TIES },
  { "angle=17 sampling=scatter", HL_EITHER_MAY_WIN },
  { "angle=-7 sampling=cubic", 1 },
  { NULL },
};

const HlStepType hl_step_rotate = {
  .name = "rotate",
  .title = N_ ("Rotate"),
  .summary = N_ ("Turn the picture clockwise about its centre"),
  .group = HL_GROUP_FRAME,
  .flags = HL_STEP_ANY_INPUT,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  .get_size = get_size,
  .get_source = get_source,
  .swaps_axes = swaps_axes,
  .is_opaque = is_opaque,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
