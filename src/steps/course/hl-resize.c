/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-pick.h"
#include "steps/course/hl-taps.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In 16 bits, each tap may be rounded by 1/256 of a level. */
#define MAX_NARROW_TAPS 16

/* From this many rows of the input to one of the output, skipping some of them pays. */
#define SKIPPING_RATIO 2.5

#define STRIP_ROWS 4
#define WIDEST_GROUP 128
#define GPU_OPTIONS                                                                                \
  HL_GPU_OPTIONS HL_DEFINE ("STRIP_ROWS", STRIP_ROWS) HL_DEFINE ("WIDEST_GROUP", WIDEST_GROUP)

enum
{
  WIDTH,
  HEIGHT,
  FIT,
  FILTER
};

typedef enum
{
  AREA,
  LINEAR,
  NEAREST,
  LANCZOS
} Filter;

static gboolean
check (const HlStep *step, GError **error)
{
  const gboolean has_side =
      hl_step_get_integer (step, WIDTH) > 0 || hl_step_get_integer (step, HEIGHT) > 0;

  if (hl_step_get_integer (step, FIT) > 0)
    return !has_side
           || hl_fail (error, HL_ERROR_USAGE,
                       _ ("“fit” chooses the width and the height. Leave out either it or them"));
  return has_side
         || hl_fail (error, HL_ERROR_USAGE, _ ("Give a width, a height or both, or a size to fit"));
}

static void
suggest (HlStep *step, HlSize input)
{
  hl_step_set_number (step, WIDTH, MAX (input.width / 2, 1));
}

static int
get_side (double given, double other_given, int side, int other_side)
{
  return (int) (given > 0 ? given : MAX (floor (side * other_given / other_side + 0.5), 1));
}

static HlSize
get_size (const HlStep *step, HlSize input)
{
  const int fit = hl_step_get_integer (step, FIT);
  int width = hl_step_get_integer (step, WIDTH);
  int height = hl_step_get_integer (step, HEIGHT);

  if (fit > 0 && input.width >= input.height)
    width = MIN (fit, input.width);
  else if (fit > 0)
    height = MIN (fit, input.height);
  return (HlSize){ get_side (width, height, input.width, input.height),
                   get_side (height, width, input.height, input.width) };
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_size_equal (get_size (step, input), input);
}

/* A picture that keeps its size has nothing to mix. */
static Filter
get_filter (const HlJob *job)
{
  return hl_size_equal (job->input_size, job->output_size)
             ? NEAREST
             : (Filter) hl_step_get_choice (job->step, FILTER);
}

static HlTaps
make_taps (const HlJob *job, int inputs, int outputs)
{
  static HlTaps (*const makers[]) (int, int, double, double) = {
    [AREA] = hl_taps_area,
    [LINEAR] = hl_taps_linear,
    [LANCZOS] = hl_taps_lanczos,
  };

  return makers[get_filter (job)](inputs, outputs, 0, (double) inputs / outputs);
}

static void
reference_filtered (const HlJob *job, const HlImage *input, HlImage *output)
{
  g_auto (HlTaps) across = make_taps (job, input->width, output->width);
  g_auto (HlTaps) down = make_taps (job, input->height, output->height);

  hl_taps_resample (&across, &down, hl_rows_between (input, output));
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  if (get_filter (job) == NEAREST)
    hl_pick (input, output, HL_NO_MIRROR);
  else
    reference_filtered (job, input, output);
  return TRUE;
}

static const HlStageCode code[] = {
  [AREA] = { "textbook/resize.cl", "resize_area", "sequential/hl-taps.c", "hl_taps_resample" },
  [LINEAR] = { "textbook/resize.cl", "resize_linear", "sequential/hl-taps.c", "hl_taps_resample" },
  [NEAREST] = { "textbook/resize.cl", "resize_nearest", HL_LOOPS, "hl_loop_pick" },
  [LANCZOS] = { "textbook/resize.cl", "resize_lanczos", "sequential/hl-taps.c",
                "hl_taps_resample" },
};

static gboolean
textbook (const HlJob *job, GError **error)
{
  g_autoptr (HlSurface) input =
      get_filter (job) == LINEAR ? hl_job_premultiply (job, error) : hl_surface_ref (job->input);
  const HlLaunch launch = {
    .program = "textbook/resize.cl",
    .kernel = code[get_filter (job)].kernel,
    .args = { HL_READ_IMAGE (input), HL_WRITE_IMAGE (job->output) },
  };

  return input != NULL && hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return code[hl_step_get_choice (step, FILTER)];
}

/* The kernels that count in 16 bits, or let a sampler mix, take neither floats nor negative
 * weights. A sampler's weights may have as few as 8 bits. */
static gboolean
may_be_coarse (const HlJob *job)
{
  return !hl_job_is_deep (job) && get_filter (job) != LANCZOS;
}

static gboolean
launch_narrow (const HlJob *job, const HlTaps *across, const HlTaps *down, GError **error)
{
  g_autoptr (GBytes) columns = hl_taps_quantise (across, 8);
  g_autoptr (GBytes) rows = hl_taps_quantise (down, 1);
  const HlLaunch launch = {
    .program = "tuned/cpu/resize-narrow.cl",
    .kernel = "resize_narrow",
    .args = { HL_BUFFERS (job->input, job->output),
              HL_TABLE (g_bytes_get_data (columns, NULL), g_bytes_get_size (columns)),
              HL_INT (hl_count_parts (across->width, 2)),
              HL_TABLE (g_bytes_get_data (rows, NULL), g_bytes_get_size (rows)),
              HL_INT (hl_count_parts (down->width, 2)),
              HL_INT (hl_surface_is_opaque (job->input)) },
  };

  return hl_job_launch_workers (
      job, launch, down->outputs,
      8 * HL_LANES * (gsize) hl_count_parts (across->inputs + 1, HL_LANES), error);
}

static gboolean
launch_filtered (const HlJob *job, GError **error)
{
  g_auto (HlTaps) across = make_taps (job, job->input_size.width, job->output_size.width);
  g_auto (HlTaps) down = make_taps (job, job->input_size.height, job->output_size.height);
  const HlLaunch wide = {
    .program = "tuned/cpu/resize.cl",
    .kernel = hl_job_is_deep (job) ? "resize_deep" : "resize_rows",
    .args = { HL_BUFFERS (job->input, job->output), HL_TAPS (across), HL_TAPS (down),
              HL_INT (hl_surface_is_opaque (job->input)) },
  };

  if (may_be_coarse (job) && MAX (across.width, down.width) <= MAX_NARROW_TAPS)
    return launch_narrow (job, &across, &down, error);
  return hl_job_launch_workers (job, wide, down.outputs, hl_taps_get_scratch_bytes (&across),
                                error);
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlSize size = job->output_size;
  const HlLaunch halve = {
    .program = "tuned/cpu/resize-narrow.cl",
    .kernel = "resize_half",
    .args = { HL_BUFFERS (job->input, job->output) },
  };

  if (get_filter (job) == NEAREST)
    return hl_pick_launch_on_buffers (job, HL_NO_MIRROR, error);
  if (may_be_coarse (job) && hl_surface_is_opaque (job->input)
      && hl_size_equal (job->input_size, (HlSize){ 2 * size.width, 2 * size.height }))
    return hl_job_launch_workers (job, halve, size.height, 0, error);
  return launch_filtered (job, error);
}

static gboolean
launch_strips (const HlJob *job, GError **error)
{
  const HlSize size = job->output_size;
  g_auto (HlTaps) across = make_taps (job, job->input_size.width, size.width);
  g_auto (HlTaps) down = make_taps (job, job->input_size.height, size.height);
  /* A sampler's weights have 8 bits and ignore alpha. That is good enough for an opaque picture's
   * mean, as long as no one read counts for much. */
  const gboolean in_pairs =
      may_be_coarse (job) && hl_surface_is_opaque (job->input) && down.inputs >= 2 * down.outputs;
  gint32 count, span;
  g_autofree float *reads = hl_taps_list_reads (&down, in_pairs, &count);
  HlLaunch launch = {
    .program = "tuned/gpu/resize.cl",
    .options = GPU_OPTIONS,
    .kernel = "resize_strips",
    .args = { HL_IMAGES (job->input, job->output), HL_TAPS (across),
              HL_TABLE (reads, 2 * sizeof *reads * (gsize) count * (gsize) size.height),
              HL_VALUE (count), HL_VALUE (span) },
  };
  const int group = hl_launch_fit_row (job->run, &launch, WIDEST_GROUP, error);

  /* The most outputs whose input columns fit into one group, wherever the strip starts. */
  span = 1 + MAX (group - across.width - 1, 0) * across.outputs / across.inputs;
  span = MIN (span, WIDEST_GROUP);
  launch.group = (HlSize){ group, 1 };
  launch.range = (HlSize){ hl_count_parts (size.width, span) * group,
                           hl_count_parts (size.height, STRIP_ROWS) };
  return group > 0 && hl_launch (job->run, &launch, error);
}

/* The linear filter reads two rows for each that it makes. */
static gboolean
prefers_buffer (const HlStep *step, const HlSurface *input)
{
  const HlSize size = hl_surface_get_size (input);

  return hl_step_get_choice (step, FILTER) == LINEAR && hl_surface_is_opaque (input)
         && hl_surface_get_pixel_type (input) == HL_PIXELS_BYTES
         && size.height >= SKIPPING_RATIO * get_size (step, size).height;
}

static gboolean
launch_columns (const HlJob *job, GError **error)
{
  const float step[2] = { (float) job->input_size.width / (float) job->output_size.width,
                          (float) job->input_size.height / (float) job->output_size.height };
  g_autoptr (HlSurface) input = hl_job_premultiply (job, error);
  const HlLaunch sampling = {
    .program = "tuned/gpu/resize.cl",
    .options = GPU_OPTIONS,
    .kernel = "resize_columns",
    .args = { HL_IMAGES (input, job->output), HL_VALUE (step) },
  };
  const HlLaunch skipping = {
    .program = "tuned/gpu/resize.cl",
    .options = GPU_OPTIONS,
    .kernel = "resize_skipping",
    .args = { HL_READ_BUFFER (input), HL_SIZE (job->input_size), HL_WRITE_IMAGE (job->output),
              HL_SIZE (job->output_size), HL_VALUE (step) },
  };
  const gboolean skips =
      hl_surface_is_in_buffer (job->input) && prefers_buffer (job->step, job->input);

  return input != NULL && hl_job_launch_columns (job, skips ? skipping : sampling, error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  if (get_filter (job) == NEAREST)
    return textbook (job, error);
  return get_filter (job) == LINEAR && may_be_coarse (job) ? launch_columns (job, error)
                                                           : launch_strips (job, error);
}

static const HlChoice filter_choices[] = {
  { "area", N_ ("Area") },
  { "linear", N_ ("Linear") },
  { "nearest", N_ ("Nearest") },
  { "lanczos", N_ ("Lanczos") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "width",
      .label = N_ ("Width"),
      .description = N_ ("Resized width"),
      .unit = N_ ("px"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_MAIN | HL_PARAM_LENGTH | HL_PARAM_OPTIONAL | HL_PARAM_LOGARITHMIC,
      .min = 1,
      .max = HL_MAX_SIDE,
  },
  {
      .name = "height",
      .label = N_ ("Height"),
      .description = N_ ("Resized height"),
      .unit = N_ ("px"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_LENGTH | HL_PARAM_OPTIONAL | HL_PARAM_LOGARITHMIC,
      .min = 1,
      .max = HL_MAX_SIDE,
  },
  {
      .name = "fit",
      .label = N_ ("Fit Within"),
      .description = N_ ("Longest side"),
      .unit = N_ ("px"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_LENGTH | HL_PARAM_OPTIONAL | HL_PARAM_LOGARITHMIC,
      .min = 1,
      .max = HL_MAX_SIDE,
  },
  {
      .name = "filter",
      .label = N_ ("Filter"),
      .description = N_ ("Resize filter"),
      .kind = HL_PARAM_CHOICE,
      .choices = filter_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "width=20", 1 },
  { "width=50 height=7", 1 },
  { "width=37 height=21 filter=linear", 2 },
  { "width=25 height=40 filter=nearest", 0 },
  { "fit=30 filter=lanczos", 1 },
  { NULL },
};

const HlStepType hl_step_resize = {
  .name = "resize",
  .title = N_ ("Resize"),
  .summary = N_ ("Scale the picture; one side alone keeps its shape"),
  .group = HL_GROUP_FRAME,
  .flags = HL_STEP_SCALES,
  .params = params,
  .inputs = (const HlInput[]){ { HL_EXTENT_WHOLE }, { HL_EXTENT_END } },
  .examples = examples,
  .check = check,
  .suggest = suggest,
  .is_neutral = is_neutral,
  .get_size = get_size,
  .prefers_buffer = prefers_buffer,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
