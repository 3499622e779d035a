/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-streams.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

void
hl_streams_init (void)
{
  /* A free number would go to the next file that is saved, and so would the messages. open() takes
   * the lowest one. */
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl (fd, F_GETFD) < 0)
      (void) open ("/dev/null", fd == STDOUT_FILENO ? O_RDONLY : O_RDWR);
  (void) signal (SIGPIPE, SIG_IGN);
}
