/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-launch-plan.h"
#include "cl/hl-recording-private.h"
#include "core/hl-stats.h"

/* One of a call's commands: a large transfer or a slow kernel has several. */
typedef struct
{
  HlCall *call;
  double host_ms;
  cl_event event;
} Command;

struct _HlRecording
{
  HlDevice *device; /* NULL once it is finished */
  GPtrArray *calls;
  GArray *pictures, *commands;
  GHashTable *held; /* surface → its picture. An address is only used again for a new picture */
  int result;
};

static void
free_call (gpointer data)
{
  HlCall *call = data;

  g_clear_pointer (&call->plan, hl_plan_free);
  g_clear_pointer (&call->uses, g_array_unref);
  g_free (call->detail);
  g_free (call);
}

static void
clear_command (gpointer data)
{
  g_clear_pointer (&((Command *) data)->event, hl_opencl_release_event);
}

HlRecording *
hl_recording_start (HlDevice *device)
{
  HlRecording *self = g_new (HlRecording, 1);

  *self = (HlRecording){
    .device = device,
    .calls = g_ptr_array_new_with_free_func (free_call),
    .pictures = g_array_new (FALSE, FALSE, sizeof (HlRecordedPicture)),
    .commands = g_array_new (FALSE, FALSE, sizeof (Command)),
    .held = g_hash_table_new (NULL, NULL),
  };
  g_array_set_clear_func (self->commands, clear_command);
  return device->recording = self;
}

void
hl_recording_free (HlRecording *self)
{
  g_return_if_fail (self->device == NULL);

  g_ptr_array_unref (self->calls);
  g_array_unref (self->pictures);
  g_array_unref (self->commands);
  g_hash_table_unref (self->held);
  g_free (self);
}

static gboolean
add_times (const Command *command, GError **error)
{
  HlEventTimes times = { command->host_ms };

  if (!hl_opencl_get_event_times (command->event, &times, error))
    return FALSE;
  if (command->call->times.host_ms == 0)
    command->call->times = times;
  command->call->times.ended = times.ended;
  return TRUE;
}

gboolean
hl_recording_finish (HlRecording *self, GError **error)
{
  gboolean ok = HL_OPENCL (error, clFinish, self->device->queue);

  for (guint i = 0; ok && i < self->commands->len; i++)
    if (g_array_index (self->commands, Command, i).event != NULL)
      ok = add_times (&g_array_index (self->commands, Command, i), error);
  g_array_set_size (self->commands, 0);
  self->device->recording = NULL;
  self->device = NULL;
  return ok;
}

HlRecording *
hl_recording_of (const HlRun *run)
{
  return hl_run_get_device (run) != NULL ? hl_run_get_device (run)->recording : NULL;
}

int
hl_recording_add_picture (HlRecording *self, const HlSurface *surface)
{
  const HlRecordedPicture picture = { hl_surface_get_size (surface),
                                      hl_surface_get_pixel_type (surface) };

  g_hash_table_insert (self->held, (gpointer) surface, GUINT_TO_POINTER (self->pictures->len));
  return (int) g_array_append_val (self->pictures, picture)->len - 1;
}

int
hl_recording_find_picture (HlRecording *self, const HlSurface *surface)
{
  gpointer picture;

  return g_hash_table_lookup_extended (self->held, surface, NULL, &picture)
             ? GPOINTER_TO_INT (picture)
             : hl_recording_add_picture (self, surface);
}

static HlCall *
add_call (HlRecording *self, const HlRun *run, HlCallKind kind, int picture)
{
  HlCall *call = g_new (HlCall, 1);

  *call = (HlCall){ kind, hl_run_get_step (run), .picture = picture };
  g_ptr_array_add (self->calls, call);
  return call;
}

HlCall *
hl_recording_add_launch (HlRecording *self, const HlRun *run, HlPlan *plan)
{
  HlCall *call = add_call (self, run, HL_CALL_LAUNCH, HL_NO_PICTURE);

  call->plan = plan;
  call->uses = g_array_new (FALSE, FALSE, sizeof (HlPictureUse));
  return call;
}

void
hl_record_transfer (HlRun *run, HlCallKind kind, const HlSurface *surface)
{
  HlRecording *self = hl_recording_of (run);

  if (self != NULL)
    add_call (self, run, kind,
              kind == HL_CALL_CLEAR ? hl_recording_add_picture (self, surface)
                                    : hl_recording_find_picture (self, surface));
}

void
hl_record_crop (HlRun *run, const HlSurface *whole, HlRect rect, const HlSurface *part)
{
  HlRecording *self = hl_recording_of (run);
  HlCall *call;

  if (self == NULL)
    return;
  call = add_call (self, run, HL_CALL_CROP, HL_NO_PICTURE);
  call->whole = hl_recording_find_picture (self, whole);
  call->picture = hl_recording_add_picture (self, part);
  call->rect = rect;
}

static void
add_use (HlRecording *self, HlCall *call, const HlArg *arg)
{
  HlPictureUse use = { HL_NO_PICTURE, HL_NO_PICTURE };

  if (arg->kind == HL_ARG_READ)
    use.read = hl_recording_find_picture (self, arg->surface);
  else if (arg->kind == HL_ARG_WRITE)
    use.written = hl_recording_add_picture (self, arg->surface);
  else if (arg->kind == HL_ARG_WRITE_CLEARED)
    use.written = hl_recording_find_picture (self, arg->surface);
  g_array_append_val (call->uses, use);
}

void
hl_record_launch (HlRun *run, const HlLaunch *launch, const HlTiming *timing)
{
  HlRecording *self = hl_recording_of (run);
  HlCall *call;

  if (self == NULL)
    return;
  call = hl_recording_add_launch (self, run, hl_launch_to_plan (launch, timing));
  call->program = launch->program;
  call->options = g_intern_string (launch->options);
  call->kernel = launch->kernel;
  call->stage = launch->stage;
  for (guint i = 0; i < HL_MAX_ARGS && launch->args[i].kind != HL_ARG_END; i++)
    add_use (self, call, &launch->args[i]);
}

cl_event *
hl_record_command (HlDevice *device)
{
  HlRecording *self = device->recording;

  if (self == NULL)
    return NULL;
  g_array_append_vals (self->commands,
                       &(Command){ self->calls->pdata[self->calls->len - 1], hl_now_ms () }, 1);
  return &g_array_index (self->commands, Command, self->commands->len - 1).event;
}

void
hl_record_look (HlRun *run, const HlSurface *surface)
{
  HlRecording *self = hl_recording_of (run);

  if (self != NULL)
    self->result = hl_recording_find_picture (self, surface);
}

const GPtrArray *
hl_recording_get_calls (const HlRecording *self)
{
  return self->calls;
}

const GArray *
hl_recording_get_pictures (const HlRecording *self)
{
  return self->pictures;
}

int
hl_recording_get_result (const HlRecording *self)
{
  return self->result;
}
