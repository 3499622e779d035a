/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-meter.h"

#include "core/hl-stats.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <unistd.h>

#define TERMINAL_INTERVAL_MS 100
#define LOG_INTERVAL_MS 3000
#define CLEAR_LINE "\r\033[K"

void
hl_meter_update (HlMeter *self, double fraction)
{
  const gboolean terminal = isatty (STDERR_FILENO);
  const double now = hl_now_ms ();
  g_autofree char *line = NULL;
  int left;

  if (self->started_ms == 0)
    self->started_ms = self->shown_ms = now;
  if (fraction <= 0 || now - self->shown_ms < (terminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS))
    return;

  left = (int) MIN (ceil ((now - self->started_ms) * (1 - fraction) / fraction / 1000), G_MAXINT);
  /* Translators: what is being done, how far it is, and the minutes and seconds that remain. */
  line = g_strdup_printf (_ ("%s: %d %%, %d:%02d left"), self->label, (int) (100 * fraction),
                          left / 60, left % 60);
  g_printerr (terminal ? CLEAR_LINE "%s" : "%s\n", line);
  self->line_open = terminal;
  self->shown_ms = now;
}

static void
on_progress (double fraction, gpointer self)
{
  hl_meter_update (self, fraction);
}

HlProgress
hl_meter_get_progress (HlMeter *self)
{
  return (HlProgress){ NULL, on_progress, self };
}

void
hl_meter_clear (HlMeter *self)
{
  if (self->line_open)
    g_printerr (CLEAR_LINE);
  self->line_open = FALSE;
}
