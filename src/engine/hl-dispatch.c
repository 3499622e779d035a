/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-dispatch.h"

#include "core/hl-stats.h"
#include "steps/hl-job.h"
#include "steps/hl-registry.h"

#include <glib/gi18n-lib.h>

HlStorage
hl_dispatch_get_storage (const HlTarget *target, HlSize size)
{
  const HlDeviceInfo *info;

  if (target->path != HL_PATH_TUNED)
    return target->path == HL_PATH_TEXTBOOK ? HL_STORAGE_IMAGES : HL_STORAGE_HOST;
  info = hl_device_get_info (target->device);
  /* Mesa 22.3's llvmpipe gives wrong pixels with the kernels for CPUs. */
  if (info->type == HL_DEVICE_CPU && !info->emulates_gpu)
    return HL_STORAGE_BUFFERS;
  return hl_size_fits (size, info->max_image) ? HL_STORAGE_IMAGES : HL_STORAGE_BUFFERS;
}

static gboolean
run_reference (const HlJob *job, GError **error)
{
  const HlImage *input = hl_surface_read (job->input, job->run, error);
  HlImage *output = input != NULL ? hl_surface_write (job->output, error) : NULL;
  double started;

  if (output == NULL)
    return FALSE;
  /* Kernels are timed on memory that is already there, and so is what they are compared with. */
  for (gsize i = 0; i < hl_image_get_byte_count (output); i += HL_PAGE_BYTES)
    output->pixels[i] = 0;

  started = hl_now_ms ();
  if (!job->step->type->reference (job, input, output, error))
    return FALSE;
  hl_run_record (job->run,
                 &(HlTiming){ .name = job->step->type->name, .ms = hl_now_ms () - started });
  return TRUE;
}

/* A summary is kept in a form that suits one storage, so all that reads it works there. */
static gboolean
reads_a_summary (const HlJob *job)
{
  for (guint i = 0; i < job->n_fused; i++)
    if (job->fused[i].summary != NULL)
      return TRUE;
  return job->step->type->summarise != NULL;
}

HlStorage
hl_dispatch_get_upload_storage (const HlTarget *target,
                                const HlSurface *source,
                                const HlStep *first)
{
  if (target->path == HL_PATH_TUNED && first != NULL && first->type->prefers_buffer != NULL
      && first->type->prefers_buffer (first, source))
    return HL_STORAGE_BUFFERS;
  return hl_dispatch_get_storage (target, hl_surface_get_size (source));
}

void
hl_dispatch_choose (const HlTarget *target, HlJob *job)
{
  const HlTarget watched = { target->device, HL_PATH_TEXTBOOK };
  const HlSize largest = { MAX (job->input_rect.width, job->output_rect.width),
                           MAX (job->input_rect.height, job->output_rect.height) };

  if (hl_run_get_watcher (job->run) != NULL)
    target = &watched;
  job->path = target->path;
  job->storage =
      job->step->type->flags & HL_STEP_USER_CODE
          ? hl_step_get_storage (job->step)
          : hl_dispatch_get_storage (target, reads_a_summary (job) ? job->input_size : largest);
  job->local_size =
      target->path == HL_PATH_TEXTBOOK ? hl_step_get_local_size (job->step) : (HlSize){ 0, 0 };
}

static HlEnqueueFunc
get_code (const HlJob *job)
{
  const HlStepType *type = job->step->type;

  if (type->flags & HL_STEP_USER_CODE)
    return type->textbook;
  if (job->storage != HL_STORAGE_IMAGES)
    return job->storage == HL_STORAGE_HOST ? run_reference : type->on_buffers;
  return job->path == HL_PATH_TUNED && type->on_images != NULL ? type->on_images : type->textbook;
}

HlSurface *
hl_dispatch (const HlTarget *target, HlJob *job, HlPixelType unrounded, GError **error)
{
  const HlStepType *type = job->step->type;
  g_autoptr (HlSurface) output = hl_surface_new_like (
      job->input, hl_rect_size (job->output_rect),
      type->flags & HL_STEP_UNROUNDED ? unrounded : hl_surface_get_pixel_type (job->input));

  if ((type->flags & HL_STEP_USER_CODE) && target->device == NULL)
    {
      hl_fail (error, HL_ERROR_NO_DEVICE,
               _ ("The step “%s” needs an OpenCL device. Install your graphics card’s OpenCL "
                  "driver, or pocl-opencl-icd"),
               type->name);
      return NULL;
    }
  if (g_cancellable_set_error_if_cancelled (hl_run_get_cancellable (job->run), error))
    return NULL;

  hl_dispatch_choose (target, job);
  job->output = output;
  hl_surface_set_opaque (output, type->is_opaque != NULL ? type->is_opaque (job)
                                                         : hl_surface_is_opaque (job->input));
  return get_code (job) (job, error) ? g_steal_pointer (&output) : NULL;
}

/* Kernels time themselves. */
static void
record_on_host (const HlJob *job, const char *stage, double started)
{
  if (job->storage == HL_STORAGE_HOST)
    hl_run_record (
        job->run,
        &(HlTiming){ .name = job->step->type->name, .stage = stage, .ms = hl_now_ms () - started });
}

HlSurface *
hl_dispatch_gather (HlJob *job, GError **error)
{
  g_autoptr (HlSurface) output =
      hl_surface_new_like (job->input, hl_rect_size (job->output_rect), HL_PIXELS_FLOATS);
  const double started = hl_now_ms ();

  job->output = output;
  hl_run_begin_summary (job->run);
  if (g_cancellable_set_error_if_cancelled (hl_run_get_cancellable (job->run), error)
      || !job->step->type->summarise->gather (job, error))
    return NULL;
  record_on_host (job, hl_step_get_stage (job->step, 0)->name, started);
  return g_steal_pointer (&output);
}

HlSurface *
hl_dispatch_finish_summary (HlJob *job, GError **error)
{
  const double started = hl_now_ms ();
  HlSurface *summary;

  hl_run_begin_summary (job->run);
  summary = job->step->type->summarise->finish (job, error);
  record_on_host (job, hl_step_get_stage (job->step, 1)->name, started);
  return summary;
}

HlSurface *
hl_dispatch_shrink (const HlTarget *target,
                    HlRun *run,
                    HlSurface *input,
                    HlSize size,
                    const char *filter,
                    GError **error)
{
  HlTarget fastest = { target->device, HL_PATH_TUNED };
  g_auto (HlStep) step = { 0 };
  HlJob job = {
    .run = run,
    .step = &step,
    .input_size = hl_surface_get_size (input),
    .output_size = size,
    .input_rect = hl_rect_of_size (hl_surface_get_size (input)),
    .output_rect = hl_rect_of_size (size),
    .input = input,
    .inputs = &input,
  };

  if (hl_size_equal (job.input_size, size))
    return hl_surface_ref (input);
  hl_step_init (&step, hl_registry_find ("resize", NULL));
  if (!hl_step_set (&step, "filter", filter, error))
    return NULL;
  hl_run_set_step (run, -1);
  return hl_dispatch (target->path == HL_PATH_REFERENCE ? target : &fastest, &job,
                      hl_surface_get_pixel_type (input), error);
}

static gboolean
convert_on_host (const HlJob *job, const char *name, GError **error)
{
  const HlImage *input = hl_surface_read (job->input, job->run, error);
  HlImage *output = input != NULL ? hl_surface_write (job->output, error) : NULL;
  double started = hl_now_ms ();

  if (output == NULL)
    return FALSE;
  hl_image_convert_into (input, output);
  hl_run_record (job->run,
                 &(HlTiming){ .name = name, .stage = HL_CONVERSION, .ms = hl_now_ms () - started });
  return TRUE;
}

static gboolean
convert (const HlJob *job, HlStorage storage, GError **error)
{
  const gboolean rounds = hl_surface_get_pixel_type (job->output) == HL_PIXELS_BYTES;
  const HlSize size = hl_surface_get_size (job->output);
  const HlLaunch on_images = {
    .program = "textbook/convert.cl",
    .kernel = rounds ? "to_bytes" : "to_floats",
    .stage = HL_CONVERSION,
    .range = size,
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output) },
  };
  const HlLaunch on_buffers = {
    .program = "tuned/cpu/convert.cl",
    .kernel = rounds ? "to_bytes_rows" : "to_floats_rows",
    .stage = HL_CONVERSION,
    .args = { HL_READ_BUFFER (job->input), HL_WRITE_BUFFER (job->output), HL_SIZE (size) },
  };

  if (storage == HL_STORAGE_HOST)
    return convert_on_host (job, on_images.kernel, error);
  return storage == HL_STORAGE_IMAGES
             ? hl_launch (job->run, &on_images, error)
             : hl_job_launch_workers (job, on_buffers, size.height, 0, error);
}

HlSurface *
hl_dispatch_convert (const HlTarget *target,
                     HlRun *run,
                     HlSurface *input,
                     HlPixelType type,
                     GError **error)
{
  const HlSize size = hl_surface_get_size (input);
  g_autoptr (HlSurface) output = NULL;

  if (hl_surface_get_pixel_type (input) == type)
    return hl_surface_ref (input);
  output = hl_surface_new_like (input, size, type);
  return convert (&(HlJob){ .run = run, .input = input, .output = output },
                  hl_dispatch_get_storage (target, size), error)
             ? g_steal_pointer (&output)
             : NULL;
}
