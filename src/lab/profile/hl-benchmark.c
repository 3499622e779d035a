/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-benchmark.h"

#include "cl/hl-bandwidth.h"
#include "engine/hl-recipe-text.h"
#include "steps/kernel/hl-signature.h"

#include <glib/gi18n-lib.h>

#define SLICE_MS 30

/* Lanes take turns, so that a busy spell of the machine costs them alike; but for several runs at a
 * time, so that each finds its caches warm. */
#define RUNS_PER_TURN 10

/* What a lane runs with. */
typedef struct
{
  HlDevice *device; /* or NULL */
  HlPipeline *pipeline;
  HlRecipe *recipe;
  double wall_ms; /* of all its counted runs */
} Runner;

struct _HlBenchmark
{
  HlImage *source;
  HlBenchmarkResults *results;
  GArray *runners;      /* of Runner, one a lane */
  GPtrArray *pipelines; /* that they borrow */
  gboolean needs_all;
  int n_uncounted; /* steps that each recipe starts with, which only feed its last */
  guint runs;
  guint n_warm;      /* lanes that have warmed up */
  guint turn;        /* the lane that is running */
  guint turn_ends;   /* and its number of runs by the end of its turn */
  double started_ms; /* when the first counted run began */
};

static void
clear_runner (gpointer data)
{
  hl_recipe_free (((Runner *) data)->recipe);
}

static HlBenchmark *
benchmark_new (HlImage *source, guint runs)
{
  HlBenchmark *self = g_new (HlBenchmark, 1);

  *self = (HlBenchmark){
    .source = hl_image_ref (source),
    .results = hl_benchmark_results_new (),
    .runners = g_array_new (FALSE, FALSE, sizeof (Runner)),
    .pipelines = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_pipeline_free),
    .runs = runs,
    .turn_ends = 1,
  };
  g_array_set_clear_func (self->runners, clear_runner);
  self->results->size = hl_image_get_size (source);
  return self;
}

void
hl_benchmark_free (HlBenchmark *self)
{
  g_array_unref (self->runners);
  g_ptr_array_unref (self->pipelines);
  hl_benchmark_results_free (self->results);
  hl_image_unref (self->source);
  g_free (self);
}

static void
add_pipeline (HlBenchmark *self, const HlTarget *target)
{
  g_ptr_array_add (self->pipelines, hl_pipeline_new (target, self->source));
}

/* Adds a lane on the pipeline that was added last, and takes @recipe over. */
static void
add_lane (HlBenchmark *self, const HlTarget *target, HlRecipe *recipe, HlLane lane)
{
  g_autofree char *words = hl_recipe_to_words (recipe);
  Runner runner = { target->device, self->pipelines->pdata[self->pipelines->len - 1], recipe };

  lane.words = lane.words != NULL ? lane.words : g_intern_string (words);
  lane.device = hl_target_get_info (target);
  lane.path = target->path;
  lane.samples = hl_samples_new ();
  g_array_append_val (self->results->lanes, lane);
  g_array_append_val (self->runners, runner);
}

HlBenchmark *
hl_benchmark_new (HlImage *source, guint runs)
{
  HlBenchmark *self = benchmark_new (source, runs);

  self->needs_all = TRUE;
  return self;
}

void
hl_benchmark_add (HlBenchmark *self, const HlTarget *target, HlRecipe *recipe)
{
  add_pipeline (self, target);
  add_lane (self, target, recipe, (HlLane){ hl_path_get_title (target->path) });
}

HlBenchmark *
hl_benchmark_new_for_blurs (HlImage *source, HlDevice *device, guint runs)
{
  const HlLane lanes[] = {
    { _ ("7 × 7 window"), _ ("2-D range"), "blur method=window" },
    { _ ("Two passes"), _ ("7 across, then 7 down"), "blur method=two-pass" },
    { _ ("7 × 7 window"), _ ("1-D range"), "blur method=window-1d" },
  };
  HlTarget target = { device, HL_PATH_TEXTBOOK };
  HlBenchmark *self = hl_benchmark_new (source, runs);

  self->results->title = _ ("Gaussian blur: kernel time of three methods");
  self->results->axis = _ ("Method");
  self->results->note =
      _ ("Textbook kernels on image objects; the two-pass time is the sum of both.");
  add_pipeline (self, &target);
  for (guint i = 0; i < G_N_ELEMENTS (lanes); i++)
    add_lane (self, &target, hl_recipe_from_text (lanes[i].words, -1, NULL, NULL), lanes[i]);
  return self;
}

/* Whether it names an earlier step's picture or buffer. */
static gboolean
needs_earlier_steps (const HlStep *step)
{
  const HlSignature *signature = hl_step_get_code (step) != NULL ? hl_signature_of (step) : NULL;

  for (guint i = 0; signature != NULL && i < signature->n_arguments; i++)
    {
      const HlReference picture = signature->arguments[i].picture;

      if (picture.kind == HL_REFERENCE_STEP
          || (picture.kind == HL_REFERENCE_BUFFER && picture.count == NULL))
        return TRUE;
    }
  return FALSE;
}

/* The steps from @first to @last, of which the last is switched on. */
static HlRecipe *
copy_steps (const HlRecipe *steps, guint first, guint last)
{
  HlRecipe *recipe = hl_recipe_new ();

  for (guint i = first; i <= last; i++)
    hl_recipe_insert (recipe, i - first, hl_recipe_get (steps, i));
  hl_recipe_edit (recipe, last - first)->enabled = TRUE;
  return recipe;
}

static void
add_path (HlBenchmark *self, const HlTarget *target, const HlRecipe *recipe, const char *words)
{
  const HlStep *step = hl_recipe_get (recipe, (guint) self->n_uncounted);
  const char *title =
      hl_step_get_code (step) != NULL ? hl_step_get_title (step) : hl_path_get_title (target->path);

  add_pipeline (self, target);
  add_lane (self, target, hl_recipe_copy (recipe),
            (HlLane){ title, .words = g_intern_string (words) });
}

HlBenchmark *
hl_benchmark_new_for_step (HlImage *source, HlDevices *devices, const HlRecipe *steps, guint runs)
{
  HlBenchmark *self = benchmark_new (source, runs);
  const guint last = hl_recipe_get_length (steps) - 1;
  const HlStep *step = hl_recipe_get (steps, last);
  const guint first = needs_earlier_steps (step) ? 0 : last;
  g_autoptr (HlRecipe) recipe = copy_steps (steps, first, last);
  g_autoptr (HlRecipe) alone = copy_steps (steps, last, last);
  g_autofree char *words = hl_recipe_to_words (alone);
  g_autofree char *note = g_strdup_printf (
      first < last ? _ ("Step: %s. The steps before it run too, but are not counted.")
                   : _ ("Step: %s."),
      words);
  g_autofree char *title =
      g_strdup_printf (_ ("%s: kernel time on each path"), hl_step_get_title (step));
  /* A user's kernel has no sequential C, and is the same on every path. */
  gboolean custom = (step->type->flags & HL_STEP_USER_CODE) != 0;

  self->results->title = g_intern_string (title);
  self->results->axis = _ ("Path and device");
  self->results->note = g_intern_string (note);
  self->n_uncounted = (int) (last - first);
  if (!custom || hl_devices_get_count (devices) == 0)
    add_path (self, &(HlTarget){ NULL, HL_PATH_REFERENCE }, recipe, words);

  for (guint i = 0; i < hl_devices_get_count (devices); i++)
    {
      g_autofree char *index = g_strdup_printf ("%u", i);
      g_autoptr (GError) error = NULL;
      g_autoptr (GString) notices = g_string_new (NULL);
      HlDevice *device = hl_devices_open (devices, index, notices, &error);

      if (device == NULL)
        {
          g_ptr_array_add (self->results->remarks, g_strdup (error->message));
          continue;
        }
      if (hl_device_get_info (device)->timed_by_host)
        g_ptr_array_add (self->results->remarks, g_strchomp (g_strdup (notices->str)));
      /* Steps that are not counted take the faster path. */
      if (first == last)
        add_path (self, &(HlTarget){ device, HL_PATH_TEXTBOOK }, recipe, words);
      if (first < last || !custom)
        add_path (self, &(HlTarget){ device, HL_PATH_TUNED }, recipe, words);
    }
  return self;
}

static void
give_turn (HlBenchmark *self, guint lane)
{
  self->turn = lane;
  if (lane < self->runners->len)
    return;

  /* Turns start short, so that there is soon something to show. */
  self->results->runs = self->turn_ends;
  self->turn = 0;
  self->turn_ends = MIN (self->turn_ends + MIN (self->turn_ends, RUNS_PER_TURN), self->runs);
}

guint
hl_benchmark_drop_failed (HlBenchmark *self)
{
  const gboolean has_started = self->n_warm == self->runners->len;
  const guint lane = has_started ? self->turn : self->n_warm;

  g_array_remove_index (self->results->lanes, lane);
  g_array_remove_index (self->runners, lane);
  if (has_started)
    {
      self->n_warm--;
      give_turn (self, lane);
    }
  return lane;
}

static gboolean
warm_up (HlBenchmark *self,
         HlLane *lane,
         const Runner *runner,
         GCancellable *cancellable,
         GError **error)
{
  const HlStageId before = { self->n_uncounted - 1, G_MAXUINT };
  g_autoptr (HlImage) input =
      before.step < 0
          ? hl_image_ref (self->source)
          : hl_pipeline_render (runner->pipeline, runner->recipe, before, cancellable, error);
  g_autoptr (HlImage) output = NULL;
  g_auto (GStrv) remarks = NULL;
  const HlReport *report;

  if (input != NULL)
    output =
        hl_pipeline_render (runner->pipeline, runner->recipe, HL_STAGE_FINAL, cancellable, error);
  if (output == NULL)
    return FALSE;
  report = hl_pipeline_get_report (runner->pipeline);
  lane->storage = report->storage;
  lane->bytes = hl_image_get_byte_count (input) + hl_image_get_byte_count (output);
  remarks = hl_report_list_remarks (report);
  for (GStrv remark = remarks; *remark != NULL; remark++)
    hl_benchmark_add_remark (self->results->remarks, *remark);
  if (lane->detail == NULL)
    lane->detail = hl_storage_get_title (lane->storage);
  return (lane->storage == HL_STORAGE_HOST
          || hl_bandwidth_time_transfers (runner->device, lane->storage, input, output,
                                          &lane->upload_ms, &lane->readback_ms, error))
         && hl_measure_warm_up (runner->pipeline, runner->recipe, cancellable, error);
}

static gboolean
start_lane (HlBenchmark *self, GCancellable *cancellable, GError **error)
{
  HlLane *lane = hl_benchmark_results_get_lane (self->results, self->n_warm);
  g_autoptr (GError) failure = NULL;

  if (warm_up (self, lane, &g_array_index (self->runners, Runner, self->n_warm), cancellable,
               &failure))
    self->n_warm++;
  else if (self->needs_all || self->runners->len == 1 || g_cancellable_is_cancelled (cancellable))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  else
    {
      /* Translators: a path, a device and an error message. */
      g_ptr_array_add (self->results->remarks,
                       g_strdup_printf (_ ("%s on %s is left out: %s"), lane->title,
                                        lane->device.name, failure->message));
      hl_benchmark_drop_failed (self);
    }
  self->started_ms = hl_now_ms ();
  return TRUE;
}

static double
sum_step_ms (const HlReport *report, int step)
{
  double sum = 0;

  for (guint i = 0; i < report->timings->len; i++)
    if (g_array_index (report->timings, HlTiming, i).step == step)
      sum += g_array_index (report->timings, HlTiming, i).ms;
  return sum;
}

static gboolean
run_turn (HlBenchmark *self, double enough_ms, GCancellable *cancellable, GError **error)
{
  Runner *runner = &g_array_index (self->runners, Runner, self->turn);
  GArray *samples = hl_benchmark_results_get_lane (self->results, self->turn)->samples;
  const guint n_before = samples->len;
  /* One step's own time is in the report, which is only of the last run. */
  const guint runs = self->n_uncounted > 0 ? 1 : self->turn_ends - n_before;
  const HlMeasurePlan plan = { runs, enough_ms, { cancellable } };

  if (!hl_measure (runner->pipeline, runner->recipe, &plan, samples, error))
    return FALSE;
  if (self->n_uncounted > 0)
    g_array_index (samples, HlSample, n_before).kernel_ms =
        sum_step_ms (hl_pipeline_get_report (runner->pipeline), self->n_uncounted);
  for (guint i = n_before; i < samples->len; i++)
    runner->wall_ms += g_array_index (samples, HlSample, i).wall_ms;

  if (samples->len == self->turn_ends)
    give_turn (self, self->turn + 1);
  return TRUE;
}

gboolean
hl_benchmark_advance (HlBenchmark *self, GCancellable *cancellable, GError **error)
{
  const double deadline_ms = hl_now_ms () + SLICE_MS;
  double left_ms = SLICE_MS;

  if (self->runners->len == 0)
    return hl_fail (error, HL_ERROR_NO_DEVICE, "%s",
                    (const char *) self->results->remarks->pdata[0]);
  if (self->n_warm < self->runners->len)
    return start_lane (self, cancellable, error);

  while (left_ms > 0 && !hl_benchmark_is_done (self))
    {
      if (!run_turn (self, left_ms, cancellable, error))
        return FALSE;
      left_ms = deadline_ms - hl_now_ms ();
    }
  return TRUE;
}

gboolean
hl_benchmark_is_done (const HlBenchmark *self)
{
  return self->results->runs == self->runs;
}

const HlBenchmarkResults *
hl_benchmark_get_results (const HlBenchmark *self)
{
  return self->results;
}

double
hl_benchmark_get_fraction (const HlBenchmark *self)
{
  double spent_ms = 0;
  double total_ms = 0;

  for (guint i = 0; i < self->runners->len && self->results->runs > 0; i++)
    {
      double wall_ms = g_array_index (self->runners, Runner, i).wall_ms;

      spent_ms += wall_ms;
      total_ms +=
          wall_ms * self->runs / hl_benchmark_results_get_lane (self->results, i)->samples->len;
    }
  return total_ms > 0 ? MIN (spent_ms / total_ms, 1) : 0;
}

double
hl_benchmark_get_ms_left (const HlBenchmark *self)
{
  double fraction = hl_benchmark_get_fraction (self);

  /* By the clock, so that whatever else the thread does between slices is allowed for. */
  return fraction > 0 ? (hl_now_ms () - self->started_ms) * (1 - fraction) / fraction : -1;
}
