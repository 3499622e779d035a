/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-timing-bars.h"

#include "app/timings/hl-timing-bar.h"
#include "app/widgets/hl-quantity.h"

#include <glib/gi18n.h>

#define BARS_PER_COLUMN 5

/* Launches of one kernel in a row, such as those that make a pyramid, share a bar. */
typedef struct
{
  const HlTiming *first;
  guint launches;
  double ms;
} Bar;

static gboolean
share_a_bar (const HlTiming *a, const HlTiming *b)
{
  return a->step == b->step
         && (a->step < 0
             || (g_str_equal (a->name, b->name) && g_strcmp0 (a->stage, b->stage) == 0));
}

static GArray *
gather_bars (const HlReport *report)
{
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (Bar));

  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);
      Bar *last = bars->len > 0 ? &g_array_index (bars, Bar, bars->len - 1) : NULL;

      if (last != NULL && share_a_bar (last->first, timing))
        {
          last->launches++;
          last->ms += timing->ms;
        }
      else
        g_array_append_vals (bars, &(Bar){ timing, 1, timing->ms }, 1);
    }
  return bars;
}

static GtkWidget *
find_bar (GtkGrid *grid, int place)
{
  return gtk_grid_get_child_at (grid, place / BARS_PER_COLUMN, place % BARS_PER_COLUMN);
}

static void
set_bar (GtkGrid *grid,
         int place,
         const char *name,
         const char *value,
         double fraction,
         const char *style)
{
  if (find_bar (grid, place) == NULL)
    gtk_grid_attach (grid, g_object_new (HL_TYPE_TIMING_BAR, NULL), place / BARS_PER_COLUMN,
                     place % BARS_PER_COLUMN, 1, 1);
  hl_timing_bar_set (HL_TIMING_BAR (find_bar (grid, place)), name, value, fraction, style);
}

static void
remove_bars_from (GtkGrid *grid, int place)
{
  for (; find_bar (grid, place) != NULL; place++)
    gtk_grid_remove (grid, find_bar (grid, place));
}

void
hl_timing_bars_show (GtkGrid *grid, const HlReport *report)
{
  g_autoptr (GArray) bars = gather_bars (report);
  double longest = MAX (report->readback_ms, G_MINDOUBLE);
  gboolean any_ran = hl_report_get_kernel_ms (report) > 0;
  int place = 0;

  for (guint i = 0; i < bars->len; i++)
    longest = MAX (longest, g_array_index (bars, Bar, i).ms);

  for (guint i = 0; i < bars->len; i++)
    {
      const Bar *bar = &g_array_index (bars, Bar, i);
      g_autofree char *ms = hl_quantity_ms (bar->ms);
      g_autofree char *name = bar->launches > 1
                                  ? g_strdup_printf ("%s ×%u", bar->first->name, bar->launches)
                                  : g_strdup (bar->first->name);

      if (bar->first->step < 0)
        set_bar (grid, place++, _ ("Shrink to view"), ms, bar->ms / longest, "overhead");
      else if (bar->first->cached)
        /* Translators: in place of a time, for a step that did not have to run again. */
        set_bar (grid, place++, name, any_ran ? _ ("cached") : ms, bar->ms / longest, "cached");
      else
        set_bar (grid, place++, name, ms, bar->ms / longest, NULL);
    }

  if (report->storage != HL_STORAGE_HOST)
    {
      g_autofree char *readback = hl_quantity_ms (report->readback_ms);
      g_autofree char *upload = hl_quantity_ms (report->upload_ms);

      set_bar (grid, place++, _ ("Read-back"), readback, report->readback_ms / longest, "overhead");
      /* The upload is not part of a frame's time, so its bar is empty. */
      set_bar (grid, place++, _ ("Upload, once"), upload, 0, "cached");
    }

  remove_bars_from (grid, place);
}

void
hl_timing_bars_clear (GtkGrid *grid)
{
  remove_bars_from (grid, 0);
}
