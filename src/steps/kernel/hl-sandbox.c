/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-sandbox.h"

#include "core/hl-text.h"
#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-sandbox-link.h"
#include "steps/kernel/hl-signature.h"

#include <glib/gi18n-lib.h>

#define LIMIT_VARIABLE "HALATION_KERNEL_SECONDS"
#define BUILD_SECONDS 30.0
#define RUN_SECONDS 10.0 /* a runtime may finish compiling at the first launch */
#define RUN_SECONDS_PER_PIXEL 1e-6

/* A child never forgets a program, and typing makes many. */
#define MAX_PROGRAMS 32

/* Comes before a kernel's text to silence it. The arguments still have their effects. */
#define MUZZLE "#undef printf\n#define printf(...) ((void) (__VA_ARGS__), 0)\n#line 1\n"

struct _HlSandbox
{
  int device;
  HlLink *link;     /* NULL while there is no child */
  GPtrArray *built; /* the texts that the child has built; a program's number is its index */
  HlImage *input;   /* what the child holds a copy of, or NULL */
  HlStep failed;    /* the last step that ran out of time; its type is NULL if there is none */
  HlSize failed_size;
  GError *failure;
};

HlSandbox *
hl_sandbox_new (int device)
{
  HlSandbox *self = g_new0 (HlSandbox, 1);

  self->device = device;
  self->built = g_ptr_array_new_with_free_func (g_free);
  return self;
}

static void
stop_child (HlSandbox *self)
{
  g_clear_pointer (&self->link, hl_link_free);
  g_clear_pointer (&self->input, hl_image_unref);
  g_ptr_array_set_size (self->built, 0);
}

static void
forget_failure (HlSandbox *self)
{
  if (self->failure != NULL)
    hl_step_clear (&self->failed);
  g_clear_error (&self->failure);
}

void
hl_sandbox_free (HlSandbox *self)
{
  stop_child (self);
  forget_failure (self);
  g_ptr_array_unref (self->built);
  g_free (self);
}

static double
get_time_limit (const HlOrder *order)
{
  const char *setting = g_getenv (LIMIT_VARIABLE);
  double seconds = 0;

  if (setting == NULL || !hl_text_parse_number (setting, &seconds) || seconds <= 0)
    seconds = RUN_SECONDS + RUN_SECONDS_PER_PIXEL * (double) hl_size_area (order->size);
  return order->kind == HL_ORDER_BUILD ? MAX (seconds, BUILD_SECONDS) : seconds;
}

static GError *
explain_answer (const HlOrder *order, const HlReply *reply, const char *path)
{
  g_autofree char *message = order->kind == HL_ORDER_BUILD && reply->answer.code == HL_ERROR_KERNEL
                                 ? hl_problems_from_log (reply->message, path)
                                 : g_utf8_make_valid (reply->message, -1);

  return g_error_new_literal (HL_ERROR, (int) reply->answer.code, message);
}

static void
explain_silence (const HlOrder *order, const HlReply *reply, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  gboolean building = order->kind == HL_ORDER_BUILD;

  if (reply->outcome == HL_OUTCOME_STRAYED)
    hl_fail (error, HL_ERROR_KERNEL,
             _ ("The kernel in “%s” wrote to pixel (%d, %d), outside the image of %d × %d"), name,
             reply->stray_x, reply->stray_y, order->size.width, order->size.height);
  else if (reply->outcome == HL_OUTCOME_TIMED_OUT && building)
    hl_fail (error, HL_ERROR_KERNEL, _ ("The compiler was stopped after %.0f s of work on “%s”"),
             get_time_limit (order), name);
  else if (reply->outcome == HL_OUTCOME_TIMED_OUT)
    hl_fail (error, HL_ERROR_KERNEL,
             _ ("The kernel in “%s” was stopped after %.0f s. Look for a loop that never ends; if "
                "it is only slow, set %s to a longer limit."),
             name, get_time_limit (order), LIMIT_VARIABLE);
  else if (building)
    hl_fail (error, HL_ERROR_KERNEL, _ ("The compiler crashed on “%s”"), name);
  else
    hl_fail (error, HL_ERROR_KERNEL,
             _ ("The kernel in “%s” crashed. Look for an index or a coordinate out of bounds."),
             name);
}

static gboolean
ask (HlSandbox *self,
     const HlStep *step,
     const HlOrder *order,
     const char *text,
     HlReply *answered,
     GCancellable *cancellable,
     GError **error)
{
  HlReply reply = hl_link_ask (self->link, *order, text, get_time_limit (order), cancellable);
  g_autofree char *message = reply.message;
  GError *failure = NULL;

  if (reply.outcome == HL_OUTCOME_ANSWERED && message == NULL)
    {
      *answered = reply;
      return TRUE;
    }

  if (reply.outcome == HL_OUTCOME_ANSWERED)
    failure = explain_answer (order, &reply, hl_step_get_code (step)->path);
  else if (!g_cancellable_set_error_if_cancelled (cancellable, &failure))
    explain_silence (order, &reply, hl_step_get_code (step)->path, &failure);

  /* Whoever asks for the same again, such as each thumbnail, should not wait as long again. */
  if (reply.outcome == HL_OUTCOME_TIMED_OUT)
    {
      forget_failure (self);
      hl_step_init_copy (&self->failed, step);
      self->failed_size = order->size;
      self->failure = g_error_copy (failure);
    }
  /* A GPU's context is unusable after a fault, so only a compiler's complaint spares the child. */
  if (reply.outcome != HL_OUTCOME_ANSWERED || order->kind == HL_ORDER_RUN)
    stop_child (self);
  g_propagate_error (error, failure);
  return FALSE;
}

/* Sets the order's program, starting a child and building the text if need be. */
static gboolean
prepare (HlSandbox *self,
         const HlStep *step,
         const char *text,
         HlOrder *order,
         GCancellable *cancellable,
         GError **error)
{
  HlReply reply;

  if (g_ptr_array_find_with_equal_func (self->built, text, g_str_equal, &order->program))
    return TRUE;
  if (self->built->len == MAX_PROGRAMS)
    stop_child (self);
  if (self->link == NULL)
    self->link = hl_link_new (self->device, error);
  if (self->link == NULL)
    return FALSE;

  order->program = self->built->len;
  order->kind = HL_ORDER_BUILD;
  if (!ask (self, step, order, text, &reply, cancellable, error))
    return FALSE;
  g_ptr_array_add (self->built, g_strdup (text));
  return TRUE;
}

static gboolean
share_input (HlSandbox *self, HlImage *input, HlOrder *order, GError **error)
{
  order->new_input = input != self->input;
  if (!order->new_input)
    return TRUE;
  g_clear_pointer (&self->input, hl_image_unref);
  if (!hl_wire_put_pixels (hl_link_get_pixels (self->link), input, error))
    return FALSE;
  self->input = hl_image_ref (input);
  return TRUE;
}

/* Runs @text, which is the step's kernel in some form. */
static gboolean
run_text (HlSandbox *self,
          const HlStep *step,
          const char *text,
          const HlSignature *signature,
          HlImage *input,
          HlReply *reply,
          GCancellable *cancellable,
          GError **error)
{
  HlOrder order = { .size = hl_image_get_size (input), .group = hl_step_get_local_size (step) };

  if (!prepare (self, step, text, &order, cancellable, error)
      || !share_input (self, input, &order, error))
    return FALSE;

  order.kind = HL_ORDER_RUN;
  order.n_scalars = signature->n_params;
  for (guint i = 0; i < signature->n_params; i++)
    {
      const guint index = (guint) hl_step_find_param (step, signature->params[i].name);

      if (signature->params[i].kind == HL_PARAM_INTEGER)
        order.scalars[i].integer = hl_step_get_integer (step, index);
      else
        order.scalars[i].real = (float) hl_step_get_real (step, index);
    }
  return ask (self, step, &order, signature->kernel, reply, cancellable, error);
}

gboolean
hl_sandbox_run (HlSandbox *self,
                const HlStep *step,
                HlImage *input,
                HlImage *output,
                HlTiming *timing,
                GCancellable *cancellable,
                GError **error)
{
  const char *text = hl_step_get_code (step)->text;
  g_autofree char *muzzled = NULL;
  HlSignature signature;
  HlReply reply;

  if (self->failure != NULL && hl_step_equal (step, &self->failed)
      && hl_size_equal (hl_image_get_size (input), self->failed_size))
    {
      g_propagate_error (error, g_error_copy (self->failure));
      return FALSE;
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !hl_signature_read (&signature, hl_step_get_code (step)->path, text, error)
      || !run_text (self, step, text, &signature, input, &reply, cancellable, error)
      || !hl_wire_take_pixels (hl_link_get_pixels (self->link), output, error))
    return FALSE;

  *timing = (HlTiming){ .name = signature.kernel,
                        .stage = "result",
                        .ms = reply.answer.ms,
                        .dimensions = 2,
                        .global = hl_image_get_size (input),
                        .local = reply.answer.local };
  if (!reply.flooded || !reply.answer.guarded)
    return TRUE;

  /* The guard prints its finding, and a driver drops what its buffer has no room for. So only a
   * run in which nothing else is printed shows that no write went astray. */
  muzzled = g_strconcat (MUZZLE, hl_text_skip_mark (text), NULL);
  return run_text (self, step, muzzled, &signature, input, &reply, cancellable, error);
}
