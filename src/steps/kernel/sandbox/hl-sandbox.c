/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/sandbox/hl-sandbox.h"

#include "core/hl-text.h"
#include "steps/kernel/sandbox/hl-sandbox-link.h"

#include <glib/gi18n-lib.h>

#define LIMIT_VARIABLE "HALATION_KERNEL_SECONDS"
#define BUILD_SECONDS 30.0
#define RUN_SECONDS 10.0 /* a runtime may finish compiling at the first launch */
#define RUN_SECONDS_PER_PIXEL 1e-6

/* A child never forgets a program, and typing makes many. */
#define MAX_PROGRAMS 32

typedef struct
{
  guint32 number;
  char *log; /* NULL if it was built */
} Program;

struct _HlSandbox
{
  int device;
  HlLink *link;         /* NULL while there is no child */
  GHashTable *programs; /* text → Program */
  HlPlan *held;         /* the arguments whose content the child still has; the rest are empty */
  gboolean timed_out;
};

static void
free_program (gpointer data)
{
  g_free (((Program *) data)->log);
  g_free (data);
}

HlSandbox *
hl_sandbox_new (int device)
{
  HlSandbox *self = g_new (HlSandbox, 1);

  *self = (HlSandbox){ device, NULL,
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_program),
                       hl_plan_new () };
  return self;
}

static void
stop_child (HlSandbox *self)
{
  g_clear_pointer (&self->link, hl_link_free);
  g_hash_table_remove_all (self->programs);
  g_array_set_size (self->held->arguments, 0);
}

void
hl_sandbox_free (HlSandbox *self)
{
  stop_child (self);
  g_hash_table_unref (self->programs);
  hl_plan_free (self->held);
  g_free (self);
}

gboolean
hl_sandbox_take_timeout (HlSandbox *self)
{
  const gboolean timed_out = self->timed_out;

  self->timed_out = FALSE;
  return timed_out;
}

static double
get_time_limit (const HlSandboxTask *task, HlOrderKind kind)
{
  const char *setting = g_getenv (LIMIT_VARIABLE);
  double seconds = 0;

  if (setting == NULL || !hl_text_parse_number (setting, &seconds) || seconds <= 0)
    seconds = RUN_SECONDS + RUN_SECONDS_PER_PIXEL * (double) task->n_pixels;
  return kind == HL_ORDER_RUN ? seconds : MAX (seconds, BUILD_SECONDS);
}

static void
explain_silence (const HlSandboxTask *task, HlOrderKind kind, HlOutcome outcome, GError **error)
{
  const double seconds = get_time_limit (task, kind);

  if (outcome == HL_OUTCOME_TIMED_OUT && kind != HL_ORDER_RUN)
    hl_fail (error, HL_ERROR_KERNEL, _ ("The compiler was stopped after %.0f s of work on “%s”"),
             seconds, task->file);
  else if (outcome == HL_OUTCOME_TIMED_OUT)
    hl_fail (error, HL_ERROR_KERNEL,
             _ ("The kernel in “%s” was stopped after %.0f s. Look for a loop that never ends; if "
                "it is only slow, set %s to a longer limit."),
             task->file, seconds, LIMIT_VARIABLE);
  else if (kind != HL_ORDER_RUN)
    hl_fail (error, HL_ERROR_KERNEL, _ ("The compiler crashed on “%s”"), task->file);
  else
    hl_fail (error, HL_ERROR_KERNEL,
             _ ("The kernel in “%s” crashed. Look for an index or a coordinate out of bounds."),
             task->file);
}

/* With a @log, the compiler's refusal is put there and is no failure. */
static gboolean
ask (HlSandbox *self,
     const HlSandboxTask *task,
     HlOrder order,
     HlAnswer *answer,
     char **log,
     GError **error)
{
  HlReply reply =
      hl_link_ask (self->link, order, order.kind == HL_ORDER_BUILD ? task->text : task->kernel,
                   get_time_limit (task, order.kind), task->is_quiet, task->cancellable);
  g_autofree char *message = reply.message != NULL ? g_utf8_make_valid (reply.message, -1) : NULL;

  g_free (reply.message);
  *answer = reply.answer;
  self->timed_out = reply.outcome == HL_OUTCOME_TIMED_OUT;
  if (reply.outcome == HL_OUTCOME_ANSWERED && log != NULL && answer->code == HL_ERROR_KERNEL)
    *log = g_steal_pointer (&message);
  if (reply.outcome == HL_OUTCOME_ANSWERED && message == NULL)
    return TRUE;

  if (reply.outcome == HL_OUTCOME_ANSWERED)
    hl_fail (error, answer->code, "%s", message);
  else if (!g_cancellable_set_error_if_cancelled (task->cancellable, error))
    explain_silence (task, order.kind, reply.outcome, error);
  /* A GPU's context is unusable after a fault. */
  stop_child (self);
  return FALSE;
}

gboolean
hl_sandbox_build (HlSandbox *self, const HlSandboxTask *task, const char **log, GError **error)
{
  const Program *known = g_hash_table_lookup (self->programs, task->text);
  Program program = { 0 };
  HlAnswer answer;

  if (known != NULL)
    {
      *log = known->log;
      return TRUE;
    }
  if (g_hash_table_size (self->programs) == MAX_PROGRAMS)
    stop_child (self);
  if (self->link == NULL && (self->link = hl_link_new (self->device, error)) == NULL)
    return FALSE;
  program.number = g_hash_table_size (self->programs);
  if (!ask (self, task, (HlOrder){ HL_ORDER_BUILD, program.number }, &answer, &program.log, error))
    return FALSE;
  g_hash_table_insert (self->programs, g_strdup (task->text), g_memdup2 (&program, sizeof program));
  *log = program.log;
  return TRUE;
}

static HlOrder
make_order (const HlSandbox *self, const HlSandboxTask *task, HlOrderKind kind)
{
  const Program *program = g_hash_table_lookup (self->programs, task->text);

  return (HlOrder){ kind, program->number };
}

gboolean
hl_sandbox_get_log (HlSandbox *self, const HlSandboxTask *task, char **log, GError **error)
{
  HlAnswer answer;

  *log = NULL;
  return ask (self, task, make_order (self, task, HL_ORDER_LOG), &answer, log, error);
}

gsize
hl_sandbox_get_max_group (HlSandbox *self, const HlSandboxTask *task, GError **error)
{
  HlAnswer answer;

  return ask (self, task, make_order (self, task, HL_ORDER_INQUIRE), &answer, NULL, error)
             ? answer.max_group
             : 0;
}

/* Spares the copying of an input that the child has from the last run. */
static void
compare_with_held (HlSandbox *self, HlPlan *plan)
{
  g_array_set_size (self->held->arguments, MAX (self->held->arguments->len, plan->arguments->len));
  for (guint i = 0; i < plan->arguments->len; i++)
    {
      HlPlanArgument *argument = hl_plan_get_argument (plan, i),
                     *held = hl_plan_get_argument (self->held, i);
      const gboolean lasts =
          argument->kind >= HL_PLAN_BUFFER && !argument->is_written && argument->content != NULL;

      argument->is_unchanged = lasts && held->content == argument->content
                               && held->kind == argument->kind && held->texel == argument->texel
                               && hl_size_equal (held->size, argument->size);
      g_clear_pointer (&held->content, g_bytes_unref);
      *held = *argument;
      held->content = lasts ? g_bytes_ref (argument->content) : NULL;
    }
}

gboolean
hl_sandbox_run (HlSandbox *self,
                const HlSandboxTask *task,
                HlPlan *plan,
                double *ms,
                GError **error)
{
  const int memory = hl_link_get_memory (self->link);
  HlAnswer answer;

  compare_with_held (self, plan);
  if (!hl_wire_put_plan (memory, plan, error))
    {
      stop_child (self);
      return FALSE;
    }
  if (!ask (self, task, make_order (self, task, HL_ORDER_RUN), &answer, NULL, error))
    return FALSE;
  *ms = answer.ms;
  return hl_wire_take_results (memory, plan, error);
}
