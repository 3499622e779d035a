/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-run-private.h"

typedef struct
{
  cl_event event;
  guint timing; /* the one that it adds to */
} Pending;

struct _HlRun
{
  HlDevice *device;
  GCancellable *cancellable;
  const HlWatcher *watcher;
  int step;
  gboolean in_summary;
  HlReport *report;
  GArray *pending;
};

static void
clear_pending (gpointer data)
{
  hl_opencl_release_event (((Pending *) data)->event);
}

HlRun *
hl_run_new (HlDevice *device, GCancellable *cancellable)
{
  HlRun *self = g_new0 (HlRun, 1);

  self->device = device;
  g_set_object (&self->cancellable, cancellable);
  self->report = hl_report_new ();
  self->pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_array_set_clear_func (self->pending, clear_pending);
  return self;
}

void
hl_run_free (HlRun *self)
{
  g_array_unref (self->pending);
  hl_report_free (self->report);
  g_clear_object (&self->cancellable);
  g_free (self);
}

HlDevice *
hl_run_get_device (const HlRun *self)
{
  return self->device;
}

GCancellable *
hl_run_get_cancellable (const HlRun *self)
{
  return self->cancellable;
}

void
hl_run_set_step (HlRun *self, int step)
{
  self->step = step;
  self->in_summary = FALSE;
}

void
hl_run_begin_summary (HlRun *self)
{
  self->in_summary = TRUE;
}

int
hl_run_get_step (const HlRun *self)
{
  return self->step;
}

void
hl_run_set_watcher (HlRun *self, const HlWatcher *watcher)
{
  self->watcher = watcher;
}

const HlWatcher *
hl_run_get_watcher (const HlRun *self)
{
  const HlWatcher *watcher = self->watcher;

  return watcher != NULL && self->step >= 0
                 && (watcher->step == HL_EVERY_STEP || watcher->step == self->step)
             ? watcher
             : NULL;
}

void
hl_run_record (HlRun *self, const HlTiming *timing)
{
  HlTiming own = *timing;

  own.step = self->step;
  own.is_summary = self->in_summary;
  g_array_append_val (self->report->timings, own);
}

void
hl_run_add_event (HlRun *self, const HlTiming *timing, cl_event event)
{
  Pending pending = { .event = event };

  if (timing != NULL)
    hl_run_record (self, timing);
  pending.timing = self->report->timings->len - 1;
  g_array_append_val (self->pending, pending);
}

void
hl_run_add_time (HlRun *self, const HlTiming *timing, double ms)
{
  if (timing != NULL)
    hl_run_record (self, timing);
  g_array_index (self->report->timings, HlTiming, self->report->timings->len - 1).ms += ms;
}

void
hl_run_add_transfers (HlRun *self, double upload_ms, double readback_ms)
{
  self->report->upload_ms += upload_ms;
  self->report->readback_ms += readback_ms;
}

static gboolean
add_event_time (HlDevice *device, cl_event event, HlTiming *timing, GError **error)
{
  cl_ulong start, end;

  if (!HL_OPENCL (error, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start,
                  &start, NULL)
      || !HL_OPENCL (error, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end,
                     &end, NULL))
    return FALSE;
  timing->ms += (double) (end - start) / 1e6;
  device->clock_ns = end;
  return TRUE;
}

HlReport *
hl_run_finish (HlRun *self, GError **error)
{
  HlReport *report = self->report;

  if (self->device != NULL && !HL_OPENCL (error, clFinish, self->device->queue))
    return NULL;
  for (guint i = 0; i < self->pending->len; i++)
    {
      const Pending *pending = &g_array_index (self->pending, Pending, i);

      if (!add_event_time (self->device, pending->event,
                           &g_array_index (report->timings, HlTiming, pending->timing), error))
        return NULL;
    }
  if (self->device != NULL)
    report->device = self->device->info;
  g_array_set_size (self->pending, 0);
  self->report = hl_report_new ();
  return report;
}
