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

static void
merge_part (const HlStepTimes *self,
            const GArray *fresh,
            gboolean of_summary,
            GArray **kept,
            gboolean keeps,
            GArray *shown)
{
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (HlTiming));

  for (guint i = 0; i < fresh->len; i++)
    {
      HlTiming timing = g_array_index (fresh, HlTiming, i);

      /* A summary costs the same for any part of the picture. */
      timing.share = of_summary ? 0 : self->share;
      if (timing.is_summary == of_summary)
        add (own, &timing, self->is_tiled);
    }
  if (own->len == 0 && *kept != NULL)
    g_array_append_vals (shown, (*kept)->data, (*kept)->len);
  g_array_append_vals (shown, own->data, own->len);
  if (!keeps)
    return;
  for (guint i = 0; i < own->len; i++)
    g_array_index (own, HlTiming, i).cached = TRUE;
  g_clear_pointer (kept, g_array_unref);
  *kept = g_steal_pointer (&own);
}

void
hl_step_times_merge (HlStepTimes *self, const GArray *fresh, gboolean fused, GArray *shown)
{
  merge_part (self, fresh, TRUE, &self->summary, self->awaits_summary, shown);
  if (!fused)
    merge_part (self, fresh, FALSE, &self->result, self->awaits_result, shown);
  self->awaits_summary = self->awaits_result = self->is_tiled = FALSE;
}
