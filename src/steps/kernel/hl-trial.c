/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-trial.h"

#include "steps/kernel/hl-reach.h"

#include <math.h>

/* A picture of a middling size is tried as it is, since a kernel may have that size built in. */
#define MIN_SIDE 32
#define MAX_PIXELS (1 << 20)
#define STAND_IN ((HlSize){ 192, 128 })

/* Room for the longest row, and for a range that overshoots. */
#define ROOM (HL_TRIAL_PITCH + 2)

/* A buffer of which less than this share is touched is no picture. */
#define MIN_SHARE 0.25
#define GOOD_COVERAGE 0.7
#define CLEARLY_BETTER 0.02

#define OVERLONG_RANGE "6WH"
#define GROUP_FOR_EACH_ROW "256H"

/* What one run has shown. */
typedef struct
{
  char global_size[sizeof ((HlBinding *) NULL)->global_size];
  double coverage; /* of the outputs or, without any, of the inputs: 1 if each element is touched */
  HlReach reach;
  gboolean strayed;
} Outcome;

typedef struct
{
  HlBinding binding;
  HlSandbox *sandbox;
  HlSandboxTask task;
  gboolean has_pitch;
  Outcome best;
} Trial;

/* Values that vary, so that conditions go both ways. */
static GBytes *
make_pattern (const HlBinding *binding, guint index, gsize length)
{
  const HlPixelFormat format = hl_binding_get_format (binding, index);
  void *data = g_malloc0 (length);

  for (gsize i = 0; i < length / hl_scalar_get_size (format.scalar); i++)
    {
      const double value = (double) (i * 37 % 251) * format.white / 255;

      hl_scalar_store (format.scalar, data, i,
                       hl_scalar_is_real (format.scalar) ? value : (double) (gint64) value);
    }
  return g_bytes_new_take (data, length);
}

static guint
count_channels (const Trial *self, guint index, guint32 reach)
{
  const HlSize size = self->binding.sizes[index];
  double per_pixel = reach / (double) hl_size_area (size);

  if (self->has_pitch && per_pixel > HL_TRIAL_PITCH - 2)
    {
      const guint last_row = 1 + (reach - 1) % (HL_TRIAL_PITCH * (guint) size.width);

      per_pixel = ceil (last_row / (double) size.width);
    }
  return per_pixel < MIN_SHARE ? 0 : per_pixel < 2.2 ? 1 : per_pixel < 3.5 ? 3 : 4;
}

/* The share of the picture that was touched, less what was touched past its end. */
static double
measure_coverage (const Trial *self, const HlPlan *plan, const Outcome *outcome, guint index)
{
  const HlArgument *argument = &self->binding.signature->arguments[index];
  const HlPixelFormat format = hl_binding_get_format (&self->binding, index);
  const guint8 *marks = hl_planning_get_marks (plan, index);
  const gsize area = hl_size_area (self->binding.sizes[index]);
  const gsize reach = format.is_image ? area : outcome->reach.regions[index].reach;
  const gsize elements = format.layout == HL_PIXELS_AUTO
                             ? area * MAX (outcome->reach.channels[index], 1)
                             : area * format.pixel_stride / format.mark_stride;
  double sum = 0;

  if (marks == NULL || argument->usage.is_unseen)
    return (double) MIN (reach, elements) / (double) MAX (reach, elements);
  for (gsize i = 0; i < reach; i++)
    sum += marks[i] ? (i < elements || self->has_pitch ? 1 : -1) : 0;
  return sum / (double) elements;
}

/* Whether a word has given an input three or four channels, of which the range reaches only one. */
static gboolean
leaves_channels_unread (const Trial *self, const Outcome *outcome)
{
  for (guint i = 0; i < self->binding.signature->n_arguments; i++)
    {
      const HlArgument *argument = &self->binding.signature->arguments[i];

      if (argument->role == HL_ROLE_INPUT && argument->type->width == 1
          && outcome->reach.channels[i] == 1
          && hl_layout_count_channels (self->binding.layouts[i]) > 1)
        return TRUE;
    }
  return FALSE;
}

static void
judge (const Trial *self, const HlPlan *plan, Outcome *outcome)
{
  const HlSignature *signature = self->binding.signature;
  const HlGuardLog *log = hl_planning_get_log (plan);

  memcpy (outcome->reach.regions, log->regions, sizeof log->regions);
  outcome->strayed = log->strays[1].access != 0;
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      const HlArgument *argument = &signature->arguments[i];

      if (hl_argument_is_pixel_buffer (argument))
        outcome->reach.channels[i] = count_channels (self, i, log->regions[i].reach);
      if (signature->n_outputs > 0 ? hl_argument_is_written_picture (argument)
                                   : hl_argument_is_pixel_buffer (argument))
        outcome->coverage = MAX (outcome->coverage, measure_coverage (self, plan, outcome, i));
    }
  if (hl_binding_count_buffer_elements (&self->binding) > 0)
    outcome->coverage = 1;
  if (outcome->strayed || leaves_channels_unread (self, outcome))
    outcome->coverage /= 2;
}

/* Keeps the outcome if it is the first, or clearly the best. */
static gboolean
try_range (Trial *self, const char *global_size, GError **error)
{
  const HlSignature *signature = self->binding.signature;
  g_autoptr (HlPlan) plan = NULL;
  Outcome outcome = { 0 };
  double ms;

  g_strlcpy (outcome.global_size, global_size, sizeof outcome.global_size);
  g_strlcpy (self->binding.global_size, outcome.global_size, sizeof self->binding.global_size);
  if ((plan = hl_planning_make_plan (&self->binding, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      HlPlanArgument *planned = hl_plan_get_argument (plan, i);

      planned->is_read_back = FALSE;
      if (hl_argument_is_pixel_buffer (&signature->arguments[i]))
        planned->length *= self->binding.layouts[i] != HL_PIXELS_AUTO ? 2
                           : self->has_pitch                          ? ROOM
                                                                      : 5;
      if (hl_argument_is_read_picture (&signature->arguments[i]))
        planned->content = make_pattern (&self->binding, i, planned->length);
    }
  hl_planning_add_guard (plan, &self->binding, TRUE);
  if (!hl_sandbox_run (self->sandbox, &self->task, plan, &ms, error))
    return FALSE;
  judge (self, plan, &outcome);
  if (self->best.global_size[0] == '\0' || outcome.coverage > self->best.coverage + CLEARLY_BETTER)
    self->best = outcome;
  return TRUE;
}

/* Whether every buffer had one value a pixel, in a kernel that is told the picture's width. */
static gboolean
may_have_more_channels (const Trial *self)
{
  const HlSignature *signature = self->binding.signature;
  gboolean has_width = FALSE, has_open_layout = FALSE;

  for (guint i = 0; i < signature->n_arguments; i++)
    {
      if (self->best.reach.channels[i] > 1)
        return FALSE;
      has_width |= signature->arguments[i].measure == HL_MEASURE_WIDTH;
      has_open_layout |=
          self->best.reach.channels[i] == 1 && self->binding.layouts[i] == HL_PIXELS_AUTO;
    }
  return has_width && has_open_layout && !self->has_pitch;
}

/* On too long a range, a kernel that checks `i < width * height * 3` stops at its own end, and so
 * shows its channels. One without a check strays, and shows nothing. */
static gboolean
try_overlong_range (Trial *self, GError **error)
{
  const Outcome usual = self->best;
  gboolean has_colour = FALSE;

  self->best = (Outcome){ 0 };
  if (!try_range (self, OVERLONG_RANGE, error))
    return FALSE;
  for (guint i = 0; i < self->binding.signature->n_arguments; i++)
    has_colour |= self->best.reach.channels[i] > 1
                  && self->best.reach.regions[i].reach <= 4 * hl_size_area (self->binding.sizes[i]);
  if (has_colour && self->best.coverage > GOOD_COVERAGE && !self->best.strayed)
    g_strlcpy (self->best.global_size, "WHC", sizeof self->best.global_size);
  else
    self->best = usual;
  return TRUE;
}

/* The short ranges come first: a kernel that takes a row for each work-item would be very slow on a
 * range of pixels. They are skipped for one that loops over its range, which covers the picture on
 * any and runs best on a long one. */
static gboolean
try_flat_ranges (Trial *self, GError **error)
{
  const guint questions = self->binding.signature->file->usage.questions;
  Outcome by_lines = { 0 };

  if (!(questions & HL_ASKS_RANGE_SIZE))
    {
      if (!try_range (self, "H", error)
          || (self->best.coverage < 1 && !try_range (self, "W", error)))
        return FALSE;
      if (self->best.coverage > GOOD_COVERAGE)
        return TRUE;
      by_lines = self->best;
      self->best = (Outcome){ 0 };
    }
  if (!try_range (self, "WH", error)
      || (may_have_more_channels (self) && !try_overlong_range (self, error))
      || (self->best.coverage < GOOD_COVERAGE && !try_range (self, "WHC", error)))
    return FALSE;
  if (by_lines.coverage > self->best.coverage + CLEARLY_BETTER)
    self->best = by_lines;
  return self->best.coverage > GOOD_COVERAGE || !(questions & HL_ASKS_GROUP_ID)
         || try_range (self, GROUP_FOR_EACH_ROW, error);
}

static gboolean
has_pixel_buffer (const HlSignature *signature)
{
  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_pixel_buffer (&signature->arguments[i]))
      return TRUE;
  return FALSE;
}

/* Where some of a group only load its halo, the groups overlap, and it takes more of them. */
static gboolean
try_overlapping_groups (Trial *self, GError **error)
{
  const double written = self->best.coverage * (double) hl_size_area (self->binding.output_size);
  g_autofree char *global_size = NULL;
  HlRange range;
  long tile;

  if (!hl_binding_get_range (&self->binding, &range, NULL, error))
    return FALSE;
  tile = lrint ((double) range.local[0]
                * sqrt (MAX (written, 0) / (double) range.global[0] / (double) range.global[1]));
  if (self->best.strayed || tile < 1 || tile >= (long) range.local[0])
    return TRUE;
  global_size = g_strdup_printf ("%zuW/%ldx%zuH/%ld", range.local[0], tile, range.local[1],
                                 MAX (tile + (long) range.local[1] - (long) range.local[0], 1));
  return try_range (self, global_size, error);
}

static gboolean
try_unless_covered (Trial *self, const char *global_size, GError **error)
{
  return self->best.coverage >= 1 || try_range (self, global_size, error);
}

/* @input_range (nullable) has a work-item for each pixel of the input. */
static gboolean
try_planar_ranges (Trial *self, const char *input_range, GError **error)
{
  const HlSignature *signature = self->binding.signature;
  const gboolean may_overlap = signature->file->usage.has_local_memory;

  if (!try_range (self, "WxH", error)
      || (may_overlap && self->best.coverage < 1 && !try_overlapping_groups (self, error)))
    return FALSE;
  /* With images, id 0 is the column: anything else is the kernel's mistake. */
  if (has_pixel_buffer (signature)
      && (!try_unless_covered (self, "HxW", error) || !try_unless_covered (self, "WCxH", error)))
    return FALSE;
  return input_range == NULL || try_unless_covered (self, input_range, error);
}

/* A range for each named buffer's length in turn, until one writes nowhere astray. */
static gboolean
try_buffer_ranges (Trial *self, GError **error)
{
  const HlBinding *binding = &self->binding;

  for (guint i = 0; i < binding->signature->n_arguments && self->best.coverage < 1; i++)
    if (binding->signature->arguments[i].role == HL_ROLE_BUFFER)
      {
        g_autofree char *length = g_strdup_printf (
            "%u", binding->numbers[i]->len / binding->signature->arguments[i].type->width);

        if (!try_range (self, length, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
try_ranges (Trial *self, const char *input_range, GError **error)
{
  const HlSignature *signature = self->binding.signature;
  const guint dimensions = signature->file->usage.dimensions;
  g_autofree char *usual = g_strdup (self->binding.global_size);
  const gboolean is_settled = !hl_step_is_default (self->binding.step, HL_KERNEL_GLOBAL_SIZE)
                              || dimensions == 0 || g_str_equal (usual, "WHC");

  if (is_settled)
    return try_range (self, usual, error);
  if (hl_binding_count_buffer_elements (&self->binding) > 0)
    return try_buffer_ranges (self, error);
  if (dimensions == 1)
    return try_flat_ranges (self, error);
  if (dimensions == 2)
    return try_planar_ranges (self, input_range, error);
  return try_range (self, usual, error)
         && (!has_pixel_buffer (signature) || try_unless_covered (self, "HxWxC", error));
}

static gboolean
needs_trial (const HlBinding *binding)
{
  const HlSignature *signature = binding->signature;
  const HlUsage *usage = &signature->file->usage;
  const gboolean has_open_range = usage->dimensions == 1
                                  || (usage->has_local_memory && hl_usage_has_fixed_group (usage))
                                  || !hl_size_equal (binding->input_size, binding->output_size);

  if (hl_binding_count_buffer_elements (binding) > 0)
    return usage->dimensions == 1 && hl_signature_count_role (signature, HL_ROLE_BUFFER) > 1;
  return has_pixel_buffer (signature) || (signature->n_outputs > 0 && has_open_range);
}

/* Makes the trial's picture a middling one. An output of another size scales along, as its word
 * says. */
static void
use_stand_in (HlBinding *binding)
{
  const HlSize real = binding->input_size;

  if (MIN (real.width, real.height) >= MIN_SIDE
      && MAX (hl_size_area (real), hl_size_area (binding->output_size)) <= MAX_PIXELS)
    return;
  if (!hl_size_equal (binding->input_size, binding->output_size))
    {
      if (hl_size_area (hl_step_get_size (binding->step, STAND_IN)) > MAX_PIXELS)
        return;
      binding->output_size = hl_step_get_size (binding->step, STAND_IN);
    }
  else
    binding->output_size = STAND_IN;
  binding->input_size = STAND_IN;
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    binding->sizes[i] = hl_argument_is_written_picture (&binding->signature->arguments[i])
                            ? binding->output_size
                            : STAND_IN;
}

static char *
describe_input_range (const HlBinding *binding)
{
  return g_strdup_printf ("%dx%d", binding->input_size.width, binding->input_size.height);
}

gboolean
hl_trial_complete_binding (HlBinding *binding,
                           HlSandbox *sandbox,
                           const HlSandboxTask *task,
                           GError **error)
{
  const HlSignature *signature = binding->signature;
  g_autofree Trial *self = g_new0 (Trial, 1);
  g_autofree char *input_range = NULL;

  hl_binding_guess_global_size (binding);
  *self = (Trial){ *binding, sandbox };
  for (guint i = 0; i < signature->n_arguments; i++)
    self->has_pitch |= signature->arguments[i].measure == HL_MEASURE_PITCH;
  if (task != NULL && needs_trial (binding))
    {
      self->task = *task;
      self->task.is_quiet = TRUE;
      use_stand_in (&self->binding);
      if (!hl_size_equal (binding->input_size, binding->output_size))
        input_range = describe_input_range (&self->binding);
      if (!try_ranges (self, input_range, error)
          || !hl_reach_refuse_tables (&self->best.reach, &self->binding, error))
        return FALSE;
      if (g_strcmp0 (self->best.global_size, input_range) == 0)
        {
          g_free (input_range);
          input_range = describe_input_range (binding);
          g_strlcpy (binding->global_size, input_range, sizeof binding->global_size);
        }
      else
        g_strlcpy (binding->global_size, self->best.global_size, sizeof binding->global_size);
    }
  hl_reach_settle_layouts (&self->best.reach, &self->binding);
  memcpy (binding->layouts, self->binding.layouts, sizeof binding->layouts);
  return TRUE;
}
