/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-sweep.h"

#include "cl/hl-bandwidth.h"
#include "lab/profile/hl-benchmark.h"

#include <glib/gi18n-lib.h>
#include <math.h>

struct _HlSweep
{
  HlSweepRequest *request;
  HlSweepResults *results;
  HlImage *source;
  HlTarget targets[HL_SWEEP_MAX_LINES];
  double copy_speeds[HL_SWEEP_MAX_LINES]; /* for `input`; 0 until they are measured */

  guint value; /* the one that is being timed; the rest belongs to it */
  HlImage *input;
  HlBenchmark *benchmark;
  GArray *running; /* of guint: the line of each of its lanes */
};

static const char *
intern (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_intern_string (valid);
}

static gboolean
is_sequential (const HlSweep *self, guint line)
{
  return self->targets[line].path == HL_PATH_REFERENCE
         && !hl_recipe_has_flags (hl_sweep_request_get_line (self->request, line)->recipe,
                                  HL_STEP_USER_CODE);
}

/* NULL for the host. */
static HlDevice *
get_device (const HlSweep *self, guint line)
{
  return is_sequential (self, line) ? NULL : self->targets[line].device;
}

/* The same steps in sequential C or, failing that, the only line that is. */
static int
find_baseline (const HlSweep *self, guint line)
{
  const HlRecipe *recipe = hl_sweep_request_get_line (self->request, line)->recipe;
  int found = -1, count = 0;

  if (self->request->kind != HL_SWEEP_SIZE || is_sequential (self, line))
    return -1;
  for (guint i = 0; i < self->request->lines->len; i++)
    if (is_sequential (self, i))
      {
        if (hl_recipe_equal (recipe, hl_sweep_request_get_line (self->request, i)->recipe))
          return (int) i;
        found = (int) i;
        count++;
      }
  return count == 1 ? found : -1;
}

static void
add_series (HlSweep *self, guint index)
{
  const HlSweepLine *line = hl_sweep_request_get_line (self->request, index);
  const HlDevice *device = get_device (self, index);
  const HlSweepSeries series = {
    intern (line->text),
    device != NULL ? *hl_device_get_info (device) : hl_device_info_of_host (),
    self->targets[index].path,
    find_baseline (self, index),
    g_array_new (FALSE, FALSE, sizeof (HlSweepPoint)),
  };

  g_array_append_val (self->results->series, series);
  if (!line->is_swept)
    g_ptr_array_add (self->results->remarks,
                     /* Translators: steps, and the name of a parameter. */
                     g_strdup_printf (_ ("“%s” takes no %s, so it is the same at every value"),
                                      series.text, self->results->over));
}

static gboolean
choose_targets (HlSweep *self, HlDevices *devices, GError **error)
{
  for (guint i = 0; i < self->request->lines->len; i++)
    {
      g_autoptr (GString) notices = g_string_new (NULL);

      if (!hl_target_choose (&self->targets[i], devices,
                             &hl_sweep_request_get_line (self->request, i)->wish, notices, error))
        return FALSE;
      if (notices->len > 0)
        hl_benchmark_add_remark (self->results->remarks, g_strchomp (notices->str));
    }
  return TRUE;
}

HlSweep *
hl_sweep_new (HlSweepRequest *request,
              HlImage *source,
              HlDevices *devices,
              guint runs,
              GError **error)
{
  g_autoptr (HlSweep) self = g_new (HlSweep, 1);
  HlSweepResults *results = hl_sweep_results_new ();

  *self = (HlSweep){ request, results, hl_image_ref (source),
                     .running = g_array_new (FALSE, FALSE, sizeof (guint)) };
  results->kind = request->kind;
  results->over = intern (request->over);
  results->axis =
      request->kind == HL_SWEEP_SIZE ? _ ("Longer side of the picture (pixels)") : results->over;
  results->size = hl_image_get_size (source);
  results->runs = runs;
  for (GStrv value = request->values; *value != NULL; value++)
    g_ptr_array_add (results->values, (gpointer) intern (*value));

  if (!choose_targets (self, devices, error))
    return NULL;
  for (guint i = 0; i < request->lines->len; i++)
    add_series (self, i);
  return g_steal_pointer (&self);
}

void
hl_sweep_free (HlSweep *self)
{
  g_clear_pointer (&self->benchmark, hl_benchmark_free);
  g_clear_pointer (&self->input, hl_image_unref);
  g_array_unref (self->running);
  hl_image_unref (self->source);
  hl_sweep_results_free (self->results);
  hl_sweep_request_free (self->request);
  g_free (self);
}

static void
add_point (HlSweep *self, guint line, HlSweepPoint point)
{
  point.value = self->results->values->pdata[self->value];
  g_array_append_val (hl_sweep_results_get_series (self->results, line)->points, point);
}

static void
add_failure (HlSweep *self, guint line, const GError *error)
{
  add_point (self, line, (HlSweepPoint){ .error = intern (error->message) });
}

static HlImage *
scale (HlImage *source, const char *value, GError **error)
{
  g_autoptr (HlPipeline) pipeline =
      hl_pipeline_new (&(HlTarget){ NULL, HL_PATH_REFERENCE }, source);
  g_autoptr (HlRecipe) nothing = hl_recipe_new ();
  const double longer = MAX (source->width, source->height);
  HlQuery query = { HL_STAGE_SOURCE, .once = TRUE };
  int side;

  if (!hl_param_parse_int ("size", value, 1, HL_MAX_SIDE, &side, error))
    return NULL;
  query.shrink_to = (HlSize){ MAX ((int) lround (source->width / longer * side), 1),
                              MAX ((int) lround (source->height / longer * side), 1) };
  if (!hl_image_check_size (query.shrink_to.width, query.shrink_to.height, error))
    return NULL;
  return hl_pipeline_query (pipeline, nothing, &query, NULL, error);
}

static gboolean
make_input (HlSweep *self, GError **error)
{
  g_clear_pointer (&self->input, hl_image_unref);
  if (self->request->kind != HL_SWEEP_SIZE)
    {
      self->input = hl_image_ref (self->source);
      return TRUE;
    }

  for (guint i = 0; i < self->request->lines->len; i++)
    {
      /* Memory that was kept for the last size is of no use to this one. */
      if (get_device (self, i) != NULL)
        hl_device_trim (get_device (self, i));
      self->copy_speeds[i] = 0;
    }
  self->input = scale (self->source, self->request->values[self->value], error);
  return self->input != NULL;
}

static gboolean
measure_copy (HlSweep *self, guint line, GError **error)
{
  for (guint i = 0; i < line; i++)
    if (get_device (self, i) == get_device (self, line) && self->copy_speeds[i] > 0)
      self->copy_speeds[line] = self->copy_speeds[i];
  return self->copy_speeds[line] > 0
         || hl_bandwidth_measure_copy (get_device (self, line), self->input,
                                       &self->copy_speeds[line], error);
}

static void
begin_value (HlSweep *self)
{
  g_autoptr (GError) no_input = NULL;

  if (!make_input (self, &no_input))
    {
      for (guint i = 0; i < self->request->lines->len; i++)
        add_failure (self, i, no_input);
      return;
    }

  self->benchmark = hl_benchmark_new (self->input, self->results->runs);
  for (guint i = 0; i < self->request->lines->len; i++)
    {
      g_autoptr (GError) error = NULL;
      HlRecipe *recipe =
          hl_sweep_request_make_recipe (self->request, hl_sweep_request_get_line (self->request, i),
                                        self->request->values[self->value], &error);

      if (recipe == NULL)
        add_failure (self, i, error);
      else
        {
          hl_benchmark_add (self->benchmark, &self->targets[i], recipe);
          g_array_append_val (self->running, i);
        }
    }
}

static void
take_lane (HlSweep *self, const HlLane *lane, guint line)
{
  g_autoptr (GError) error = NULL;
  HlSweepPoint point = {
    .size = hl_image_get_size (self->input),
    .kernel = hl_samples_get_kernel_stats (lane->samples, self->results->runs),
    .wall = hl_samples_get_wall_stats (lane->samples, self->results->runs),
    .upload_ms = lane->upload_ms,
    .readback_ms = lane->readback_ms,
  };

  if (!measure_copy (self, line, &error))
    {
      add_failure (self, line, error);
      return;
    }
  point.speed = point.kernel.median > 0 ? (double) lane->bytes / 1e6 / point.kernel.median : 0;
  point.copy_speed = self->copy_speeds[line];
  add_point (self, line, point);
}

static void
end_value (HlSweep *self)
{
  if (self->benchmark != NULL)
    {
      const HlBenchmarkResults *results = hl_benchmark_get_results (self->benchmark);

      for (guint i = 0; i < self->running->len; i++)
        take_lane (self, hl_benchmark_results_get_lane (results, i),
                   g_array_index (self->running, guint, i));
      for (guint i = 0; i < results->remarks->len; i++)
        hl_benchmark_add_remark (self->results->remarks, results->remarks->pdata[i]);
    }
  g_clear_pointer (&self->benchmark, hl_benchmark_free);
  g_array_set_size (self->running, 0);
  self->value++;
}

gboolean
hl_sweep_advance (HlSweep *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (self->benchmark == NULL)
    begin_value (self);
  else
    hl_benchmark_advance (self->benchmark, cancellable, &failure);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (failure != NULL)
    {
      const guint lane = hl_benchmark_drop_failed (self->benchmark);

      add_failure (self, g_array_index (self->running, guint, lane), failure);
      g_array_remove_index (self->running, lane);
    }
  if (self->running->len == 0 || hl_benchmark_is_done (self->benchmark))
    end_value (self);
  return TRUE;
}

gboolean
hl_sweep_is_done (const HlSweep *self)
{
  return self->value == self->results->values->len;
}

const HlSweepResults *
hl_sweep_get_results (const HlSweep *self)
{
  return self->results;
}

double
hl_sweep_get_fraction (const HlSweep *self)
{
  const double current = self->benchmark != NULL ? hl_benchmark_get_fraction (self->benchmark) : 0;
  double done = 0, total = 0;

  for (guint i = 0; i < self->results->values->len; i++)
    {
      int side = 1;
      double weight;

      if (self->request->kind == HL_SWEEP_SIZE)
        hl_param_parse_int ("size", self->request->values[i], 1, HL_MAX_SIDE, &side, NULL);
      weight = (double) side * side;
      total += weight;
      done += weight * (i < self->value ? 1 : i == self->value ? current : 0);
    }
  return done / total;
}
