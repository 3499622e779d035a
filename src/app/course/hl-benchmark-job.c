/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-benchmark-job.h"

#define TICK_MS 250

/* Before this share of a sweep, its time is mostly the compiler's and predicts nothing. */
#define SWEEP_WARM_UP 0.05

typedef struct
{
  HlBenchmarkResults *results; /* NULL if there are no new ones */
  HlSweepResults *sweep;       /* likewise */
  double fraction, ms_left;
  GPtrArray *remarks;
} News;

/* What the two threads share. Either may be the last to let go of it. */
typedef struct
{
  GMutex lock;
  News news;
} Board;

/* The worker's side. */
typedef struct
{
  Board *board;
  HlRecipe *steps; /* NULL for the blurs */
  char *folder, *source_path;
  HlCourseworkOptions options;
  HlBenchmark *benchmark;
  HlCoursework *coursework;
  HlSweepRequest *request; /* until the sweep has it */
  HlSweep *sweep;
  double started_ms;
} Job;

struct _HlBenchmarkJob
{
  GObject parent_instance;

  Board *board;
  News news;
  char *folder;
  GCancellable *cancellable;
  guint tick_id; /* while it runs */
};

G_DEFINE_FINAL_TYPE (HlBenchmarkJob, hl_benchmark_job, G_TYPE_OBJECT)

static void
board_clear (gpointer data)
{
  Board *board = data;

  g_clear_pointer (&board->news.results, hl_benchmark_results_free);
  g_clear_pointer (&board->news.sweep, hl_sweep_results_free);
  g_ptr_array_unref (board->news.remarks);
  g_mutex_clear (&board->lock);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->benchmark, hl_benchmark_free);
  g_clear_pointer (&job->coursework, hl_coursework_free);
  g_clear_pointer (&job->request, hl_sweep_request_free);
  g_clear_pointer (&job->sweep, hl_sweep_free);
  g_clear_pointer (&job->steps, hl_recipe_free);
  g_free (job->folder);
  g_free (job->source_path);
  g_atomic_rc_box_release_full (job->board, board_clear);
  g_free (job);
}

static gboolean
begin (Job *job, const HlWorkspace *workspace, GError **error)
{
  HlDevice *device = workspace->target.device;

  if (job->steps != NULL)
    {
      job->benchmark = hl_benchmark_new_for_step (workspace->source, workspace->devices, job->steps,
                                                  job->options.runs);
      return TRUE;
    }

  if (device == NULL && (device = hl_devices_open (workspace->devices, NULL, NULL, error)) == NULL)
    return FALSE;
  if (job->folder != NULL)
    job->coursework = hl_coursework_new (workspace->source, device, &job->options, error);
  else
    job->benchmark = hl_benchmark_new_for_blurs (workspace->source, device, job->options.runs);
  return job->coursework != NULL || job->benchmark != NULL;
}

static void
post (Board *board, const HlBenchmark *benchmark)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&board->lock);

  board->news.fraction = hl_benchmark_get_fraction (benchmark);
  board->news.ms_left = hl_benchmark_get_ms_left (benchmark);
  if (hl_benchmark_get_results (benchmark)->runs > 0
      && (board->news.results == NULL || hl_benchmark_is_done (benchmark)))
    {
      g_clear_pointer (&board->news.results, hl_benchmark_results_free);
      board->news.results = hl_benchmark_results_copy (hl_benchmark_get_results (benchmark));
    }
}

static void
post_remarks (Board *board, HlCoursework *coursework)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&board->lock);
  g_auto (GStrv) remarks = hl_coursework_take_remarks (coursework);

  for (guint i = 0; remarks[i] != NULL; i++)
    g_ptr_array_add (board->news.remarks, g_strdup (remarks[i]));
}

static gboolean
run_slice (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  Job *job = data;
  GCancellable *cancellable = g_task_get_cancellable (task);
  GError *error = NULL;

  if (job->coursework != NULL)
    hl_coursework_advance (job->coursework, cancellable, &error);
  else if (job->benchmark != NULL)
    hl_benchmark_advance (job->benchmark, cancellable, &error);
  else
    begin (job, workspace, &error);
  if (job->coursework != NULL)
    post_remarks (job->board, job->coursework);
  if (error != NULL)
    {
      g_task_return_error (task, error);
      return G_SOURCE_REMOVE;
    }

  post (job->board,
        job->benchmark != NULL ? job->benchmark : hl_coursework_get_benchmark (job->coursework));
  if (job->benchmark != NULL
          ? !hl_benchmark_is_done (job->benchmark)
          : hl_coursework_count_written (job->coursework) < HL_N_COURSEWORK_FILES)
    return G_SOURCE_CONTINUE;
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static void
post_sweep (const Job *job)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->board->lock);
  const double fraction = hl_sweep_get_fraction (job->sweep);
  News *news = &job->board->news;

  news->fraction = fraction;
  news->ms_left =
      fraction > SWEEP_WARM_UP ? (hl_now_ms () - job->started_ms) * (1 - fraction) / fraction : -1;
  g_clear_pointer (&news->sweep, hl_sweep_results_free);
  news->sweep = hl_sweep_results_copy (hl_sweep_get_results (job->sweep));
}

static gboolean
run_sweep_slice (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  Job *job = data;
  GError *error = NULL;

  if (job->sweep != NULL)
    hl_sweep_advance (job->sweep, g_task_get_cancellable (task), &error);
  else
    job->sweep = hl_sweep_new (g_steal_pointer (&job->request), workspace->source,
                               workspace->devices, job->options.runs, &error);
  if (error != NULL)
    {
      g_task_return_error (task, error);
      return G_SOURCE_REMOVE;
    }

  post_sweep (job);
  if (!hl_sweep_is_done (job->sweep))
    return G_SOURCE_CONTINUE;
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static void
fetch_news (HlBenchmarkJob *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->board->lock);
  News *news = &self->board->news;

  self->news.fraction = news->fraction;
  self->news.ms_left = news->ms_left;
  while (news->remarks->len > 0)
    g_ptr_array_add (self->news.remarks, g_ptr_array_steal_index (news->remarks, 0));
  if (news->results != NULL)
    {
      g_clear_pointer (&self->news.results, hl_benchmark_results_free);
      self->news.results = g_steal_pointer (&news->results);
    }
  if (news->sweep != NULL)
    {
      g_clear_pointer (&self->news.sweep, hl_sweep_results_free);
      self->news.sweep = g_steal_pointer (&news->sweep);
    }
}

static gboolean
on_tick (gpointer data)
{
  fetch_news (data);
  g_signal_emit_by_name (data, "changed");
  return G_SOURCE_CONTINUE;
}

static void
on_finished (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlBenchmarkJob) self = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  g_clear_handle_id (&self->tick_id, g_source_remove);
  fetch_news (self);
  g_signal_emit_by_name (self, "finished", error);
}

static void
hl_benchmark_job_finalize (GObject *object)
{
  HlBenchmarkJob *self = HL_BENCHMARK_JOB (object);

  g_clear_pointer (&self->news.results, hl_benchmark_results_free);
  g_clear_pointer (&self->news.sweep, hl_sweep_results_free);
  g_ptr_array_unref (self->news.remarks);
  g_atomic_rc_box_release_full (self->board, board_clear);
  g_object_unref (self->cancellable);
  g_free (self->folder);

  G_OBJECT_CLASS (hl_benchmark_job_parent_class)->finalize (object);
}

static void
hl_benchmark_job_class_init (HlBenchmarkJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_benchmark_job_finalize;

  g_signal_new ("changed", HL_TYPE_BENCHMARK_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("finished", HL_TYPE_BENCHMARK_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
hl_benchmark_job_init (HlBenchmarkJob *self)
{
  self->board = g_atomic_rc_box_new0 (Board);
  g_mutex_init (&self->board->lock);
  self->news.ms_left = self->board->news.ms_left = -1;
  self->news.remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->board->news.remarks = g_ptr_array_new_with_free_func (g_free);
  self->cancellable = g_cancellable_new ();
}

static HlBenchmarkJob *
start (HlPreview *preview,
       HlRecipe *steps,
       HlSweepRequest *sweep,
       const HlCourseworkOptions *options)
{
  HlBenchmarkJob *self = g_object_new (HL_TYPE_BENCHMARK_JOB, NULL);
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_finished, g_object_ref (self));
  HlRequest request = hl_preview_get_request (preview);
  Job *job = g_new0 (Job, 1);

  job->board = g_atomic_rc_box_acquire (self->board);
  job->steps = steps;
  job->request = sweep;
  job->started_ms = hl_now_ms ();
  job->options = *options;
  job->options.folder = job->folder = g_strdup (options->folder);
  job->options.source_path = job->source_path = g_strdup (options->source_path);

  /* A Cancel that comes too late to stop anything must not turn success into an error. */
  g_task_set_check_cancellable (task, FALSE);
  self->folder = g_strdup (options->folder);
  self->tick_id = g_timeout_add (TICK_MS, on_tick, self);
  hl_worker_run_task (hl_preview_get_worker (preview), &request, task,
                      sweep != NULL ? run_sweep_slice : run_slice, job, job_free);
  return self;
}

HlBenchmarkJob *
hl_benchmark_job_new (HlPreview *preview, HlRecipe *steps, guint runs)
{
  return start (preview, steps, NULL, &(HlCourseworkOptions){ .runs = runs });
}

HlBenchmarkJob *
hl_benchmark_job_new_coursework (HlPreview *preview, const HlCourseworkOptions *options)
{
  return start (preview, NULL, NULL, options);
}

HlBenchmarkJob *
hl_benchmark_job_new_sweep (HlPreview *preview, HlSweepRequest *request, guint runs)
{
  return start (preview, NULL, request, &(HlCourseworkOptions){ .runs = runs });
}

void
hl_benchmark_job_cancel (HlBenchmarkJob *self)
{
  g_cancellable_cancel (self->cancellable);
}

const char *
hl_benchmark_job_get_folder (HlBenchmarkJob *self)
{
  return self->folder;
}

const char *const *
hl_benchmark_job_get_remarks (HlBenchmarkJob *self)
{
  return (const char *const *) self->news.remarks->pdata;
}

const HlBenchmarkResults *
hl_benchmark_job_get_results (HlBenchmarkJob *self)
{
  return self->news.results;
}

const HlSweepResults *
hl_benchmark_job_get_sweep (HlBenchmarkJob *self)
{
  return self->news.sweep;
}

double
hl_benchmark_job_get_fraction (HlBenchmarkJob *self)
{
  return self->news.fraction;
}

double
hl_benchmark_job_get_ms_left (HlBenchmarkJob *self)
{
  return self->news.ms_left;
}
