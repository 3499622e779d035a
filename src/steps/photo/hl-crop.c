/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-crop.h"

#include "core/hl-text.h"
#include "steps/hl-job.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FREE "free"

/* Five decimals tell the pixels of the longest side apart. */
#define SHARE_STEPS 1e5

enum
{
  LEFT,
  TOP,
  RIGHT,
  BOTTOM,
  ASPECT
};

typedef struct
{
  int start, length;
} Span;

static gboolean
parse_side (char *text, double *side)
{
  return hl_text_parse_number (g_strstrip (text), side) && *side > 0;
}

gboolean
hl_aspect_parse (const char *text, HlAspect *aspect, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (text, ":/xX", -1);
  HlAspect parsed = { 0, 0 };

  if (*text != '\0' && !hl_text_same_name (text, FREE)
      && !(g_strv_length (sides) == 2 && parse_side (sides[0], &parsed.width)
           && parse_side (sides[1], &parsed.height) && isnormal (parsed.width / parsed.height)))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("aspect must be “free”, or a width and a height above 0 such as 16:9, not "
                       "“%s”"),
                    text);
  *aspect = parsed;
  return TRUE;
}

char *
hl_aspect_format (HlAspect self)
{
  g_autofree char *width = hl_text_format_number (self.width);
  g_autofree char *height = hl_text_format_number (self.height);

  return self.width > 0 ? g_strconcat (width, ":", height, NULL) : g_strdup (FREE);
}

HlAspect
hl_crop_get_aspect (const HlStep *step)
{
  HlAspect aspect = { 0, 0 };

  hl_aspect_parse (hl_step_get_text (step, ASPECT), &aspect, NULL);
  return aspect;
}

static Span
get_span (double first, double last, int side)
{
  const int start = MIN ((int) lround (first * side), side - 1);

  return (Span){ start, MAX ((int) lround (last * side) - start, 1) };
}

/* The middle of @span, if @length is shorter. */
static Span
narrow (Span span, double length)
{
  const int kept = length < span.length ? MAX ((int) lround (length), 1) : span.length;

  return (Span){ span.start + (span.length - kept) / 2, kept };
}

HlRect
hl_crop_get_rect (const HlStep *step, HlSize input)
{
  const HlAspect aspect = hl_crop_get_aspect (step);
  Span x = get_span (hl_step_get_real (step, LEFT), hl_step_get_real (step, RIGHT), input.width);
  Span y = get_span (hl_step_get_real (step, TOP), hl_step_get_real (step, BOTTOM), input.height);

  if (x.length * aspect.height > y.length * aspect.width)
    x = narrow (x, y.length * aspect.width / aspect.height);
  else if (aspect.width > 0)
    y = narrow (y, x.length * aspect.height / aspect.width);
  return (HlRect){ x.start, y.start, x.length, y.length };
}

static void
set_edge (HlStep *step, guint edge, int place, int side)
{
  hl_step_set_number (step, edge, round (SHARE_STEPS * place / side) / SHARE_STEPS);
}

void
hl_crop_set (HlStep *step, HlSize input, HlRect rect, HlAspect aspect)
{
  g_autofree char *text = hl_aspect_format (aspect);

  set_edge (step, LEFT, rect.x, input.width);
  set_edge (step, TOP, rect.y, input.height);
  set_edge (step, RIGHT, rect.x + rect.width, input.width);
  set_edge (step, BOTTOM, rect.y + rect.height, input.height);
  hl_step_set (step, step->type->params[ASPECT].name, aspect.width > 0 ? text : "", NULL);
}

static gboolean
check_order (const HlStep *step, guint first, guint last, GError **error)
{
  return hl_step_get_real (step, first) < hl_step_get_real (step, last)
         || hl_fail (error, HL_ERROR_USAGE,
                     /* Translators: left and right, or top and bottom. */
                     _ ("%s must be less than %s. All four edges are measured from the top left "
                        "corner, from 0 to 1"),
                     step->type->params[first].name, step->type->params[last].name);
}

static gboolean
check (const HlStep *step, GError **error)
{
  HlAspect aspect;

  return check_order (step, LEFT, RIGHT, error) && check_order (step, TOP, BOTTOM, error)
         && hl_aspect_parse (hl_step_get_text (step, ASPECT), &aspect, error);
}

static HlSize
get_size (const HlStep *step, HlSize input)
{
  return hl_rect_size (hl_crop_get_rect (step, input));
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_size_equal (get_size (step, input), input);
}

static HlRect
get_source (HlJob *job)
{
  const HlRect kept = hl_crop_get_rect (job->step, job->input_size);
  HlRect rect = job->output_rect;

  rect.x += kept.x;
  rect.y += kept.y;
  return rect;
}

/* The engine asks the steps before it for no more than
 * the rectangle that is kept. So a copy is all that
 * is left to do. */
static gboolean
copy_rectangle (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  memcpy (output->pixels, input->pixels, hl_image_get_byte_count (output));
  return TRUE;
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/crop.cl", "crop", "sequential/hl-crop.c", "copy_rectangle" };
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "textbook/crop.cl",
    .kernel = "crop",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const int words = (int) hl_pixel_type_get_size (hl_surface_get_pixel_type (job->input)) / 4;
  const HlSize size = { words * job->output_rect.width, job->output_rect.height };
  const HlLaunch launch = {
    .program = "tuned/cpu/crop.cl",
    .kernel = "crop_rows",
    .args = { HL_READ_BUFFER (job->input), HL_WRITE_BUFFER (job->output), HL_SIZE (size) },
  };

  return hl_job_launch_workers (job, launch, size.height, 0, error);
}

static const HlChoice aspect_forms[] = { { FREE }, { "W:H" }, { NULL } };

static const HlParam params[] = {
  [LEFT] = { "left", N_ ("Left"), N_ ("Crop’s left edge"), .max = 1, .digits = 3 },
  [TOP] = { "top", N_ ("Top"), N_ ("Crop’s top edge"), .max = 1, .digits = 3 },
  [RIGHT] = { "right", N_ ("Right"), N_ ("Crop’s right edge"), .max = 1, .initial = 1,
              .digits = 3 },
  [BOTTOM] = { "bottom", N_ ("Bottom"), N_ ("Crop’s bottom edge"), .max = 1, .initial = 1,
               .digits = 3 },
  [ASPECT] = { "aspect", N_ ("Aspect Ratio"), N_ ("Crop’s aspect ratio"), .kind = HL_PARAM_TEXT,
               .flags = HL_PARAM_OPTIONAL, .choices = aspect_forms },
  { NULL },
};

static const HlExample examples[] = {
  { "left=0.1 top=0.25 right=0.8 bottom=0.9", 0 },
  { "aspect=1:1", 0 },
  { "left=0.3 bottom=0.7 aspect=16:9", 0 },
  { NULL },
};

const HlStepType hl_step_crop = {
  .name = "crop",
  .title = N_ ("Crop"),
  .summary = N_ ("Keep a rectangle of the picture"),
  .group = HL_GROUP_FRAME,
  .params = params,
  .examples = examples,
  .check = check,
  .is_neutral = is_neutral,
  .get_size = get_size,
  .get_source = get_source,
  .get_stage_code = get_stage_code,
  .reference = copy_rectangle,
  .textbook = textbook,
  .on_buffers = on_buffers,
};
