/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/hl-coursework.h"

#include "io/hl-file.h"
#include "io/hl-save.h"
#include "lab/profile/hl-chart.h"
#include "steps/course/hl-flip.h"

#include <glib/gi18n-lib.h>

#define N_FLIPS 3
#define N_IMAGES (HL_N_COURSEWORK_FILES - 1)
#define CHART_FILE "Task3d.pdf"

struct _HlCoursework
{
  HlImage *source;
  HlDevice *device;
  char *folder;
  int threshold;
  HlBackup backup;
  GStrvBuilder *remarks;
  HlPipeline *pipeline;
  HlBenchmark *benchmark;
  guint n_written;
};

char *
hl_coursework_get_path (const char *folder, guint index)
{
  g_autoptr (HlAssignment) assignment = hl_assignment_new_built_in ();
  g_autofree char *name =
      index < N_IMAGES
          ? g_strconcat (hl_assignment_get_task (assignment, index)->name, ".bmp", NULL)
          : g_strdup (CHART_FILE);

  return g_build_filename (folder, name, NULL);
}

static gboolean
prepare_folder (const HlCourseworkOptions *options, GError **error)
{
  if (!hl_file_make_folder (options->folder, error))
    return FALSE;
  for (guint i = 0; i < HL_N_COURSEWORK_FILES; i++)
    {
      g_autofree char *path = hl_coursework_get_path (options->folder, i);
      g_autofree char *name = g_filename_display_name (path);

      if (options->source_path != NULL && hl_file_is_same (options->source_path, path))
        return hl_fail (error, HL_ERROR_FAILED,
                        _ ("“%s” is the input, and would be replaced: choose another folder"),
                        name);
      if (!hl_file_check_writable (path, error))
        return FALSE;
    }
  return TRUE;
}

HlCoursework *
hl_coursework_new (HlImage *source,
                   HlDevice *device,
                   const HlCourseworkOptions *options,
                   GError **error)
{
  /* The coursework is on 8 bits, and so is its marking. */
  HlImage *rounded =
      prepare_folder (options, error) ? hl_image_convert (source, HL_PIXELS_BYTES, error) : NULL;
  HlCoursework *self;

  if (rounded == NULL)
    return NULL;

  self = g_new (HlCoursework, 1);
  *self = (HlCoursework){
    .source = rounded,
    .device = device,
    .folder = g_strdup (options->folder),
    .threshold = options->threshold,
    .backup = options->backup,
    .remarks = g_strv_builder_new (),
    .pipeline = hl_pipeline_new (&(HlTarget){ device, HL_PATH_TEXTBOOK }, rounded),
    .benchmark = hl_benchmark_new_for_blurs (rounded, device, options->runs),
  };
  return self;
}

void
hl_coursework_free (HlCoursework *self)
{
  g_clear_pointer (&self->pipeline, hl_pipeline_free);
  hl_benchmark_free (self->benchmark);
  hl_image_unref (self->source);
  g_strv_builder_unref (self->remarks);
  g_free (self->folder);
  g_free (self);
}

/* Without a colour profile, so that the stored values stay as the kernels left them. */
static gboolean
write_image (HlCoursework *self, const HlImage *image, GError **error)
{
  g_autofree char *path = hl_coursework_get_path (self->folder, self->n_written);
  const HlSaveOptions options = { .backup = self->backup };

  if (image == NULL || !hl_save_file (image, path, &options, self->remarks, error))
    return FALSE;
  self->n_written++;
  return TRUE;
}

static gboolean
write_flips (HlCoursework *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (HlSurface) input = hl_surface_new_for_image (self->device, self->source);
  g_autoptr (HlRun) run = hl_run_new (self->device, cancellable);
  HlSurface *outputs[N_FLIPS];
  gboolean ok;

  for (int i = 0; i < N_FLIPS; i++)
    outputs[i] = hl_surface_new (self->device, hl_image_get_size (self->source), HL_PIXELS_BYTES);
  ok = hl_flip_three_ways (run, input, outputs, error);
  for (int i = 0; i < N_FLIPS; i++)
    {
      ok = ok && write_image (self, hl_surface_read (outputs[i], run, error), error);
      hl_surface_unref (outputs[i]);
    }
  return ok;
}

static gboolean
write_stage (HlCoursework *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (HlAssignment) assignment = hl_assignment_new_built_in ();
  const HlAssignedTask *task = hl_assignment_get_task (assignment, self->n_written);
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (task->recipe);
  HlStep *step = hl_recipe_edit (recipe, 0);
  g_autoptr (HlImage) image = NULL;

  if (task->any_threshold)
    hl_step_set_number (step, (guint) hl_step_find_param (step, "threshold"), self->threshold);
  image = hl_pipeline_render (self->pipeline, recipe, task->stage, cancellable, error);
  return write_image (self, image, error);
}

static gboolean
write_chart (HlCoursework *self, GError **error)
{
  g_autofree char *path = hl_coursework_get_path (self->folder, self->n_written);

  if (!hl_chart_save (hl_benchmark_get_results (self->benchmark), path, self->backup, self->remarks,
                      error))
    return FALSE;
  self->n_written++;
  return TRUE;
}

gboolean
hl_coursework_advance (HlCoursework *self, GCancellable *cancellable, GError **error)
{
  if (self->n_written < N_FLIPS)
    return write_flips (self, cancellable, error);
  if (self->n_written < N_IMAGES)
    return write_stage (self, cancellable, error);

  g_clear_pointer (&self->pipeline, hl_pipeline_free);
  if (!hl_benchmark_is_done (self->benchmark))
    return hl_benchmark_advance (self->benchmark, cancellable, error);
  return write_chart (self, error);
}

guint
hl_coursework_count_written (const HlCoursework *self)
{
  return self->n_written;
}

GStrv
hl_coursework_take_remarks (HlCoursework *self)
{
  return g_strv_builder_end (self->remarks);
}

const HlBenchmark *
hl_coursework_get_benchmark (const HlCoursework *self)
{
  return self->benchmark;
}
