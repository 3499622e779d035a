/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-shading.h"

#include "steps/photo/hl-grid.h"
#include "steps/photo/hl-shading-loops.h"

#define GLOW_PROGRAM "textbook/photo/glow.cl"
#define CPU_PROGRAM "tuned/cpu/photo.cl"
#define GPU_PROGRAM "tuned/gpu/photo.cl"

/* As tuned/cpu/photo.cl explains them. */
#define STRIP 256
#define BAND 128
#define GATHER_BAND 32
#define CPU_OPTIONS                                                                                \
  HL_CPU_OPTIONS HL_DEFINE ("STRIP", STRIP) HL_DEFINE ("BAND", BAND)                               \
      HL_DEFINE ("GATHER_BAND", GATHER_BAND)

#define WIDEST_GROUP 128
#define STRIP_ROWS 12
#define GPU_OPTIONS                                                                                \
  HL_GPU_OPTIONS HL_DEFINE ("WIDEST_GROUP", WIDEST_GROUP) HL_DEFINE ("STRIP_ROWS", STRIP_ROWS)

/* The shaders of a job: those of its fused steps, and then its own. */
typedef struct
{
  HlShaderFrame frame;
  HlShaderCall calls[HL_MAX_FUSED];
  guint count;
  HlSurface *glows[HL_MAX_GLOWS]; /* the input stands in for those that there are not */
  guint n_glows;
  GBytes *table;
  const char *name;
} Run;

#define FRAME(run) HL_TABLE (&(run).frame, sizeof (run).frame)
#define CALLS(run) HL_TABLE ((run).calls, (run).count * sizeof *(run).calls)

static const char *
intern_and_free (char *text)
{
  g_autofree char *own = text;

  return g_intern_string (own);
}

static gpointer
make_empty_table (gpointer unused)
{
  static const float entry[4];

  return g_bytes_new_static (entry, sizeof entry);
}

static Run
make_run (const HlJob *job)
{
  static GOnce empty_table = G_ONCE_INIT;
  GString *name = g_string_new (NULL);
  const HlSurface *any_glow = job->summary;
  Run run = { .count = job->n_fused + 1,
              .glows = { job->input, job->input, job->input },
              .table = g_once (&empty_table, make_empty_table, NULL) };

  for (guint i = 0; any_glow == NULL && i < job->n_fused; i++)
    any_glow = job->fused[i].summary;
  run.frame = hl_shader_frame_new (job, any_glow);
  for (guint i = 0; i < run.count; i++)
    {
      const HlFusedStep own = { job->step, job->summary };
      const HlFusedStep *member = i < job->n_fused ? &job->fused[i] : &own;
      const guint stage = member == &own ? job->stage : G_MAXUINT;
      const HlShader *shader = hl_shader_for_stage (member->step, stage);

      run.calls[i] = hl_shader_call_new (member->step, stage, &run.frame);
      if (member->summary != NULL)
        {
          run.calls[i].glow = (float) run.n_glows;
          run.glows[run.n_glows++] = member->summary;
        }
      if (shader->get_table != NULL)
        run.table = shader->get_table (member->step);
      g_string_append_printf (name, "%s%s", i > 0 ? "+" : "", shader->function);
    }
  run.name = intern_and_free (g_string_free (name, FALSE));
  return run;
}

/* @options, and the list of shaders for a tuned program. */
static gpointer
add_shaders (gpointer options)
{
  const HlShader *const *list = hl_shader_list ();
  GString *text = g_string_new (options);

  g_string_append (text, " -DSHADERS=");
  for (int i = 0; list[i] != NULL; i++)
    g_string_append_printf (text, "SHADER(%d,%s)", i, list[i]->function);
  return g_string_free (text, FALSE);
}

static const char *
get_cpu_options (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, add_shaders, (gpointer) CPU_OPTIONS);
}

static const char *
get_gpu_options (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, add_shaders, (gpointer) GPU_OPTIONS);
}

HlStageCode
hl_shading_get_stage_code (const HlStep *step, guint stage)
{
  const HlShader *shader = hl_shader_for_stage (step, stage);
  const char *name = step->type->name;

  if (shader != step->type->shader)
    return (HlStageCode){ GLOW_PROGRAM, shader->function, "sequential/hl-shader.c",
                          shader->function };
  return (HlStageCode){ intern_and_free (g_strdup_printf ("textbook/photo/%s.cl", name)),
                        shader->function,
                        intern_and_free (g_strdup_printf ("sequential/hl-%s.c", name)),
                        shader->function };
}

gboolean
hl_shading_reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  const Run run = make_run (job);
  const HlImage *glow = NULL;
  g_auto (HlGridTaps) taps = { 0 };

  if (job->summary != NULL)
    {
      const HlGrid grid = hl_grid_for_octave (job->summary, 0, job->input_size);

      if ((glow = hl_surface_read (job->summary, job->run, error)) == NULL)
        return FALSE;
      taps = hl_grid_taps_back (&grid, 0, job->input_rect);
    }
  hl_shading_loop (hl_shader_for_stage (job->step, job->stage),
                   &(HlShadedPixel){ .frame = &run.frame,
                                     .call = run.calls,
                                     .table = g_bytes_get_data (run.table, NULL) },
                   input, glow, &taps, output);
  return TRUE;
}

gboolean
hl_shading_textbook (const HlJob *job, GError **error)
{
  const Run run = make_run (job);
  const HlStageCode code = hl_shading_get_stage_code (job->step, job->stage);
  const HlLaunch launch = {
    .program = code.program,
    .kernel = intern_and_free (g_strconcat (code.kernel, "_pixels", NULL)),
    .name = code.kernel,
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output),
              HL_INT (hl_job_makes_bytes (job)), FRAME (run), CALLS (run),
              HL_SHARED_TABLE (run.table), HL_READ_IMAGE (run.glows[0]) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

#define RUN_ON_IMAGES(run, count)                                                                  \
  FRAME (run), CALLS (run), HL_INT (count), HL_SHARED_TABLE ((run).table),                         \
      HL_READ_IMAGE ((run).glows[0]), HL_READ_IMAGE ((run).glows[1]),                              \
      HL_READ_IMAGE ((run).glows[2])

gboolean
hl_shading_on_images (const HlJob *job, GError **error)
{
  const Run run = make_run (job);
  const HlLaunch launch = {
    .program = GPU_PROGRAM,
    .options = get_gpu_options (),
    .kernel = "photo_steps",
    .name = run.name,
    .stage = "result",
    .args = { HL_IMAGES (job->input, job->output), HL_INT (hl_job_makes_bytes (job)),
              RUN_ON_IMAGES (run, (int) run.count) },
  };

  return hl_job_launch_columns (job, launch, error);
}

#define RUN_ON_BUFFERS(run, count, back)                                                           \
  FRAME (run), CALLS (run), HL_INT (count), HL_SHARED_TABLE ((run).table),                         \
      HL_READ_BUFFER ((run).glows[0]), HL_READ_BUFFER ((run).glows[1]),                            \
      HL_READ_BUFFER ((run).glows[2]), HL_INT ((back).across.inputs), HL_TAPS ((back).across),     \
      HL_TAPS ((back).down)

/* From the run's glows to the job's input. Without any, the kernel does not look at them. */
static HlGridTaps
make_taps_back (const HlJob *job, const Run *run)
{
  const HlGrid grid = hl_grid_for_octave (run->glows[0], 1, job->input_size);

  return run->n_glows > 0 ? hl_grid_taps_back (&grid, 1, job->input_rect)
                          : (HlGridTaps){ hl_taps_area (1, 1, 0, 1), hl_taps_area (1, 1, 0, 1) };
}

gboolean
hl_shading_on_buffers (const HlJob *job, GError **error)
{
  const Run run = make_run (job);
  const HlRect rect = job->input_rect;
  g_auto (HlGridTaps) back = make_taps_back (job, &run);
  const HlLaunch launch = {
    .program = CPU_PROGRAM,
    .options = get_cpu_options (),
    .kernel = "photo_steps",
    .name = run.name,
    .stage = "result",
    .args = { HL_BUFFERS (job->input, job->output), HL_INT (hl_job_is_deep (job)),
              HL_INT (hl_job_makes_bytes (job)), RUN_ON_BUFFERS (run, (int) run.count, back) },
  };

  return hl_job_launch_workers (
      job, launch, hl_count_parts (rect.width, STRIP) * hl_count_parts (rect.height, BAND), 0,
      error);
}

static gboolean
gather_on_buffers (const HlJob *job, const Run *run, const HlGrid *grid, GError **error)
{
  g_auto (HlGridTaps) onto = hl_grid_taps_onto (grid, 1, job->input_rect, job->output_rect);
  g_auto (HlGridTaps) back = make_taps_back (job, run);
  const int columns =
      (int) CLAMP ((STRIP - onto.across.width - 1) / (2 * grid->step) + 1, 1, STRIP);
  const HlLaunch launch = {
    .program = CPU_PROGRAM,
    .options = get_cpu_options (),
    .kernel = "glow_gather",
    .stage = "bright",
    .args = { HL_BUFFERS (job->input, job->output), HL_INT (hl_job_is_deep (job)),
              HL_TAPS (onto.across), HL_TAPS (onto.down), HL_INT (columns),
              RUN_ON_BUFFERS (*run, (int) job->n_fused, back) },
  };

  return hl_job_launch_workers (job, launch,
                                hl_count_parts (onto.across.outputs, columns)
                                    * hl_count_parts (onto.down.outputs, GATHER_BAND),
                                0, error);
}

/* Where the job's first texel starts in its input. */
#define START(job, grid)                                                                           \
  {                                                                                                \
    (float) ((grid)->left + (job)->output_rect.x * (grid)->step - (job)->input_rect.x),            \
        (float) ((grid)->top + (job)->output_rect.y * (grid)->step - (job)->input_rect.y)          \
  }

static gboolean
gather_textbook (const HlJob *job, const Run *run, const HlGrid *grid, GError **error)
{
  const float start[2] = START (job, grid);
  const HlLaunch launch = {
    .program = GLOW_PROGRAM,
    .kernel = "glow_gather",
    .stage = "bright",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output), HL_VALUE (start),
              HL_FLOAT (grid->step), FRAME (*run), CALLS (*run) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static gboolean
gather_on_images (const HlJob *job, const Run *run, const HlGrid *grid, GError **error)
{
  const float start[2] = START (job, grid);
  gint32 span;
  HlLaunch launch = {
    .program = GPU_PROGRAM,
    .options = get_gpu_options (),
    .kernel = job->n_fused > 0 ? "glow_gather" : "glow_gather_first",
    .name = "glow_gather",
    .stage = "bright",
    .args = { HL_IMAGES (job->input, job->output), HL_SIZE (hl_rect_size (job->input_rect)),
              HL_VALUE (start), HL_FLOAT (grid->step), HL_VALUE (span),
              RUN_ON_IMAGES (*run, (int) job->n_fused) },
  };
  const int group = hl_launch_fit_row (job->run, &launch, WIDEST_GROUP, error);

  if (group == 0)
    return FALSE;
  /* The most texels whose columns of pixels fit into one group, wherever they start. */
  span = (int) CLAMP ((group - 1) / grid->step, 1, group);
  launch.group = (HlSize){ group, 1 };
  launch.range = (HlSize){ hl_count_parts (job->output_rect.width, span) * group,
                           hl_count_parts (job->output_rect.height, STRIP_ROWS) };
  return hl_launch (job->run, &launch, error);
}

static gboolean
gather_on_host (const HlJob *job, const Run *run, const HlGrid *grid, GError **error)
{
  g_auto (HlGridTaps) onto = hl_grid_taps_onto (grid, 0, job->input_rect, job->output_rect);
  const HlImage *input = hl_surface_read (job->input, job->run, error);
  HlImage *output = input != NULL ? hl_surface_write (job->output, error) : NULL;

  if (output != NULL)
    hl_shading_gather_loop (&(HlShadedPixel){ .frame = &run->frame, .call = run->calls }, input,
                            &onto, output);
  return output != NULL;
}

gboolean
hl_shading_gather (const HlJob *job, GError **error)
{
  const HlGrid grid = hl_grid_for_picture (job->input_size);
  const Run run = make_run (job);

  if (job->storage == HL_STORAGE_HOST)
    return gather_on_host (job, &run, &grid, error);
  if (job->storage == HL_STORAGE_BUFFERS)
    return gather_on_buffers (job, &run, &grid, error);
  return (job->path == HL_PATH_TUNED ? gather_on_images : gather_textbook) (job, &run, &grid,
                                                                            error);
}
