/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/sandbox/hl-sandbox-wire.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/socket.h>
#include <unistd.h>

typedef enum
{
  PUT,
  TAKE,
  SEND,
  RECEIVE,
} Direction;

/* The memory is read and written rather than mapped: running out of it is then an error, not a
 * signal, and a stray pointer in a kernel cannot reach it. */
static gssize
move_some (Direction direction, int fd, guint8 *data, gsize size, gsize offset)
{
  switch (direction)
    {
    case PUT:
      return pwrite (fd, data, size, (off_t) offset);
    case TAKE:
      return pread (fd, data, size, (off_t) offset);
    case SEND:
      return send (fd, data, size, MSG_NOSIGNAL);
    case RECEIVE:
    default:
      return recv (fd, data, size, 0);
    }
}

static gboolean
move_all (Direction direction, int fd, guint8 *data, gsize size, gsize offset)
{
  for (gsize done = 0; done < size;)
    {
      gssize moved = move_some (direction, fd, data + done, size - done, offset + done);

      if (moved > 0)
        done += (gsize) moved;
      else if (moved == 0 || errno != EINTR)
        return FALSE;
    }
  return TRUE;
}

/* A place in the shared memory, which moves on with what is put or taken. */
typedef struct
{
  Direction direction;
  int fd;
  gsize offset;
} Cursor;

static gboolean
fail_memory (GError **error)
{
  return hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
                  _ ("There is not enough memory to hand the picture to a kernel"));
}

static gboolean
move (Cursor *cursor, const void *data, gsize size, GError **error)
{
  cursor->offset += size;
  return move_all (cursor->direction, cursor->fd, (guint8 *) data, size, cursor->offset - size)
         || fail_memory (error);
}

static gboolean
move_content (Cursor *cursor, HlPlanArgument *argument, GError **error)
{
  if (cursor->direction == TAKE)
    {
      void *data = g_try_malloc (argument->length);

      g_clear_pointer (&argument->content, g_bytes_unref);
      if (data == NULL)
        return fail_memory (error);
      argument->content = g_bytes_new_take (data, argument->length);
    }
  return move (cursor, g_bytes_get_data (argument->content, NULL), argument->length, error);
}

/* The range, the number of arguments, and each of those with its content. Of the pointer to that,
 * the other side only learns whether it is NULL. */
gboolean
hl_wire_put_plan (int fd, const HlPlan *plan, GError **error)
{
  Cursor cursor = { PUT, fd };
  gboolean ok = move (&cursor, &plan->range, sizeof plan->range, error)
                && move (&cursor, &plan->arguments->len, sizeof plan->arguments->len, error);

  for (guint i = 0; ok && i < plan->arguments->len; i++)
    {
      HlPlanArgument *argument = hl_plan_get_argument (plan, i);

      ok = move (&cursor, argument, sizeof *argument, error)
           && (argument->content == NULL || argument->is_unchanged
               || move_content (&cursor, argument, error));
    }
  return ok;
}

HlPlan *
hl_wire_take_plan (int fd, GError **error)
{
  g_autoptr (HlPlan) plan = hl_plan_new ();
  Cursor cursor = { TAKE, fd };
  guint count;

  if (!move (&cursor, &plan->range, sizeof plan->range, error)
      || !move (&cursor, &count, sizeof count, error))
    return NULL;
  for (guint i = 0; i < count; i++)
    {
      HlPlanArgument argument;
      gboolean has_content;

      if (!move (&cursor, &argument, sizeof argument, error))
        return NULL;
      has_content = g_steal_pointer (&argument.content) != NULL && !argument.is_unchanged;
      g_array_append_val (plan->arguments, argument);
      if (has_content && !move_content (&cursor, hl_plan_get_argument (plan, i), error))
        return NULL;
    }
  return g_steal_pointer (&plan);
}

static gboolean
move_results (Cursor cursor, const HlPlan *plan, GError **error)
{
  gboolean ok = move (&cursor, &plan->launch_times, sizeof (HlEventTimes), error);

  for (guint i = 0; ok && i < plan->arguments->len; i++)
    {
      HlPlanArgument *argument = hl_plan_get_argument (plan, i);

      ok = move (&cursor, &argument->upload_times, sizeof (HlEventTimes), error)
           && move (&cursor, &argument->readback_times, sizeof (HlEventTimes), error)
           && (!argument->is_read_back || move_content (&cursor, argument, error));
    }
  return ok;
}

gboolean
hl_wire_put_results (int fd, const HlPlan *plan, GError **error)
{
  return move_results ((Cursor){ PUT, fd }, plan, error);
}

gboolean
hl_wire_take_results (int fd, HlPlan *plan, GError **error)
{
  return move_results ((Cursor){ TAKE, fd }, plan, error);
}

gboolean
hl_wire_send (int fd, const void *data, gsize size)
{
  return move_all (SEND, fd, (guint8 *) data, size, 0);
}

gboolean
hl_wire_receive (int fd, void *data, gsize size)
{
  return move_all (RECEIVE, fd, data, size, 0);
}
