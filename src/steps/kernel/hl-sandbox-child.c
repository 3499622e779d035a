/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-sandbox-child.h"

#include "cl/hl-kernel-cache.h"
#include "cl/hl-launch.h"
#include "cl/hl-program.h"
#include "core/hl-text.h"
#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-sandbox-wire.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define USUAL_GROUP 256
#define USUAL_GROUP_WIDTH 32

/* Without this, NVIDIA's compiler leaves a misspelt function to its linker, which knows no
 * lines. */
static const char strict[] = "#pragma clang diagnostic error \"-Wimplicit-function-declaration\"\n";

typedef struct
{
  const char *wanted;
  HlDevices *devices;
  HlDevice *device;
  HlSurface *input;
} Child;

static const char *
name_program (const HlOrder *order)
{
  g_autofree char *name = g_strdup_printf ("user/%u", order->program);

  return g_intern_string (name);
}

/* A GPU's image hardware needs no guard, and its times are spared it. */
static gboolean
is_guarded (const Child *self)
{
  return hl_device_get_info (self->device)->type == HL_DEVICE_CPU;
}

static gboolean
build (Child *self, const HlOrder *order, const char *text, GError **error)
{
  g_autofree char *guard =
      is_guarded (self) ? hl_program_get_source ("user/guard.cl") : g_strdup ("");
  g_autofree char *preamble = g_strconcat (strict, "#define HALATION_STRAY \"" HL_WIRE_STRAY "\"\n",
                                           guard, "#line 1 \"" HL_PROBLEM_FILE "\"\n", NULL);
  g_autofree char *source = g_strconcat (preamble, hl_text_skip_mark (text), "\n", NULL);
  g_autoptr (GError) fault = NULL;
  g_autofree char *log = NULL;

  if (hl_program_add (self->device, name_program (order), source, &fault))
    return TRUE;
  log = hl_problems_renumber (fault->message, preamble);
  g_set_error_literal (error, fault->domain, fault->code, log);
  return FALSE;
}

static int
largest_divisor (int number, gsize limit)
{
  int divisor = (int) CLAMP (limit, 1, (gsize) number);

  while (number % divisor != 0)
    divisor--;
  return divisor;
}

/* A user's kernel need not check its bounds, so the groups must tile the picture exactly. */
static gboolean
fit_group (HlRun *run, HlLaunch *launch, GError **error)
{
  HlSize most = hl_device_get_info (hl_run_get_device (run))->max_group_size;
  HlSize range = launch->range;
  HlSize *group = &launch->group;
  gsize items;

  if (hl_size_area (*group) > 0)
    return (range.width % group->width == 0 && range.height % group->height == 0)
           || hl_fail (error, HL_ERROR_USAGE,
                       _ ("A local size of %d × %d does not divide the global size of %d × %d"),
                       group->width, group->height, range.width, range.height);

  items = hl_launch_get_max_group (run, launch, error);
  if (items == 0)
    return FALSE;
  items = MIN (items, USUAL_GROUP);
  group->width =
      largest_divisor (range.width, MIN (items, (gsize) MIN (most.width, USUAL_GROUP_WIDTH)));
  group->height =
      largest_divisor (range.height, MIN (items / (gsize) group->width, (gsize) most.height));
  return TRUE;
}

static gboolean
take_input (Child *self, HlSize size, GError **error)
{
  HlImage *pixels;

  g_clear_pointer (&self->input, hl_surface_unref);
  self->input = hl_surface_new (self->device, size, HL_PIXELS_BYTES);
  pixels = hl_surface_write (self->input, error);
  return pixels != NULL && hl_wire_take_pixels (HL_WIRE_PIXELS, pixels, error);
}

static gboolean
run_kernel (Child *self, const HlOrder *order, const char *kernel, HlAnswer *answer, GError **error)
{
  g_autoptr (HlSurface) output = hl_surface_new (self->device, order->size, HL_PIXELS_BYTES);
  g_autoptr (HlRun) run = hl_run_new (self->device, NULL);
  g_autoptr (HlReport) report = NULL;
  const HlImage *pixels;
  HlLaunch launch = {
    .program = name_program (order),
    .kernel = g_intern_string (kernel),
    .range = order->size,
    .group = order->group,
    .args = { HL_READ_IMAGE (self->input), HL_CLEARED_IMAGE (output) },
  };

  G_STATIC_ASSERT (2 + HL_MAX_SCALARS < HL_MAX_ARGS);
  for (guint i = 0; i < order->n_scalars; i++)
    launch.args[2 + i] = (HlArg) HL_VALUE (order->scalars[i]);
  if (!fit_group (run, &launch, error) || !hl_launch (run, &launch, error))
    return FALSE;

  pixels = hl_surface_read (output, run, error);
  report = pixels != NULL ? hl_run_finish (run, error) : NULL;
  if (report == NULL)
    return FALSE;
  answer->ms = hl_report_get_kernel_ms (report);
  answer->local = launch.group;
  answer->guarded = is_guarded (self);
  return hl_wire_put_pixels (HL_WIRE_PIXELS, pixels, error);
}

static gboolean
obey (Child *self, const HlOrder *order, const char *text, HlAnswer *answer, GError **error)
{
  if (self->device == NULL)
    self->device = hl_devices_open (self->devices, self->wanted, NULL, error);
  if (self->device == NULL)
    return FALSE;
  if (order->kind == HL_ORDER_BUILD)
    return build (self, order, text, error);
  return (!order->new_input || take_input (self, order->size, error))
         && run_kernel (self, order, text, answer, error);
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
