/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-step-times.h"

void
hl_step_times_clear (HlStepTimes *self)
{
  g_clear_pointer (&self->summary, g_array_unref);
  g_clear_pointer (&self->result, g_array_unref);
  *self = (HlStepTimes){ 0 };
}

static void
add (GArray *timings, const HlTiming *timing, gboolean joins)
{
  for (guint i = 0; joins && i < timings->len; i++)
    {
      HlTiming *known = &g_array_index (timings, HlTiming, i);

      if (g_str_equal (known->name, timing->name) && g_strcmp0 (known->stage, timing->stage) == 0)
        {
          known->ms += timing->ms;
          return;
        }
    }
  g_array_append_vals (timings, timing, 1);
}

/* Those of @fresh that belong to the summary, or those that do not. */
static GArray *
pick (const HlStepTimes *self, const GArray *fresh, gboolean of_summary, gboolean as_cached)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (HlTiming));

  for (guint i = 0; i < fresh->len; i++)
    {
      HlTiming timing = g_array_index (fresh, HlTiming, i);

      /* A summary costs the same for any part of the picture. */
      timing.share = of_summary ? 0 : self->share;
      timing.cached |= as_cached;
      if (timing.is_summary == of_summary)
        add (picked, &timing, self->is_tiled);
    }
  return picked;
}

static void
list_part (const HlStepTimes *self, const GArray *fresh, gboolean of_summary, GArray *shown)
{
  g_autoptr (GArray) own = pick (self, fresh, of_summary, FALSE);
  const GArray *kept = of_summary ? self->summary : self->result;
  const GArray *part = own->len == 0 && kept != NULL ? kept : own;

  g_array_append_vals (shown, part->data, part->len);
}

void
hl_step_times_list (const HlStepTimes *self, const GArray *fresh, gboolean fused, GArray *shown)
{
  list_part (self, fresh, TRUE, shown);
  if (!fused)
    list_part (self, fresh, FALSE, shown);
}

void
hl_step_times_keep (HlStepTimes *self, const GArray *fresh)
{
  if (self->awaits_summary)
    {
      g_clear_pointer (&self->summary, g_array_unref);
      self->summary = pick (self, fresh, TRUE, TRUE);
    }
  if (self->awaits_result)
    {
      g_clear_pointer (&self->result, g_array_unref);
      self->result = pick (self, fresh, FALSE, TRUE);
    }
  self->awaits_summary = self->awaits_result = self->is_tiled = FALSE;
}
