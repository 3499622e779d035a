/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-measure.h"

#define WARM_UP_RUNS 4
#define WARM_UP_MS 50

gboolean
hl_measure (HlPipeline *pipeline,
            const HlRecipe *recipe,
            const HlMeasurePlan *plan,
            GArray *samples,
            GError **error)
{
  const double start_ms = hl_now_ms ();

  for (guint run = 0; run < plan->runs; run++)
    {
      HlSample sample;

      if (!hl_progress_update (&plan->progress, (double) run / plan->runs, error)
          || !hl_pipeline_measure (pipeline, recipe, &sample, plan->progress.cancellable, error))
        return FALSE;
      g_array_append_val (samples, sample);
      if (plan->enough_ms > 0 && hl_now_ms () - start_ms >= plan->enough_ms)
        break;
    }
  return TRUE;
}

gboolean
hl_measure_warm_up (HlPipeline *pipeline,
                    const HlRecipe *recipe,
                    GCancellable *cancellable,
                    GError **error)
{
  const HlMeasurePlan more = { WARM_UP_RUNS, WARM_UP_MS, { cancellable } };
  g_autoptr (GArray) discarded = hl_samples_new ();
  HlSample first;

  return hl_pipeline_measure (pipeline, recipe, &first, cancellable, error)
         && (first.kernel_ms >= WARM_UP_MS
             || hl_measure (pipeline, recipe, &more, discarded, error));
}

GArray *
hl_samples_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (HlSample));
}

static HlStats
get_stats (const GArray *samples, guint count, gboolean wall)
{
  g_autofree double *times = g_new (double, count);

  for (guint i = 0; i < count; i++)
    {
      const HlSample *sample = &g_array_index (samples, HlSample, i);

      times[i] = wall ? sample->wall_ms : sample->kernel_ms;
    }
  return hl_stats_of (times, count);
}

HlStats
hl_samples_get_kernel_stats (const GArray *samples, guint count)
{
  return get_stats (samples, count, FALSE);
}

HlStats
hl_samples_get_wall_stats (const GArray *samples, guint count)
{
  return get_stats (samples, count, TRUE);
}
