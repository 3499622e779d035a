/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-session.h"

/* An exact frame that takes longer than this follows a proxy. */
#define SLOW_FRAME_MS 6.0

HlSession *
hl_session_new (HlImage *source, const HlTarget *target)
{
  HlSession *self = g_rc_box_new0 (HlSession);

  self->source = hl_image_ref (source);
  self->target = *target;
  self->pipeline = hl_pipeline_new (target, source);
  return self;
}

HlSession *
hl_session_ref (HlSession *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_session (gpointer data)
{
  HlSession *self = data;

  g_clear_pointer (&self->before, hl_before_free);
  hl_pipeline_free (self->pipeline);
  /* The next source, device or path has little use for blocks of these shapes. */
  if (self->target.device != NULL)
    hl_device_trim (self->target.device);
  hl_image_unref (self->source);
}

void
hl_session_unref (HlSession *self)
{
  g_rc_box_release_full (self, clear_session);
}

/* Only `proxy` and `afresh` are read from @manner. */
static HlFrame *
draw (HlSession *self, const HlRequest *request, HlQuery manner, GCancellable *cancellable)
{
  HlFrame *frame = hl_frame_new (HL_FRAME_FAILED);
  g_autoptr (HlImage) pixels = NULL;
  HlPlacement placement;
  HlQuery query;
  HlSize size;

  if (!hl_recipe_get_size (request->recipe, request->stage, hl_image_get_size (self->source), &size,
                           &frame->error))
    {
      frame->failed_step = hl_recipe_find_fault (request->recipe, hl_image_get_size (self->source));
      return frame;
    }
  placement = hl_view_place (&request->view, size);
  query = hl_placement_get_query (&placement, request->stage);
  query.proxy = manner.proxy;
  query.afresh = manner.afresh;
  pixels = hl_pipeline_query (self->pipeline, request->recipe, &query, cancellable, &frame->error);
  frame->failed_step = hl_pipeline_get_failed_step (self->pipeline);
  if (pixels == NULL)
    return frame;

  if (!request->with_original)
    g_clear_pointer (&self->before, hl_before_free);
  else if (self->before == NULL)
    self->before = hl_before_new (&self->target, self->source);
  if (self->before != NULL
      && !hl_before_draw (self->before, request, &placement,
                          hl_pipeline_get_report (self->pipeline)->proxy, &frame->original,
                          cancellable, &frame->error))
    return frame;

  hl_rendering_init (&frame->picture, request, &placement, pixels);
  frame->report = hl_report_copy (hl_pipeline_get_report (self->pipeline));
  frame->kind = frame->report->proxy ? HL_FRAME_PROXY : HL_FRAME_EXACT;
  if (frame->kind == HL_FRAME_EXACT)
    self->exact_ms = hl_report_get_frame_ms (frame->report) + frame->report->readback_ms;
  return frame;
}

HlFrame *
hl_session_draw (HlSession *self, const HlRequest *request)
{
  /* A cheap look at a large source, such as a zoomed one, says little about the next frame. */
  gboolean large = hl_size_area (hl_image_get_size (self->source)) > 4 << 20;
  gboolean on_gpu = self->target.path != HL_PATH_REFERENCE
                    && hl_device_get_info (self->target.device)->type == HL_DEVICE_GPU;
  gboolean proxy = self->exact_ms > SLOW_FRAME_MS || (large && !on_gpu);

  return draw (self, request, (HlQuery){ .proxy = proxy }, NULL);
}

HlFrame *
hl_session_settle (HlSession *self, const HlRequest *request, GCancellable *cancellable)
{
  HlFrame *frame = draw (self, request, (HlQuery){ 0 }, cancellable);

  frame->settled = TRUE;
  return frame;
}

HlFrame *
hl_session_repeat (HlSession *self, const HlRequest *request, GCancellable *cancellable)
{
  HlFrame *frame = draw (self, request, (HlQuery){ .afresh = TRUE }, cancellable);

  frame->settled = TRUE;
  return frame;
}
