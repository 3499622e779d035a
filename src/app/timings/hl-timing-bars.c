/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-timing-bars.h"

#include "app/timings/hl-timing-bar.h"
#include "app/widgets/hl-quantity.h"

#include <glib/gi18n.h>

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

/* A kernel that runs more than once is told apart by its stage, or else by its step's number. */
static char *
name_bar (const GArray *bars, const Bar *bar, const HlRecipe *recipe)
{
  const HlTiming *timing = bar->first;
  GString *name = g_string_new (timing->name);
  gboolean in_step = FALSE, elsewhere = FALSE, beside_whole = FALSE;

  for (guint i = 0; i < bars->len; i++)
    {
      const HlTiming *other = g_array_index (bars, Bar, i).first;

      beside_whole |= other->share == 1;
      if (other != timing && g_str_equal (other->name, timing->name))
        {
          in_step |= other->step == timing->step;
          elsewhere |= other->step != timing->step;
        }
    }
  if (bar->launches > 1)
    g_string_append_printf (name, " ×%u", bar->launches);
  if (in_step && (guint) timing->step < hl_recipe_get_length (recipe))
    {
      const HlStep *step = hl_recipe_get (recipe, (guint) timing->step);

      for (guint i = 0; i < hl_step_count_stages (step); i++)
        if (g_strcmp0 (hl_step_get_stage (step, i)->name, timing->stage) == 0)
          g_string_append_printf (name, " · %s", _ (hl_step_get_stage (step, i)->title));
    }
  if (elsewhere)
    {
      g_string_append (name, " · ");
      /* Translators: tells two runs of a kernel apart. */
      g_string_append_printf (name, _ ("step %d"), timing->step + 1);
    }
  if (beside_whole && timing->share > 0 && timing->share < 1)
    /* Translators: after a kernel's name, when it has made only the visible part of the picture. */
    g_string_append_printf (name, " · %s", _ ("in view"));
  return g_string_free (name, FALSE);
}

/* Rounding a deep picture shares the bar of the shrink, if there is one. */
static const char *
name_overhead (const Bar *bar)
{
  return g_strcmp0 (bar->first->stage, HL_CONVERSION) == 0 ? _ ("Round for the screen")
                                                           : _ ("Shrink to view");
}

/* Where the next bar goes. The bars are the grid's children, in order. */
typedef struct
{
  GtkGrid *grid;
  GtkWidget *bar; /* the one that is there, or NULL */
  int place, rows;
} Cursor;

static void
set_bar (Cursor *cursor, const char *name, const char *value, double fraction, const char *style)
{
  if (cursor->bar == NULL)
    {
      cursor->bar = g_object_new (HL_TYPE_TIMING_BAR, NULL);
      gtk_grid_attach (cursor->grid, cursor->bar, cursor->place / cursor->rows,
                       cursor->place % cursor->rows, 1, 1);
    }
  hl_timing_bar_set (HL_TIMING_BAR (cursor->bar), name, value, fraction, style);
  cursor->bar = gtk_widget_get_next_sibling (cursor->bar);
  cursor->place++;
}

static void
remove_bars_from (GtkGrid *grid, GtkWidget *bar)
{
  for (GtkWidget *next; bar != NULL; bar = next)
    {
      next = gtk_widget_get_next_sibling (bar);
      gtk_grid_remove (grid, bar);
    }
}

void
hl_timing_bars_show (GtkGrid *grid,
                     const HlReport *report,
                     const HlRecipe *recipe,
                     const HlBarsStyle *style)
{
  g_autoptr (GArray) bars = gather_bars (report);
  double longest = MAX (report->readback_ms, G_MINDOUBLE);
  gboolean any_ran = hl_report_get_kernel_ms (report) > 0;
  Cursor cursor = { grid, gtk_widget_get_first_child (GTK_WIDGET (grid)), 0, style->rows };

  for (guint i = 0; i < bars->len; i++)
    longest = MAX (longest, g_array_index (bars, Bar, i).ms);

  for (guint i = 0; i < bars->len; i++)
    {
      const Bar *bar = &g_array_index (bars, Bar, i);
      g_autofree char *ms = hl_quantity_ms (bar->ms);
      g_autofree char *name = name_bar (bars, bar, recipe);
      /* Translators: a time, for a step that did not have to run again. */
      g_autofree char *kept = g_strdup_printf (_ ("cached, %s"), ms);

      if (bar->first->step >= 0)
        set_bar (&cursor, name, bar->first->cached && any_ran ? kept : ms, bar->ms / longest,
                 bar->first->cached && any_ran ? "cached" : NULL);
      else if (style->with_overhead)
        set_bar (&cursor, name_overhead (bar), ms, bar->ms / longest, "overhead");
    }

  if (report->storage != HL_STORAGE_HOST && style->with_overhead)
    {
      g_autofree char *readback = hl_quantity_ms (report->readback_ms);
      g_autofree char *upload = hl_quantity_ms (report->upload_ms);

      set_bar (&cursor, _ ("Read-back"), readback, report->readback_ms / longest, "overhead");
      /* The upload is not part of a frame's time, so its bar is empty. */
      set_bar (&cursor, _ ("Upload, once"), upload, 0, "cached");
    }

  remove_bars_from (grid, cursor.bar);
}

void
hl_timing_bars_clear (GtkGrid *grid)
{
  remove_bars_from (grid, gtk_widget_get_first_child (GTK_WIDGET (grid)));
}
