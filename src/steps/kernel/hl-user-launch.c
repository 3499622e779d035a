/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-user-launch.h"

#include "cl/hl-recording.h"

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
      HlPictureUse use = { HL_NO_PICTURE, HL_NO_PICTURE };

      if (argument->role >= HL_ROLE_INPUT)
        {
          self->formats[i] = hl_binding_get_format (outcome->binding, i);
          g_clear_pointer (&hl_plan_get_argument (call->plan, i)->content, g_bytes_unref);
        }
      if (hl_argument_is_read_picture (argument))
        use.read = hl_recording_find_picture (recording, job->inputs[argument->input]);
      if (hl_argument_is_written_picture (argument) && argument->stage == G_MAXUINT)
        {
          const HlPixelLayout layout = self->formats[i].layout;

          use.written = self->result;
          self->has_holes =
              !hl_surface_is_opaque (job->output)
              && (self->makes_opaque
                  || (layout != HL_PIXELS_PACKED && hl_layout_count_channels (layout) < 4));
        }
      g_array_append_val (call->uses, use);
    }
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
  return TRUE;
}
