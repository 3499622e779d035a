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
  gboolean is_glow; /* it stands for all the kernels of its step's summary */
} Bar;

static gboolean
belongs_to (const Bar *bar, const HlTiming *timing)
{
  const HlTiming *first = bar->first;

  if (first->step != timing->step)
    return FALSE;
  if (bar->is_glow)
    return timing->is_summary;
  return first->step < 0
         || (g_str_equal (first->name, timing->name)
             && g_strcmp0 (first->stage, timing->stage) == 0);
}

/* They run the same kernels, whose names would then only hide whose glow takes the time. */
static gboolean
has_several_glows (const HlReport *report)
{
  int step = -1;

  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);

      if (timing->is_summary && step >= 0 && timing->step != step)
        return TRUE;
      if (timing->is_summary)
        step = timing->step;
    }
  return FALSE;
}

static GArray *
gather_bars (const HlReport *report)
{
  const gboolean joins_glows = has_several_glows (report);
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (Bar));

  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);
      Bar *last = bars->len > 0 ? &g_array_index (bars, Bar, bars->len - 1) : NULL;

      if (last != NULL && belongs_to (last, timing))
        {
          last->launches++;
          last->ms += timing->ms;
        }
      else
        g_array_append_vals (bars,
                             &(Bar){ timing, 1, timing->ms, joins_glows && timing->is_summary }, 1);
    }
  return bars;
}

/* A kernel that runs more than once is told apart by its stage, or else by its step's number. */
static char *
name_bar (const GArray *bars, const Bar *bar, const HlRecipe *recipe)
{
  const HlTiming *timing = bar->first;
  gboolean in_step = FALSE, elsewhere = FALSE, beside_whole = FALSE;
  GString *name;

  if (bar->is_glow && (guint) timing->step < hl_recipe_get_length (recipe))
    /* Translators: %s is a step such as Halation. This names the time for making its glow. */
    return g_strdup_printf (_ ("%s: glow"),
                            hl_step_get_title (hl_recipe_get (recipe, (guint) timing->step)));

  name = g_string_new (timing->name);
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

/* The steps up to the stage on the canvas, which are looked at in turn. */
typedef struct
{
  const HlRecipe *recipe;
  const GArray *schedule;
  int next, last;
} Steps;

/* An empty bar for each neutral step before the one at @end. */
static void
set_neutral_bars (Cursor *cursor, Steps *steps, int end)
{
  for (; steps->next < MIN (end, steps->last + 1); steps->next++)
    {
      const HlStep *step = hl_recipe_get (steps->recipe, (guint) steps->next);

      if (step->enabled && hl_schedule_get (steps->schedule, steps->next)->is_idle)
        /* Translators: in place of a time, for a step such as a rotation by 0°. */
        set_bar (cursor, step->type->name, _ ("no change"), 0, "cached");
    }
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
                     HlPreview *preview,
                     const HlBarsStyle *style)
{
  const HlRecipe *recipe = hl_document_get_recipe (hl_preview_get_document (preview));
  g_autoptr (GArray) schedule = hl_preview_make_schedule (preview);
  Steps steps = { recipe, schedule, 0,
                  hl_recipe_resolve (recipe, hl_preview_get_stage (preview)).step };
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

      set_neutral_bars (&cursor, &steps, bar->first->step >= 0 ? bar->first->step : G_MAXINT);
      steps.next = MAX (steps.next, bar->first->step + 1);
      if (bar->first->step >= 0)
        set_bar (&cursor, name, bar->first->cached && any_ran ? kept : ms, bar->ms / longest,
                 bar->first->cached && any_ran ? "cached" : NULL);
      else if (style->with_overhead)
        set_bar (&cursor, name_overhead (bar), ms, bar->ms / longest, "overhead");
    }

  set_neutral_bars (&cursor, &steps, G_MAXINT);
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
