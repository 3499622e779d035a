/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-host.h"

#include "cl/hl-recording.h"
#include "core/hl-stats.h"
#include "steps/kernel/hl-outcome.h"
#include "steps/kernel/hl-spot-check.h"
#include "steps/kernel/hl-trial.h"
#include "steps/kernel/hl-user-launch.h"

#include <glib/gi18n-lib.h>

#define HOST_KEY "hl-host"
#define MAX_TRIALS 64

/* A picture as an argument's bytes. */
typedef struct
{
  HlImage *image;
  HlPixelFormat format;
  GBytes *bytes;
  double ms;         /* that it took */
  gboolean is_timed; /* a run has reported that */
} Packed;

/* What has come of trying a kernel with some words. */
typedef struct
{
  HlBinding binding;
  gboolean has_passed_check;
} Trial;

/* What lasts from one run to the next, for all the kernels on one device. */
typedef struct
{
  HlSandbox *sandbox;
  GHashTable *trials; /* what was tried, as text → Trial */
  Packed packed[HL_MAX_REGIONS];
  HlStep slow_step; /* the last one that ran out of time, with its size and the error */
  HlSize slow_size;
  GError *slow_error;
} Host;

/* One run. */
typedef struct
{
  Host *host;
  const HlJob *job;
  HlBinding binding;
  HlImage *input;
  HlSandboxTask task; /* for the guarded kernel, if there is one */
  gboolean is_guarded;
  Trial *trial;
} Run;

static void
clear_packed (Packed *self)
{
  g_clear_pointer (&self->image, hl_image_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
}

static void
free_host (gpointer data)
{
  Host *self = data;

  hl_sandbox_free (self->sandbox);
  g_hash_table_unref (self->trials);
  for (guint i = 0; i < HL_MAX_REGIONS; i++)
    clear_packed (&self->packed[i]);
  hl_step_clear (&self->slow_step);
  g_clear_error (&self->slow_error);
  g_free (self);
}

static Host *
get_host (HlDevice *device)
{
  GData **data = hl_device_get_data (device);
  Host *self = g_datalist_get_data (data, HOST_KEY);

  if (self == NULL)
    {
      self = g_new0 (Host, 1);
      self->sandbox = hl_sandbox_new (hl_device_get_info (device)->index);
      self->trials = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      g_datalist_set_data_full (data, HOST_KEY, self, free_host);
    }
  return self;
}

static gboolean
fail_to_build (const HlUserFile *file, const HlListing *listing, const char *log, GError **error)
{
  g_autofree char *problems = hl_listing_translate_log (listing, log);
  g_autofree char *header = NULL;

  if (problems == NULL)
    /* Translators: a file's name, then what the compiler said. */
    return hl_fail (error, HL_ERROR_KERNEL, _ ("“%s” did not build: %s"), file->name, log);
  if (file->unit->missing_headers->len == 0 || file->unit->language == HL_LANGUAGE_CUDA)
    return hl_fail (error, HL_ERROR_KERNEL, "%s", problems);
  header = g_utf8_make_valid (file->unit->missing_headers->pdata[0], -1);
  return hl_fail (error, HL_ERROR_KERNEL, _ ("%s\n“%s” is not beside the file."), problems, header);
}

/* A mistake of the user's shows in the guarded program too, whose first part is the user's code. If
 * only the guard fails to build, the kernel runs without it. */
static gboolean
build (Run *self, GError **error)
{
  const HlUserFile *file = self->binding.signature->file;
  g_autofree char *problems = NULL;
  const char *log = NULL;

  if (file->guarded != NULL)
    {
      self->task.text = file->guarded->text->str;
      if (!hl_sandbox_build (self->host->sandbox, &self->task, &log, error))
        return FALSE;
      self->is_guarded = log == NULL;
      if (self->is_guarded)
        return TRUE;
      if ((problems = hl_listing_translate_log (file->guarded, log)) != NULL)
        return fail_to_build (file, file->guarded, log, error);
      g_debug ("The guard did not build: %s", log);
    }
  self->task.text = file->plain->text->str;
  self->task.kernel = file->kernel->name->text;
  return hl_sandbox_build (self->host->sandbox, &self->task, &log, error)
         && (log == NULL || fail_to_build (file, file->plain, log, error));
}

/* Sliders are left out, so that a drag tries nothing anew. */
static char *
describe_trial (const Run *self)
{
  const HlBinding *binding = &self->binding;
  GString *key = g_string_new (self->task.text);
  guint count;
  const HlParam *params = hl_step_get_params (binding->step, &count);

  g_string_append_printf (key, "%s %d %d %d", self->task.kernel, binding->input_size.width,
                          binding->input_size.height, binding->has_alpha);
  for (guint i = HL_KERNEL_FILE + 1; i < count; i++)
    {
      g_autofree char *value = hl_step_format (binding->step, i);

      /* With a radius or a scale of 0, a kernel may touch too little to tell. */
      g_string_append_printf (key, "\n%s",
                              !(params[i].flags & HL_PARAM_MAIN)           ? value
                              : hl_step_get_number (binding->step, i) == 0 ? "0"
                                                                           : "");
    }
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    g_string_append_printf (key, " %u",
                            binding->numbers[i] != NULL ? binding->numbers[i]->len
                                                        : (guint) binding->sizes[i].width);
  return g_string_free (key, FALSE);
}

static gboolean
complete_binding (Run *self, GError **error)
{
  GHashTable *trials = self->host->trials;
  g_autofree char *key = describe_trial (self);

  if ((self->trial = g_hash_table_lookup (trials, key)) != NULL)
    {
      const HlBinding *known = &self->trial->binding;

      memcpy (self->binding.layouts, known->layouts, sizeof known->layouts);
      memcpy (self->binding.global_size, known->global_size, sizeof known->global_size);
      self->binding.max_group = known->max_group;
      return TRUE;
    }
  if ((self->binding.max_group = hl_sandbox_get_max_group (self->host->sandbox, &self->task, error))
          == 0
      || !hl_trial_complete_binding (&self->binding, self->host->sandbox,
                                     self->is_guarded ? &self->task : NULL, error))
    return FALSE;
  if (g_hash_table_size (trials) == MAX_TRIALS)
    g_hash_table_remove_all (trials);
  self->trial = g_memdup2 (&(Trial){ self->binding }, sizeof (Trial));
  g_hash_table_insert (trials, g_steal_pointer (&key), self->trial);
  return TRUE;
}

static GBytes *
pack (const Run *self, guint index, GError **error)
{
  const HlPixelFormat format = hl_binding_get_format (&self->binding, index);
  HlImage *image = hl_surface_read (
      self->job->inputs[self->binding.signature->arguments[index].input], self->job->run, error);
  Packed *packed = &self->host->packed[index];

  if (image == NULL)
    return NULL;
  if (packed->bytes == NULL || packed->image != image
      || !hl_pixel_format_equal (&packed->format, &format))
    {
      const double started = hl_now_ms ();

      clear_packed (packed);
      *packed =
          (Packed){ hl_image_ref (image), format, hl_pixel_format_pack (&format, image, error) };
      packed->ms = hl_now_ms () - started;
    }
  return packed->bytes != NULL ? g_bytes_ref (packed->bytes) : NULL;
}

static HlPlan *
make_plan (const Run *self, GError **error)
{
  const HlSignature *signature = self->binding.signature;
  g_autoptr (HlPlan) plan = hl_planning_make_plan (&self->binding, error);

  for (guint i = 0; plan != NULL && i < HL_MAX_REGIONS; i++)
    if (i >= signature->n_arguments || !hl_argument_is_read_picture (&signature->arguments[i]))
      clear_packed (&self->host->packed[i]);
    else if ((hl_plan_get_argument (plan, i)->content = pack (self, i, error)) == NULL)
      return NULL;
  return g_steal_pointer (&plan);
}

/* The guard costs a CPU little beside its emulated images, but much anywhere else. So a kernel that
 * has proved harmless runs once more as it was written, for its time. */
static gboolean
time_unguarded (const Run *self, const HlPlan *guarded, double *ms, GError **error)
{
  const HlUserFile *file = self->binding.signature->file;
  HlSandboxTask task = self->task;
  g_autoptr (HlPlan) plan = NULL;

  if (!self->is_guarded || file->usage.prints
      || hl_planning_get_log (guarded)->strays[0].access != 0
      || (self->binding.device.type == HL_DEVICE_CPU && !file->usage.has_local_memory
          && hl_step_get_storage (self->job->step) == HL_STORAGE_IMAGES))
    return TRUE;
  if ((plan = make_plan (self, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < plan->arguments->len; i++)
    hl_plan_get_argument (plan, i)->is_read_back = FALSE;
  task.kernel = file->kernel->name->text;
  return hl_sandbox_run (self->host->sandbox, &task, plan, ms, error);
}

static void
time_rounding (const Run *self)
{
  for (guint i = 0; i < self->binding.signature->n_arguments; i++)
    {
      Packed *packed = &self->host->packed[i];

      if (packed->bytes == NULL || !hl_binding_loses_depth (&self->binding, i))
        continue;
      hl_run_record (self->job->run, &(HlTiming){ .name = "to_bytes",
                                                  .stage = HL_CONVERSION,
                                                  .ms = packed->ms,
                                                  .cached = packed->is_timed });
      packed->is_timed = TRUE;
    }
}

static void
take_picture (const Run *self, const HlRunOutcome *outcome, guint index, HlImage *output)
{
  const double started = hl_now_ms ();

  hl_outcome_take_picture (outcome, index, self->input, output);
  if (hl_binding_loses_depth (&self->binding, index))
    hl_run_record (
        self->job->run,
        &(HlTiming){ .name = "to_floats", .stage = HL_CONVERSION, .ms = hl_now_ms () - started });
}

static gboolean
pass_input_on (const Run *self, HlImage *output, GError **error)
{
  g_autoptr (HlImage) input = hl_image_convert (self->input, output->type, error);

  if (input != NULL)
    memcpy (output->pixels, input->pixels, hl_image_get_byte_count (output));
  return input != NULL;
}

static gboolean
take_output (const Run *self, const HlRunOutcome *outcome, GError **error)
{
  const HlSignature *signature = self->binding.signature;
  const guint stage =
      self->job->stage + 1 < hl_step_count_stages (self->job->step) ? self->job->stage : G_MAXUINT;
  HlImage *output = hl_surface_write (self->job->output, error);

  if (output == NULL || (signature->n_outputs == 0 && !pass_input_on (self, output, error)))
    return FALSE;
  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_written_picture (&signature->arguments[i])
        && signature->arguments[i].stage == stage)
      take_picture (self, outcome, i, output);
  output->opaque = hl_image_scan_opaque (output);
  hl_surface_set_opaque (self->job->output, output->opaque);
  return TRUE;
}

static gboolean
record (const Run *self, const HlRunOutcome *outcome, GError **error)
{
  HlPlan *plan = make_plan (self, error);

  return plan != NULL
         && hl_user_launch_record (self->job, outcome, self->host->sandbox, self->task, plan,
                                   error);
}

static gboolean
show_to_watcher (const Run *self, const HlPlan *plan, GError **error)
{
  const HlWatcher *watcher = hl_run_get_watcher (self->job->run);
  const HlUserFile *file = self->binding.signature->file;
  g_autofree char *log = NULL;
  g_autofree char *warnings = NULL;

  if (watcher == NULL)
    return TRUE;
  if (!hl_sandbox_get_log (self->host->sandbox, &self->task, &log, error))
    return FALSE;
  if (log != NULL)
    warnings = hl_listing_translate_warnings (file->plain, log);
  return watcher->watch (&(HlWatchedLaunch){ hl_run_get_step (self->job->run), NULL,
                                             file->kernel_name, warnings, plan },
                         watcher->data, error);
}

/* A kernel that has passed is not checked again as a slider moves. A watcher looks for itself. */
static gboolean
spot_check (const Run *self, GError **error)
{
  g_autoptr (HlPlan) plan = NULL;

  if (self->trial->has_passed_check || hl_run_get_watcher (self->job->run) != NULL)
    return TRUE;
  if ((plan = make_plan (self, error)) == NULL)
    return FALSE;
  self->trial->has_passed_check =
      hl_spot_check (self->binding.signature->file, plan, self->job->notes);
  return TRUE;
}

static void
time_kernel (const Run *self, const HlRange *range, double ms)
{
  const HlTiming timing = {
    .name = self->binding.signature->file->kernel_name,
    .stage = self->binding.signature->n_outputs > 1 ? NULL : "result",
    .ms = ms,
    .dimensions = range->dimensions,
    .global = { (int) MIN (range->global[0], G_MAXINT), (int) MIN (range->global[1], G_MAXINT) },
    .local = { (int) range->local[0], (int) range->local[1] },
    .global_depth = (int) MIN (range->global[2], G_MAXINT),
    .local_depth = (int) range->local[2],
  };

  hl_run_record (self->job->run, &timing);
}

static gboolean
launch (const Run *self, GError **error)
{
  g_autoptr (HlPlan) plan = make_plan (self, error);
  const HlRunOutcome outcome = { &self->binding, plan, self->is_guarded, self->job->notes };
  double ms;

  if (plan == NULL || !show_to_watcher (self, plan, error))
    return FALSE;
  if (self->is_guarded)
    hl_planning_add_guard (plan, &self->binding, FALSE);
  if (!hl_sandbox_run (self->host->sandbox, &self->task, plan, &ms, error)
      || !hl_outcome_check_strays (&outcome, error) || !time_unguarded (self, plan, &ms, error))
    return FALSE;
  time_rounding (self);
  time_kernel (self, &plan->range, ms);
  if (!take_output (self, &outcome, error) || !spot_check (self, error))
    return FALSE;
  hl_outcome_take_notes (&outcome);
  return hl_recording_of (self->job->run) == NULL || record (self, &outcome, error);
}

static gboolean
has_colour (const HlImage *image)
{
  const gsize channel = hl_pixel_type_get_size (image->type) / 4;

  /* Red and green are held against green and blue. */
  for (gsize i = 0, length = hl_image_get_byte_count (image); i < length; i += 4 * channel)
    if (memcmp (image->pixels + i, image->pixels + i + channel, 2 * channel) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
bind_pictures (Run *self, GError **error)
{
  HlBinding *binding = &self->binding;

  binding->has_alpha = !self->input->opaque && !hl_image_scan_opaque (self->input);
  binding->has_colour = has_colour (self->input);
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      const HlSurface *picture = hl_argument_is_read_picture (argument)
                                     ? self->job->inputs[argument->input]
                                     : self->job->output;

      binding->sizes[i] = hl_surface_get_size (picture);
      binding->is_deep[i] = hl_surface_get_pixel_type (picture) == HL_PIXELS_FLOATS;
      if (argument->role == HL_ROLE_IN_PLACE
          && !hl_size_equal (binding->sizes[i], binding->output_size))
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("“%s” is worked on in place, so it must have the output’s size. To "
                           "start it empty, type %s=@output"),
                        argument->name, argument->name);
    }
  return hl_binding_guess_layouts (binding, error);
}

static gboolean
bind_and_launch (Run *self, GError **error)
{
  g_autoptr (GPtrArray) numbers = NULL;

  if ((self->input = hl_surface_read (self->job->input, self->job->run, error)) == NULL
      || !build (self, error) || !bind_pictures (self, error)
      || (numbers = hl_planning_gather_numbers (&self->binding, self->job->earlier_notes, error))
             == NULL)
    return FALSE;
  for (guint i = 0; i < numbers->len; i++)
    self->binding.numbers[i] = numbers->pdata[i];
  return complete_binding (self, error) && launch (self, error);
}

gboolean
hl_host_run (const HlJob *job, GError **error)
{
  HlDevice *device = hl_run_get_device (job->run);
  const HlSignature *signature = hl_signature_of (job->step);
  g_autofree char *guarded_name =
      g_strconcat (HL_GUARD_KERNEL_PREFIX, signature->file->kernel->name->text, NULL);
  Host *host = get_host (device);
  g_autoptr (GError) failure = NULL;
  Run self = {
    .host = host,
    .job = job,
    .binding = { job->step, signature, *hl_device_get_info (device), .input_size = job->input_size,
                 .output_size = job->output_size },
    .task = { .kernel = guarded_name,
              .file = signature->file->name,
              .n_pixels = MAX (hl_size_area (job->input_size), hl_size_area (job->output_size)),
              .cancellable = hl_run_get_cancellable (job->run) },
  };

  /* Whoever asks for the same again, such as each thumbnail, should not wait as long again. */
  if (host->slow_error != NULL && hl_step_equal (job->step, &host->slow_step)
      && hl_size_equal (job->input_size, host->slow_size))
    failure = g_error_copy (host->slow_error);
  else if (bind_and_launch (&self, &failure))
    return TRUE;
  else if (hl_sandbox_take_timeout (host->sandbox))
    {
      hl_step_clear (&host->slow_step);
      g_clear_error (&host->slow_error);
      hl_step_init_copy (&host->slow_step, job->step);
      host->slow_size = job->input_size;
      host->slow_error = g_error_copy (failure);
    }
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
