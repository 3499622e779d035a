/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-speed-up.h"

#include "engine/hl-measure.h"

#include <math.h>

/* Of the picture that is timed. Several copies are held, perhaps while a save needs the room. */
#define MAX_BYTES (4 * 1920 * 1080)
#define MAX_RUNS 9
#define ENOUGH_MS 60.0

/* The median of as many runs as fit into a moment. */
static gboolean
time_target (const HlTarget *target,
             HlImage *picture,
             const HlRecipe *recipe,
             double *ms,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (target, picture);
  g_autoptr (GArray) samples = hl_samples_new ();

  if ((target->path != HL_PATH_REFERENCE
       && !hl_measure_warm_up (pipeline, recipe, cancellable, error))
      || !hl_measure (pipeline, recipe, &(HlMeasurePlan){ MAX_RUNS, ENOUGH_MS, { cancellable } },
                      samples, error))
    return FALSE;
  *ms = hl_samples_get_kernel_stats (samples, samples->len).median;
  return TRUE;
}

HlImage *
hl_speed_up_time_path (HlSpeedUp *self,
                       HlPipeline *pipeline,
                       const HlTarget *target,
                       const HlImage *source,
                       const HlRecipe *recipe,
                       GCancellable *cancellable,
                       GError **error)
{
  const HlSize size = hl_image_get_size (source);
  const double scale = MIN (sqrt (MAX_BYTES / (double) hl_image_get_byte_count (source)), 1);
  HlQuery query = {
    .stage = HL_STAGE_SOURCE,
    .shrink_to = { (int) ceil (size.width * scale), (int) ceil (size.height * scale) },
  };
  g_autoptr (HlImage) picture = hl_pipeline_query (pipeline, recipe, &query, cancellable, error);

  *self = (HlSpeedUp){ .size = query.shrink_to };
  if (picture == NULL
      || (target->path != HL_PATH_REFERENCE
          && !time_target (target, picture, recipe, &self->path_ms, cancellable, error)))
    return NULL;
  return g_steal_pointer (&picture);
}

gboolean
hl_speed_up_time_reference (HlSpeedUp *self,
                            HlImage *picture,
                            const HlRecipe *recipe,
                            GCancellable *cancellable,
                            GError **error)
{
  if (!time_target (&(HlTarget){ .path = HL_PATH_REFERENCE }, picture, recipe, &self->reference_ms,
                    cancellable, error))
    return FALSE;
  /* On the reference path, both are the one measurement. */
  if (self->path_ms == 0)
    self->path_ms = self->reference_ms;
  return TRUE;
}
