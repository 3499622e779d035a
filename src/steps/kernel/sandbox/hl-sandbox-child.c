/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/sandbox/hl-sandbox-child.h"

#include "cl/hl-kernel-cache.h"
#include "cl/hl-program.h"
#include "steps/kernel/sandbox/hl-sandbox-wire.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct
{
  const char *wanted;
  HlDevices *devices;
  HlDevice *device;
  HlPlanRunner *runner;
} Child;

static const char *
name_program (const HlOrder *order)
{
  g_autofree char *name = g_strdup_printf ("user/%u", order->program);

  return g_intern_string (name);
}

static gboolean
run_plan (Child *self, const char *program, const char *kernel, HlAnswer *answer, GError **error)
{
  g_autoptr (HlPlan) plan = hl_wire_take_plan (HL_WIRE_MEMORY, error);

  return plan != NULL
         && hl_plan_runner_run (self->runner, program, kernel, plan, &answer->ms, error)
         && hl_wire_put_results (HL_WIRE_MEMORY, plan, error);
}

/* It travels as a refused program's log does. */
static gboolean
tell_log (const Child *self, const char *program, GError **error)
{
  g_autofree char *log = hl_program_get_log (self->device, program, error);

  return log != NULL && (*log == '\0' || hl_fail (error, HL_ERROR_KERNEL, "%s", log));
}

static gboolean
obey (Child *self, const HlOrder *order, const char *text, HlAnswer *answer, GError **error)
{
  const char *program = name_program (order);

  if (self->device == NULL
      && (self->device = hl_devices_open (self->devices, self->wanted, NULL, error)) == NULL)
    return FALSE;
  if (self->runner == NULL)
    self->runner = hl_plan_runner_new (self->device);
  if (order->kind == HL_ORDER_BUILD)
    return hl_program_add (self->device, program, text, error);
  if (order->kind == HL_ORDER_LOG)
    return tell_log (self, program, error);
  if (order->kind == HL_ORDER_INQUIRE)
    return (answer->max_group = hl_plan_runner_get_max_group (self->runner, program, text, error))
           > 0;
  return run_plan (self, program, text, answer, error);
}

static gboolean
serve_order (Child *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  const char *message = "";
  HlAnswer answer = { 0 };
  HlOrder order;

  if (!hl_wire_receive (HL_WIRE_SOCKET, &order, sizeof order))
    return FALSE;
  text = g_malloc0 ((gsize) order.text_length + 1);
  if (!hl_wire_receive (HL_WIRE_SOCKET, text, order.text_length))
    return FALSE;

  if (!obey (self, &order, text, &answer, &error))
    {
      answer.code = error->domain == HL_ERROR ? (HlError) error->code : HL_ERROR_FAILED;
      message = error->message[0] != '\0' ? error->message : _ ("The compiler gave no reason");
    }
  answer.text_length = (guint32) strlen (message);
  /* What the kernel printed must arrive before the answer. */
  (void) fflush (stdout);
  return hl_wire_send (HL_WIRE_SOCKET, &answer, sizeof answer)
         && hl_wire_send (HL_WIRE_SOCKET, message, answer.text_length);
}

/* However the parent ends, its socket closes. PR_SET_PDEATHSIG would not do: it fires when the
 * thread that started the child ends. */
static gpointer
outlive_nobody (gpointer data)
{
  struct pollfd parent = { .fd = HL_WIRE_SOCKET, .events = POLLRDHUP };

  while (poll (&parent, 1, -1) < 1)
    ;
  _exit (0);
}

/* A crash here is expected, and should leave no core file; and if memory runs out, this process
 * should go before the one that holds the user's work. Neither is essential. */
static void
become_expendable (void)
{
  int score = open ("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);

  (void) setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  if (score >= 0)
    {
      (void) dprintf (score, "1000");
      close (score);
    }
}

void
hl_sandbox_child_take_over (int argc, char **argv)
{
  Child self = { 0 };

  if (argc != 3 || !g_str_equal (argv[1], HL_WIRE_ARGUMENT))
    return;

  /* A linker that the OpenCL runtime starts must not keep the socket open after a crash. */
  (void) fcntl (HL_WIRE_SOCKET, F_SETFD, FD_CLOEXEC);
  become_expendable ();
  /* In a folder apart, an afternoon of edits cannot push the steps' kernels out. */
  hl_kernel_cache_claim ("pocl-user");
  g_thread_unref (g_thread_new ("watchdog", outlive_nobody, NULL));
  self.wanted = argv[2];
  self.devices = hl_devices_new ();
  while (serve_order (&self))
    ;
  _exit (0);
}
