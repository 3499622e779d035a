/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-session.h"

/* An exact frame that takes longer than this is drafted first. */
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

  g_clear_pointer (&self->original, hl_image_unref);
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

static HlQuery
make_query (HlStageId stage, const HlPlacement *placement)
{
  return (HlQuery){
    .stage = stage,
    .region = placement->region,
    .shrink_to = hl_rect_size (placement->zoom < 1 ? placement->area : placement->region),
  };
}

static gboolean
same_sight (const HlPlacement *a, const HlPlacement *b)
{
  return a->zoom == b->zoom && memcmp (&a->region, &b->region, sizeof a->region) == 0
         && hl_size_equal (hl_rect_size (a->area), hl_rect_size (b->area));
}

/* The view in which the source is as large on screen as a result that lies at @result. */
static HlView
match_view (const HlRequest *request, const HlPlacement *result)
{
  HlSize size = hl_image_get_size (request->source);
  HlView view = request->view;
  double scale = 1;

  for (int i = 0; i <= hl_recipe_resolve (request->recipe, request->stage).step; i++)
    {
      const HlStep *step = hl_recipe_get (request->recipe, (guint) i);
      HlSize next = hl_step_get_size (step, size);

      if (step->type->flags & HL_STEP_SCALES)
        scale *= MIN ((double) next.width / size.width, (double) next.height / size.height);
      size = next;
    }
  if (scale != 1)
    view.zoom = result->zoom * scale;
  return view;
}

/* No slider changes the original, so its pixels are kept until the view moves. */
static gboolean
draw_original (HlSession *self, const HlRequest *request, const HlPlacement *result, HlFrame *frame)
{
  const HlView view = match_view (request, result);
  HlPlacement placement = hl_view_place (&view, hl_image_get_size (self->source));
  HlQuery query = make_query (HL_STAGE_SOURCE, &placement);

  if (self->original == NULL || !same_sight (&placement, &self->original_placement))
    {
      g_clear_pointer (&self->original, hl_image_unref);
      self->original_placement = placement;
      self->original =
          hl_pipeline_query (self->pipeline, request->recipe, &query, NULL, &frame->error);
    }
  if (self->original != NULL)
    hl_rendering_init (&frame->original, request, &placement, self->original);
  return self->original != NULL;
}

static double
add_up (const HlReport *report)
{
  double ms = report->readback_ms;

  for (guint i = 0; i < report->timings->len; i++)
    ms += g_array_index (report->timings, HlTiming, i).ms;
  return ms;
}

static HlFrame *
draw (HlSession *self, const HlRequest *request, gboolean draft, GCancellable *cancellable)
{
  HlFrame *frame = hl_frame_new (HL_FRAME_FAILED);
  g_autoptr (HlImage) pixels = NULL;
  HlPlacement placement;
  HlQuery query;
  HlSize size;

  if (!hl_recipe_get_size (request->recipe, request->stage, hl_image_get_size (self->source), &size,
                           &frame->error))
    return frame;
  placement = hl_view_place (&request->view, size);
  if (request->with_original && !draw_original (self, request, &placement, frame))
    return frame;

  query = make_query (request->stage, &placement);
  query.draft = draft;
  pixels = hl_pipeline_query (self->pipeline, request->recipe, &query, cancellable, &frame->error);
  if (pixels == NULL)
    return frame;

  hl_rendering_init (&frame->picture, request, &placement, pixels);
  frame->report = hl_report_copy (hl_pipeline_get_report (self->pipeline));
  frame->kind = frame->report->draft ? HL_FRAME_DRAFT : HL_FRAME_EXACT;
  if (frame->kind == HL_FRAME_EXACT)
    self->exact_ms = add_up (frame->report);
  return frame;
}

HlFrame *
hl_session_draw (HlSession *self, const HlRequest *request)
{
  /* A cheap look at a large source, such as a zoomed one, says little about the next frame. */
  gboolean large = hl_size_area (hl_image_get_size (self->source)) > 4 << 20;
  gboolean on_gpu = self->target.path != HL_PATH_REFERENCE
                    && hl_device_get_info (self->target.device)->type == HL_DEVICE_GPU;

  return draw (self, request, self->exact_ms > SLOW_FRAME_MS || (large && !on_gpu), NULL);
}

HlFrame *
hl_session_settle (HlSession *self, const HlRequest *request, GCancellable *cancellable)
{
  HlFrame *frame = draw (self, request, FALSE, cancellable);

  frame->settled = TRUE;
  return frame;
}
