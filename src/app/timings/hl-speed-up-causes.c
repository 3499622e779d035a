/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-speed-up-causes.h"

#include "steps/hl-job.h"

#include <glib/gi18n.h>

/* The most stages that one step has made with a single launch. */
static guint
count_fused_passes (const HlReport *report, const HlRecipe *recipe)
{
  const HlTiming *timings = (const HlTiming *) report->timings->data;
  guint most = 0;

  for (guint i = 0; i < report->timings->len; i++)
    if ((guint) timings[i].step < hl_recipe_get_length (recipe)
        && (i == 0 || timings[i - 1].step != timings[i].step)
        && (i + 1 == report->timings->len || timings[i + 1].step != timings[i].step))
      most = MAX (most, hl_step_count_stages (hl_recipe_get (recipe, (guint) timings[i].step)));
  return most;
}

char *
hl_speed_up_causes_describe (const HlReport *report, const HlRecipe *recipe)
{
  const guint units = report->device.compute_units;
  const gboolean is_cpu = report->device.type == HL_DEVICE_CPU;
  const guint passes = count_fused_passes (report, recipe);
  GString *text;

  if (report->path == HL_PATH_REFERENCE)
    return NULL;
  text = g_string_new (NULL);
  g_string_printf (text,
                   is_cpu ? g_dngettext (NULL, "%u core", "%u cores", units)
                          : g_dngettext (NULL, "%u compute unit", "%u compute units", units),
                   units);
  g_string_append (text, " · ");
  if (report->storage == HL_STORAGE_BUFFERS)
    g_string_append_printf (text, _ ("vectors of %d pixels"), HL_LANES);
  else
    g_string_append (text, is_cpu ? _ ("a CPU emulates images") : _ ("texture units"));
  if (report->path == HL_PATH_TUNED && passes > 1)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, _ ("%u passes in one"), passes);
    }
  return g_string_free (text, FALSE);
}
