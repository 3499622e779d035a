/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-user-launch.h"

#include "cl/hl-recording.h"
#include "core/hl-pixel-value.h"

#include <glib/gi18n-lib.h>

static gboolean
check_strays (const HlRunOutcome *outcome, GError **error)
{
  g_autofree char *remark = NULL;

  if (!outcome->was_guarded || hl_planning_get_log (outcome->plan)->strays[FALSE].access == 0
      || outcome->notes->remarks->len == 0)
    return TRUE;
  /* The remark on a stray read is a run's first. */
  remark = hl_step_remark_to_string (&g_array_index (outcome->notes->remarks, HlStepRemark, 0));
  return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("%s Mend that before its host code is written."),
                  remark);
}

/* The child would not upload the very same bytes again, but a host program has to. */
static void
renew_contents (HlPlan *plan)
{
  for (guint i = 0; i < plan->arguments->len; i++)
    {
      HlPlanArgument *argument = hl_plan_get_argument (plan, i);
      g_autoptr (GBytes) old = argument->content;

      if (old != NULL)
        argument->content = g_bytes_new (g_bytes_get_data (old, NULL), argument->length);
    }
}

static gboolean
makes_opaque (const HlRunOutcome *outcome)
{
  return hl_step_get_choice (outcome->binding->step, HL_KERNEL_OUTPUT_ALPHA) == HL_ALPHA_OPAQUE
         || g_strcmp0 (g_hash_table_lookup (outcome->notes->guesses, "output-alpha"), "opaque")
                == 0;
}

/* Whether the picture at @index is the result, or one of its planes. */
static gboolean
is_in_result (const HlSignature *signature, guint index)
{
  const HlArgument *argument = &signature->arguments[index];

  for (guint i = 0; i < signature->n_arguments && hl_argument_is_written_picture (argument); i++)
    if (hl_argument_is_written_picture (&signature->arguments[i])
        && signature->arguments[i].stage == G_MAXUINT)
      return i == index || (signature->arguments[i].plane >= 0 && argument->plane >= 0);
  return FALSE;
}

static HlPixelFormat
get_format (const HlRunOutcome *outcome, guint index)
{
  const HlSignature *signature = outcome->binding->signature;
  const char *full_scale = g_hash_table_lookup (outcome->notes->guesses, "full-scale");
  const HlPixelFormat bound = hl_binding_get_format (outcome->binding, index);
  HlPixelFormat format =
      outcome->binding->is_deep[index] ? *hl_pixel_format_by_channel (&bound) : bound;

  if (!is_in_result (signature, index))
    return format;
  format.is_plane = signature->arguments[index].plane >= 0 && format.layout >= HL_PIXELS_RED;
  if (full_scale != NULL)
    format.white = g_ascii_strtod (full_scale, NULL);
  return format;
}

static void
describe_pictures (const HlJob *job, const HlRunOutcome *outcome, HlCall *call)
{
  const HlSignature *signature = outcome->binding->signature;
  HlRecording *recording = hl_recording_of (job->run);
  HlUserLaunch *self = call->detail = g_new0 (HlUserLaunch, 1);

  self->input = hl_recording_find_picture (recording, job->input);
  self->result = hl_recording_add_picture (recording, job->output);
  self->makes_opaque = makes_opaque (outcome);
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      const HlArgument *argument = &signature->arguments[i];
      HlPictureUse use = { HL_NO_PICTURE,
                           is_in_result (signature, i) ? self->result : HL_NO_PICTURE };

      if (argument->role >= HL_ROLE_INPUT)
        {
          self->formats[i] = get_format (outcome, i);
          g_clear_pointer (&hl_plan_get_argument (call->plan, i)->content, g_bytes_unref);
        }
      if (hl_argument_is_read_picture (argument))
        use.read = hl_recording_find_picture (recording, job->inputs[argument->input]);
      g_array_append_val (call->uses, use);
    }
}

/* Makes the picture from the kernel's bytes just as @self says, and compares it with the step's. */
static gboolean
check_description (HlUserLaunch *self,
                   const HlJob *job,
                   const HlRunOutcome *outcome,
                   GError **error)
{
  const HlSignature *signature = outcome->binding->signature;
  const HlImage *real = hl_surface_read (job->output, job->run, error);
  g_autoptr (HlImage) made =
      real != NULL ? hl_image_new_of_type (hl_image_get_size (real), real->type, error) : NULL;

  if (made == NULL)
    return FALSE;
  for (guint i = 0; i < signature->n_arguments; i++)
    if (is_in_result (signature, i))
      hl_pixel_format_unpack (
          &self->formats[i],
          g_bytes_get_data (hl_plan_get_argument (outcome->plan, i)->content, NULL), made);
  for (int y = 0; y < made->height && signature->n_outputs > 0; y++)
    for (int x = 0; x < made->width; x++)
      {
        const HlPixelValue ours = hl_pixel_value_at (made, x, y);
        const HlPixelValue theirs = hl_pixel_value_at (real, x, y);

        if (ours.levels[0] != theirs.levels[0] || ours.levels[1] != theirs.levels[1]
            || ours.levels[2] != theirs.levels[2])
          return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("No host code can be written for “%s”"),
                          signature->file->kernel_name);
        self->has_holes |= theirs.levels[3] != (self->makes_opaque ? 255 : ours.levels[3]);
      }
  return TRUE;
}

gboolean
hl_user_launch_record (const HlJob *job,
                       const HlRunOutcome *outcome,
                       HlSandbox *sandbox,
                       HlSandboxTask task,
                       HlPlan *plan,
                       GError **error)
{
  HlCall *call = hl_recording_add_launch (hl_recording_of (job->run), job->run, plan);
  double ms;

  task.kernel = outcome->binding->signature->file->kernel->name->text;
  task.is_quiet = TRUE;
  renew_contents (plan);
  if (!check_strays (outcome, error) || !hl_sandbox_run (sandbox, &task, plan, &ms, error))
    return FALSE;
  call->times = plan->launch_times;
  describe_pictures (job, outcome, call);
  return check_description (call->detail, job, outcome, error);
}
