/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/sandbox/hl-sandbox-link.h"

#include "cl/hl-kernel-cache.h"
#include "core/hl-stats.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAX_PRINTED 4096      /* bytes of a kernel's printf() that are passed on from one run */
#define MAX_MESSAGE (1 << 24) /* a longer one comes from a child whose memory was overwritten */

struct _HlLink
{
  GSubprocess *child;
  int socket, memory, output;
};

static gboolean
fail_to_start (GError **error)
{
  return hl_fail (error, HL_ERROR_FAILED, _ ("Could not start a process for the kernel: %s"),
                  g_strerror (errno));
}

static gboolean
start (HlLink *self, int device, GError **error)
{
  /* The runtime repeats the compiler's log on stderr, and adds its own stack traces. */
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *index = g_strdup_printf ("%d", device);
  /* A child that is no longer listening must not hold up a long order, or half an answer. */
  const struct timeval patience = { .tv_sec = 10 };
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return fail_to_start (error);
  self->socket = ends[0];
  g_subprocess_launcher_take_fd (launcher, ends[1], HL_WIRE_SOCKET);
  (void) setsockopt (self->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  (void) setsockopt (self->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

  if (pipe2 (ends, O_CLOEXEC) != 0)
    return fail_to_start (error);
  self->output = ends[0];
  g_subprocess_launcher_take_stdout_fd (launcher, ends[1]);
  if (!g_unix_set_fd_nonblocking (self->output, TRUE, error))
    return FALSE;

  self->memory = memfd_create ("halation-plan", MFD_CLOEXEC);
  ends[1] = self->memory >= 0 ? fcntl (self->memory, F_DUPFD_CLOEXEC, 0) : -1;
  if (ends[1] < 0)
    return fail_to_start (error);
  g_subprocess_launcher_take_fd (launcher, ends[1], HL_WIRE_MEMORY);

  hl_kernel_cache_hide_from (launcher);
  /* This is the running program even after an upgrade has replaced its file. */
  self->child = g_subprocess_launcher_spawn (launcher, error, "/proc/self/exe", HL_WIRE_ARGUMENT,
                                             index, NULL);
  return self->child != NULL;
}

HlLink *
hl_link_new (int device, GError **error)
{
  HlLink *self = g_new0 (HlLink, 1);

  self->socket = self->memory = self->output = -1;
  if (!start (self, device, error))
    g_clear_pointer (&self, hl_link_free);
  return self;
}

void
hl_link_free (HlLink *self)
{
  const int fds[] = { self->socket, self->memory, self->output };

  if (self->child != NULL)
    g_subprocess_force_exit (self->child);
  g_clear_object (&self->child);
  for (gsize i = 0; i < G_N_ELEMENTS (fds); i++)
    if (fds[i] >= 0)
      close (fds[i]);
  g_free (self);
}

int
hl_link_get_memory (const HlLink *self)
{
  return self->memory;
}

/* Takes up to a pipe's worth of the child's output, and keeps the beginning. */
static void
read_output (HlLink *self, GString *printed)
{
  char chunk[MAX_PRINTED];
  gssize length = 1;

  for (int i = 0; i < 16 && length > 0; i++)
    {
      length = read (self->output, chunk, sizeof chunk);
      /* A zero byte would end the text, and hide the rest. */
      for (gssize k = 0; k < length; k++)
        if (chunk[k] == '\0')
          chunk[k] = ' ';
      if (length > 0)
        g_string_append_len (printed, chunk, MIN (length, MAX_PRINTED - (gssize) printed->len));
    }
}

static HlOutcome
read_answer (HlLink *self, HlReply *reply)
{
  if (!hl_wire_receive (self->socket, &reply->answer, sizeof reply->answer)
      || reply->answer.text_length > MAX_MESSAGE)
    return HL_OUTCOME_CRASHED;
  if (reply->answer.text_length == 0)
    return HL_OUTCOME_ANSWERED;
  reply->message = g_malloc0 (reply->answer.text_length + 1);
  return hl_wire_receive (self->socket, reply->message, reply->answer.text_length)
             ? HL_OUTCOME_ANSWERED
             : HL_OUTCOME_CRASHED;
}

static HlOutcome
await (HlLink *self, HlReply *reply, GString *printed, double deadline_ms, int cancel_fd)
{
  for (;;)
    {
      GPollFD fds[] = { { self->socket, G_IO_IN },
                        { self->output, G_IO_IN },
                        { cancel_fd, G_IO_IN } };
      double left_ms = deadline_ms - hl_now_ms ();

      /* A signal only makes it look again. */
      (void) g_poll (fds, G_N_ELEMENTS (fds), (int) CLAMP (ceil (left_ms), 0, G_MAXINT));
      read_output (self, printed);
      if (fds[2].revents != 0)
        return HL_OUTCOME_CANCELLED;
      if (fds[0].revents != 0)
        return read_answer (self, reply);
      if (left_ms <= 0)
        return HL_OUTCOME_TIMED_OUT;
    }
}

HlReply
hl_link_ask (HlLink *self,
             HlOrder order,
             const char *text,
             double seconds,
             gboolean is_quiet,
             GCancellable *cancellable)
{
  g_autoptr (GString) printed = g_string_new (NULL);
  HlReply reply = { .outcome = HL_OUTCOME_CRASHED };

  order.text_length = (guint32) strlen (text);
  if (!hl_wire_send (self->socket, &order, sizeof order)
      || !hl_wire_send (self->socket, text, order.text_length))
    return reply;

  reply.outcome = await (self, &reply, printed, hl_now_ms () + 1000 * seconds,
                         g_cancellable_get_fd (cancellable));
  g_cancellable_release_fd (cancellable);
  if (printed->len > 0 && !is_quiet)
    g_message (printed->len == MAX_PRINTED
                   ? _ ("The kernel printed this, and more that is left out:\n%s")
                   : _ ("The kernel printed:\n%s"),
               g_strchomp (printed->str));
  return reply;
}
