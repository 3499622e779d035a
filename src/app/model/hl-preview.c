/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-preview.h"

#include "core/hl-stats.h"

#include <glib/gi18n.h>

/* A slider's move makes GTK paint at once, and then not again for a sixtieth of a second. A frame
 * that takes less than this is waited for, so that it is painted together with the slider. */
#define WORTH_WAITING_MS 12

struct _HlPreview
{
  GObject parent_instance;

  HlDocument *document;
  HlWorker *worker;
  HlColourTransform *colours;

  /* What is wanted. */
  HlWish wish;
  HlStageId stage;
  HlRecipe *stage_steps; /* as they were before the next edit, without local sizes */
  HlImage *substitute;
  char *substitute_title;
  HlRecipe *trial;
  HlView view;
  gboolean with_original;
  gboolean peeking;
  gboolean grid;

  HlRequestLog *log;
  HlPreviewState notified_state;

  /* What has come back. */
  GArray *devices;
  char *notices;
  HlFrame *frame;
  double unpainted_edit_ms; /* when the edit that the frame shows was made; 0 once painted */
  HlReport *report;
  gboolean report_is_zoomed; /* only a part of the picture was in view */
  GError *error;
  int failed_step;
  HlSpeedUp *speed_up;
};

enum
{
  PROP_STATE = 1,
  PROP_NOTICES,
  PROP_GRID,
  N_PROPS,
};

enum
{
  FRAME,
  DEVICES_CHANGED,
  WISH_CHANGED,
  STAGE_CHANGED,
  SPEED_UP_CHANGED,
  PAINTED,
  N_SIGNALS,
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HlPreview, hl_preview, G_TYPE_OBJECT)

static void
notify_state (HlPreview *self)
{
  if (self->notified_state == hl_request_log_get_state (self->log))
    return;
  self->notified_state = hl_request_log_get_state (self->log);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

static void
refresh (HlPreview *self)
{
  g_autoptr (HlRecipe) no_steps = hl_recipe_new ();
  HlRequest request = hl_preview_get_request (self);

  if (request.source == NULL || hl_size_area (request.view.size) == 0)
    return;

  if (self->trial != NULL)
    request.recipe = self->trial;
  if (self->peeking)
    request.stage = HL_STAGE_SOURCE;
  else if (self->substitute != NULL)
    {
      request.source = self->substitute;
      request.colours = NULL;
      request.recipe = no_steps;
      request.stage = HL_STAGE_SOURCE;
      request.with_original = FALSE;
    }

  hl_request_log_add (self->log, hl_worker_request (self->worker, &request),
                      request.stage.step < 0 || self->trial != NULL ? HL_SUBJECT_PICTURE
                                                                    : HL_SUBJECT_STEPS);
  notify_state (self);
}

/* If the steps fail on a new picture, the last good frame shows the previous one, so show the bare
 * source instead. It takes the reference path, which works even when the device does not. */
static void
request_stand_in (HlPreview *self)
{
  g_autoptr (HlRecipe) no_steps = hl_recipe_new ();
  HlRequest request = hl_preview_get_request (self);

  request.recipe = no_steps;
  request.stage = HL_STAGE_SOURCE;
  request.wish = (HlWish){ .has_path = TRUE, .path = HL_PATH_REFERENCE };
  hl_request_log_add (self->log, hl_worker_request (self->worker, &request), HL_SUBJECT_STAND_IN);
}

static void
on_frame (HlFrame *arrived, gpointer data)
{
  HlPreview *self = data;
  g_autoptr (HlFrame) frame = arrived;
  HlAnswer answer = hl_request_log_answer (self->log, frame->serial, frame->kind);

  if (!answer.is_stand_in)
    {
      g_clear_error (&self->error);
      self->error = g_steal_pointer (&frame->error);
      self->failed_step = frame->failed_step;
    }
  if (answer.reports_steps && frame->report != NULL)
    {
      g_clear_pointer (&self->report, hl_report_free);
      self->report = hl_report_copy (frame->report);
      self->report_is_zoomed = !hl_size_equal (hl_rect_size (frame->picture.placement.region),
                                               frame->picture.placement.picture);
    }
  if (answer.follows_edit && frame->report != NULL && !frame->settled)
    self->unpainted_edit_ms = frame->requested_ms;
  if (frame->kind != HL_FRAME_FAILED)
    {
      g_clear_pointer (&self->frame, hl_frame_free);
      self->frame = g_steal_pointer (&frame);
    }
  if (answer.needs_stand_in)
    request_stand_in (self);

  /* In this order, so that whoever hears that the preview has settled already has its frame. */
  g_signal_emit (self, signals[FRAME], 0);
  notify_state (self);
}

static void
on_devices (const HlDeviceInfo *devices, guint count, const char *notices, gpointer data)
{
  HlPreview *self = data;

  g_array_set_size (self->devices, 0);
  g_array_append_vals (self->devices, devices, count);
  g_free (self->notices);
  self->notices = g_strdup (notices);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NOTICES]);
  g_signal_emit (self, signals[DEVICES_CHANGED], 0);
}

static void
on_speed_up (const HlSpeedUp *speed_up, gpointer data)
{
  HlPreview *self = data;

  g_clear_pointer (&self->speed_up, g_free);
  if (speed_up != NULL && self->substitute == NULL && self->trial == NULL
      && !hl_request_log_is_standing_in (self->log))
    self->speed_up = g_memdup2 (speed_up, sizeof *speed_up);
  g_signal_emit (self, signals[SPEED_UP_CHANGED], 0);
}

/* NULL for the source and the final result. */
static const HlStepType *
get_type_at (HlPreview *self, HlStageId stage)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);

  if (stage.step < 0 || (guint) stage.step >= hl_recipe_get_length (recipe))
    return NULL;
  return hl_recipe_get (recipe, (guint) stage.step)->type;
}

static void
remember_steps (HlPreview *self)
{
  g_clear_pointer (&self->stage_steps, hl_recipe_free);
  self->stage_steps = hl_recipe_copy (hl_document_get_recipe (self->document));
  hl_recipe_reset_transient (self->stage_steps);
}

/* Whether the stage survived the edit from @before, and shows its effect. */
static gboolean
stage_shows_edit (HlPreview *self, const HlRecipe *before)
{
  const HlRecipe *after = self->stage_steps;
  const guint step = (guint) self->stage.step;

  if (hl_stage_id_equal (self->stage, HL_STAGE_FINAL) || hl_recipe_equal (before, after))
    return TRUE;
  return (int) hl_recipe_count_common (before, after) <= self->stage.step
         && get_type_at (self, self->stage) == hl_recipe_get (before, step)->type
         && hl_recipe_get (after, step)->enabled;
}

static void
on_recipe_changed (HlPreview *self)
{
  g_autoptr (HlRecipe) before = g_steal_pointer (&self->stage_steps);

  remember_steps (self);
  if (!stage_shows_edit (self, before))
    hl_preview_set_stage (self, HL_STAGE_FINAL);
  else if (self->substitute != NULL)
    hl_preview_set_substitute (self, NULL, NULL);
  else
    refresh (self);
  hl_request_log_mark_edit (self->log);
}

static void
on_source_changed (HlPreview *self)
{
  GBytes *profile = hl_document_get_metadata (self->document)->icc_profile;

  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  /* The loader keeps only profiles that a transform can be made from. */
  if (profile != NULL)
    self->colours = hl_colour_transform_new (profile, NULL);
  g_clear_pointer (&self->report, hl_report_free);
  hl_request_log_change_source (self->log);
  self->unpainted_edit_ms = 0;
  hl_preview_set_stage (self, HL_STAGE_FINAL);
}

static void
hl_preview_finalize (GObject *object)
{
  HlPreview *self = HL_PREVIEW (object);

  hl_worker_free (self->worker);
  hl_request_log_free (self->log);
  g_object_unref (self->document);
  g_clear_pointer (&self->stage_steps, hl_recipe_free);
  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  g_clear_pointer (&self->substitute, hl_image_unref);
  g_clear_pointer (&self->trial, hl_recipe_free);
  g_free (self->substitute_title);
  g_array_unref (self->devices);
  g_free (self->notices);
  g_clear_pointer (&self->frame, hl_frame_free);
  g_clear_pointer (&self->report, hl_report_free);
  g_clear_error (&self->error);
  g_free (self->speed_up);

  G_OBJECT_CLASS (hl_preview_parent_class)->finalize (object);
}

static void
hl_preview_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HlPreview *self = HL_PREVIEW (object);

  switch (id)
    {
    case PROP_STATE:
      g_value_set_enum (value, hl_request_log_get_state (self->log));
      break;
    case PROP_NOTICES:
      g_value_set_string (value, self->notices);
      break;
    case PROP_GRID:
      g_value_set_boolean (value, self->grid);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
hl_preview_class_init (HlPreviewClass *klass)
{
  static const char *const names[N_SIGNALS] = { "frame",         "devices-changed",  "wish-changed",
                                                "stage-changed", "speed-up-changed", "painted" };
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = hl_preview_finalize;
  object_class->get_property = hl_preview_get_property;

  properties[PROP_STATE] =
      g_param_spec_enum ("state", NULL, NULL, HL_TYPE_PREVIEW_STATE, HL_PREVIEW_EMPTY, flags);
  properties[PROP_NOTICES] = g_param_spec_string ("notices", NULL, NULL, "", flags);
  properties[PROP_GRID] = g_param_spec_boolean ("grid", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], HL_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, i == PAINTED ? 1 : 0, G_TYPE_DOUBLE);
}

static void
hl_preview_init (HlPreview *self)
{
  static const HlWorkerCallbacks callbacks = { on_frame, on_devices, on_speed_up };

  self->stage = HL_STAGE_FINAL;
  self->log = hl_request_log_new ();
  self->devices = g_array_new (FALSE, FALSE, sizeof (HlDeviceInfo));
  self->notices = g_strdup ("");
  self->worker = hl_worker_new (&callbacks, self);
}

HlPreview *
hl_preview_new (HlDocument *document)
{
  HlPreview *self = g_object_new (HL_TYPE_PREVIEW, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (on_recipe_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

HlDocument *
hl_preview_get_document (HlPreview *self)
{
  return self->document;
}

HlWorker *
hl_preview_get_worker (HlPreview *self)
{
  return self->worker;
}

HlRequest
hl_preview_get_request (HlPreview *self)
{
  return (HlRequest){
    .source = hl_document_get_source (self->document),
    .colours = self->colours,
    .recipe = hl_document_get_recipe (self->document),
    .wish = self->wish,
    .stage = self->stage,
    .view = self->view,
    .with_original = self->with_original,
  };
}

const HlDeviceInfo *
hl_preview_get_devices (HlPreview *self, guint *count)
{
  *count = self->devices->len;
  return (const HlDeviceInfo *) self->devices->data;
}

const char *
hl_preview_get_notices (HlPreview *self)
{
  return self->notices;
}

void
hl_preview_set_device (HlPreview *self, const char *device)
{
  self->wish.device = g_intern_string (device);
  refresh (self);
  g_signal_emit (self, signals[WISH_CHANGED], 0);
}

void
hl_preview_set_path (HlPreview *self, HlPath path)
{
  self->wish.has_path = TRUE;
  self->wish.path = path;
  refresh (self);
  g_signal_emit (self, signals[WISH_CHANGED], 0);
}

HlStageId
hl_preview_get_stage (HlPreview *self)
{
  return self->stage;
}

void
hl_preview_set_stage (HlPreview *self, HlStageId stage)
{
  remember_steps (self);
  self->stage = stage.step >= 0 && get_type_at (self, stage) == NULL ? HL_STAGE_FINAL : stage;
  hl_preview_set_substitute (self, NULL, NULL);
}

void
hl_preview_set_substitute (HlPreview *self, HlImage *image, const char *title)
{
  g_autoptr (HlImage) old_image = self->substitute;
  g_autofree char *old_title = self->substitute_title;

  self->substitute = image != NULL ? hl_image_ref (image) : NULL;
  self->substitute_title = g_strdup (title);
  refresh (self);
  g_signal_emit (self, signals[STAGE_CHANGED], 0);
}

HlImage *
hl_preview_get_substitute (HlPreview *self)
{
  return self->substitute;
}

void
hl_preview_set_trial (HlPreview *self, const HlRecipe *steps)
{
  if (steps != NULL && self->trial != NULL && hl_recipe_equal (steps, self->trial))
    return;
  g_clear_pointer (&self->trial, hl_recipe_free);
  self->trial = steps != NULL ? hl_recipe_copy (steps) : NULL;
  refresh (self);
}

void
hl_preview_set_peeking (HlPreview *self, gboolean peeking)
{
  if (self->peeking == peeking)
    return;
  self->peeking = peeking;
  refresh (self);
}

char *
hl_preview_describe (HlPreview *self)
{
  const HlStepType *type = get_type_at (self, self->stage);
  const HlStep *step;

  if (self->substitute != NULL && !self->peeking)
    return g_strdup (self->substitute_title);
  if (self->peeking || self->stage.step < 0)
    return g_strdup (_ ("Original"));
  if (type == NULL)
    return NULL;

  step = hl_recipe_get (hl_document_get_recipe (self->document), (guint) self->stage.step);
  /* Translators: a step, and one of its stages. */
  return g_strdup_printf (C_ ("stage", "%s: %s"), hl_step_get_title (step),
                          _ (hl_step_get_stage (step, self->stage.stage)->title));
}

void
hl_preview_set_view (HlPreview *self, const HlView *view, gboolean with_original)
{
  self->view = *view;
  self->with_original = with_original;
  refresh (self);
}

void
hl_preview_catch_frame (HlPreview *self)
{
  if (hl_request_log_get_state (self->log) == HL_PREVIEW_WAITING)
    hl_worker_await_frame (self->worker, WORTH_WAITING_MS);
}

void
hl_preview_mark_painted (HlPreview *self, double paint_ms)
{
  const HlFrame *frame = self->frame;
  double delay_ms = hl_now_ms () - self->unpainted_edit_ms;

  if (frame->report == NULL || self->unpainted_edit_ms == 0)
    return;
  self->unpainted_edit_ms = 0;

  /* bench/window.py reads this line. Whole microseconds look the same in every locale. */
  g_debug ("painted %s: delay=%.0f paint=%.0f kernels=%.0f readback=%.0f",
           frame->kind == HL_FRAME_PROXY ? "proxy" : "exact", 1000 * delay_ms, 1000 * paint_ms,
           1000 * hl_report_get_kernel_ms (frame->report), 1000 * frame->report->readback_ms);
  g_signal_emit (self, signals[PAINTED], 0, delay_ms);
}

void
hl_preview_mark_unseen (HlPreview *self)
{
  hl_request_log_forget_edits (self->log);
  self->unpainted_edit_ms = 0;
}

gboolean
hl_preview_get_grid (HlPreview *self)
{
  return self->grid;
}

void
hl_preview_set_grid (HlPreview *self, gboolean grid)
{
  if (self->grid == grid)
    return;
  self->grid = grid;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_GRID]);
}

const HlFrame *
hl_preview_get_frame (HlPreview *self)
{
  return self->frame;
}

const HlReport *
hl_preview_get_report (HlPreview *self)
{
  return self->report;
}

HlReport *
hl_preview_copy_even_report (HlPreview *self, gboolean *estimated)
{
  HlReport *report = hl_report_copy (self->report);
  gboolean is_scaled;

  /* Before a crop, a part of a step's picture is all that is ever needed. */
  for (guint i = 0; !self->report_is_zoomed && i < report->timings->len; i++)
    g_array_index (report->timings, HlTiming, i).share = 0;
  is_scaled = hl_report_even_out (report);
  if (estimated != NULL)
    *estimated = is_scaled;
  return report;
}

GArray *
hl_preview_make_schedule (HlPreview *self)
{
  const HlImage *source = hl_document_get_source (self->document);

  return hl_schedule_new (hl_document_get_recipe (self->document), hl_image_get_size (source),
                          source->type);
}

const GError *
hl_preview_get_error (HlPreview *self)
{
  return self->error;
}

int
hl_preview_get_failed_step (HlPreview *self)
{
  return self->error != NULL && get_type_at (self, (HlStageId){ self->failed_step }) != NULL
             ? self->failed_step
             : -1;
}

gboolean
hl_preview_is_settled (HlPreview *self)
{
  HlPreviewState state = hl_request_log_get_state (self->log);

  return state == HL_PREVIEW_EXACT || state == HL_PREVIEW_FAILED;
}

const HlSpeedUp *
hl_preview_get_speed_up (HlPreview *self)
{
  return self->speed_up;
}
