/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-sandbox-wire.h"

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
move_some (Direction direction, int fd, guint8 *data, gsize size, gsize done)
{
  switch (direction)
    {
    case PUT:
      return pwrite (fd, data + done, size - done, (off_t) done);
    case TAKE:
      return pread (fd, data + done, size - done, (off_t) done);
    case SEND:
      return send (fd, data + done, size - done, MSG_NOSIGNAL);
    case RECEIVE:
    default:
      return recv (fd, data + done, size - done, 0);
    }
}

static gboolean
move_all (Direction direction, int fd, guint8 *data, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      gssize moved = move_some (direction, fd, data, size, done);

      if (moved > 0)
        done += (gsize) moved;
      else if (moved == 0 || errno != EINTR)
        return FALSE;
    }
  return TRUE;
}

static gboolean
move_pixels (Direction direction, int fd, const HlImage *image, GError **error)
{
  return move_all (direction, fd, image->pixels, hl_image_get_byte_count (image))
         || hl_fail (error, HL_ERROR_OUT_OF_MEMORY,
                     _ ("There is not enough memory to hand %d × %d pixels to a kernel"),
                     image->width, image->height);
}

gboolean
hl_wire_put_pixels (int fd, const HlImage *image, GError **error)
{
  return move_pixels (PUT, fd, image, error);
}

gboolean
hl_wire_take_pixels (int fd, HlImage *image, GError **error)
{
  return move_pixels (TAKE, fd, image, error);
}

gboolean
hl_wire_send (int fd, const void *data, gsize size)
{
  return move_all (SEND, fd, (guint8 *) data, size);
}

gboolean
hl_wire_receive (int fd, void *data, gsize size)
{
  return move_all (RECEIVE, fd, data, size);
}
