/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-gaussian-explain.h"
#include "steps/course/hl-gaussian-images.h"
#include "steps/hl-job.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A tile's ring of rows should fit the first cache. Its margins above and below are extra work. */
#define RING_BYTES (32 << 10)
#define MIN_STRIP 64
#define RADII_A_BAND 48

enum
{
  AMOUNT,
  SIGMA,
  THRESHOLD
};

typedef struct
{
  const HlImage *input;
  HlImage *output;
  float amount, least;
  HlColour *row;
  float dither[16];
} Sharpening;

static HlGaussian
get_taps (const HlStep *step)
{
  return hl_gaussian_new (hl_step_get_real (step, SIGMA));
}

static int
get_margin (const HlStep *step)
{
  return hl_gaussian_get_radius (hl_step_get_real (step, SIGMA));
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, AMOUNT) == 0;
}

static void
read_premultiplied (gconstpointer source, int y, HlColour *row)
{
  const HlImage *image = source;

  hl_image_read_floats (image, 0, y, image->width, (float *) row);
  for (int x = 0; x < image->width; x++)
    for (int c = 0; c < 3; c++)
      row[x].c[c] *= row[x].c[3];
}

/* Adds to each pixel what the blur took from it. */
static void
sharpen_row (gpointer target, int y, const HlColour *blurred)
{
  const Sharpening *self = target;
  const int width = self->input->width;

  hl_image_read_floats (self->input, 0, y, width, (float *) self->row);
  for (int x = 0; x < width; x++)
    for (int c = 0; c < 3 && MIN (self->row[x].c[3], blurred[x].c[3]) > 0; c++)
      {
        float *value = &self->row[x].c[c];
        const float gap = *value - blurred[x].c[c] / blurred[x].c[3];

        if (fabsf (gap) >= self->least)
          *value = CLAMP (*value + self->amount * gap, -FLT_MAX, FLT_MAX);
        *value += self->dither[4 * (y % 4) + x % 4] / 255;
      }
  hl_image_write_floats (self->output, 0, y, width, (float *) self->row);
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  const HlGaussian taps = get_taps (job->step);
  g_autofree HlColour *row = g_new (HlColour, input->width);
  Sharpening self = { input, output, (float) hl_step_get_real (job->step, AMOUNT),
                      (float) (hl_step_get_real (job->step, THRESHOLD) / 255), row };

  hl_job_get_dither (job, self.dither);
  hl_gaussian_filter (&taps, &taps, hl_image_get_size (input),
                      (HlRows){ read_premultiplied, input, sharpen_row, &self });
  return TRUE;
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/sharpen.cl", "sharpen", "sequential/hl-sharpen.c",
                        "sharpen_row" };
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlGaussian taps = get_taps (job->step);
  g_autoptr (HlSurface) across =
      hl_surface_new_like (job->input, hl_surface_get_size (job->input), HL_PIXELS_FLOATS);
  float dither[16];
  const HlLaunch launch = {
    .program = "textbook/sharpen.cl",
    .kernel = "sharpen",
    .args = { HL_READ_IMAGE (job->input), HL_READ_IMAGE (across), HL_WRITE_IMAGE (job->output),
              HL_TABLE (taps.weights, (2 * (gsize) taps.radius + 1) * sizeof (float)),
              HL_INT (taps.radius), HL_FLOAT (hl_step_get_real (job->step, AMOUNT)),
              HL_FLOAT (hl_step_get_real (job->step, THRESHOLD) / 255),
              HL_INT (hl_job_makes_bytes (job)), HL_TABLE (dither, sizeof dither) },
  };

  hl_job_get_dither (job, dither);
  return hl_gaussian_launch_textbook_pass (
             job, (HlGaussianPass){ &taps, FALSE, "result", job->input, across }, error)
         && hl_job_launch_pixels (job, launch, error);
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlGaussian taps = get_taps (job->step);
  const HlSize size = hl_surface_get_size (job->input);
  const int rows = 2 * taps.radius + 2; /* the ring, and the line that is being read */
  const int strip = RING_BYTES / (rows * (int) sizeof (HlColour)) / HL_LANES * HL_LANES;
  const HlSize tile = { MAX (strip, MIN_STRIP), RADII_A_BAND * MAX (taps.radius, 1) };
  const double input_white = hl_job_is_deep (job) ? 1 : 255;
  const double output_white = hl_job_makes_bytes (job) ? 255 : 1;
  float dither[16];
  const HlLaunch launch = {
    .program = "tuned/cpu/sharpen.cl",
    .kernel = "sharpen_tiles",
    .args = { HL_BUFFERS (job->input, job->output), HL_INT (hl_job_is_deep (job)),
              HL_INT (hl_surface_is_opaque (job->input)), HL_INT (hl_job_makes_bytes (job)),
              HL_FLOAT (output_white / input_white), HL_VALUE (tile),
              HL_TABLE (taps.weights + taps.radius, ((gsize) taps.radius + 1) * sizeof (float)),
              HL_INT (taps.radius), HL_FLOAT (hl_step_get_real (job->step, AMOUNT)),
              HL_FLOAT (hl_step_get_real (job->step, THRESHOLD) * input_white / 255),
              HL_TABLE (dither, sizeof dither) },
  };

  hl_job_get_dither (job, dither);
  return hl_job_launch_workers (
      job, launch,
      hl_count_parts (size.width, tile.width) * hl_count_parts (size.height, tile.height),
      (gsize) (rows * tile.width + 2 * taps.radius) * sizeof (HlColour), error);
}

static void
explain (const HlPixelQuestion *question, GArray *lines)
{
  const double sigma = hl_step_get_real (question->step, SIGMA);
  const double amount = hl_step_get_real (question->step, AMOUNT);
  double pixel[3], gap[3], result[3];
  float own[4];
  HlMix blurred;

  hl_image_read_floats (question->neighbours, question->x, question->y, 1, own);
  hl_gaussian_explain (question, sigma, HL_MIXING_ACROSS, lines);
  blurred = hl_gaussian_explain (question, sigma, HL_MIXING_DOWN, lines);
  hl_gaussian_explain_division (blurred, HL_MIXING_DOWN, lines);

  for (int c = 0; c < 3; c++)
    {
      pixel[c] = 255.0 * own[c];
      gap[c] = own[3] > 0 ? pixel[c] - 255 * blurred.c[c] / blurred.c[3] : 0;
      if (fabs (gap[c]) < hl_step_get_real (question->step, THRESHOLD))
        gap[c] = 0;
      result[c] = pixel[c] + amount * gap[c];
      if (question->neighbours->type == HL_PIXELS_BYTES)
        result[c] = CLAMP (result[c], 0, 255);
    }
  hl_explanation_add_heading (lines, _ ("The pixel, plus its difference from that × amount"));
  hl_explanation_add_term (lines, "\u00a0\u00a0", pixel, 0, 0);
  hl_explanation_add_term (lines, "\u00a0+", gap, amount, 2);
  hl_explanation_add_total (lines, "\u00a0=", result);
}

static const HlParam params[] = {
  {
      .name = "amount",
      .label = N_ ("Amount"),
      .description = N_ ("Sharpening amount"),
      .flags = HL_PARAM_MAIN,
      .max = 4,
      .initial = 1,
      .digits = 2,
  },
  {
      .name = "sigma",
      .label = N_ ("Sigma"),
      .description = N_ ("Sharpening sigma"),
      .unit = N_ ("px"),
      .flags = HL_PARAM_LENGTH | HL_PARAM_LOGARITHMIC,
      .min = 0.3,
      .max = 50,
      .initial = 1,
      .digits = 1,
  },
  {
      .name = "threshold",
      .label = N_ ("Threshold"),
      .description = N_ ("Sharpening threshold"),
      .max = 255,
  },
  { NULL },
};

/* A difference that lies just at the threshold may fall on either side of it. */
static const HlExample examples[] = {
  { "amount=1", 1 },
  { "amount=4 sigma=0.3", 1 },
  { "amount=0.5 sigma=3.5 threshold=2", 1 },
  { NULL },
};

const HlStepType hl_step_sharpen = {
  .name = "sharpen",
  .title = N_ ("Sharpen"),
  .summary = N_ ("Bring out fine detail"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  .get_margin = get_margin,
  .explain = explain,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
};
