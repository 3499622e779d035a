/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-spotlight.h"

#include "core/hl-stats.h"

#include <math.h>

#define REPLAY_MS 12000
#define REPLAY_FRAME_MS 40

struct _HlSpotlight
{
  GObject parent_instance;

  HlPreview *preview;
  HlExaminer *examiner;
  HlSpotlightState state;

  HlExamination *examination; /* that the launch belongs to */
  HlRecipe *recipe;           /* as it was when the stage was last looked at */
  gboolean is_setting_stage;
  gboolean has_pixel;
  double pending_zoom; /* or NAN */
  guint replay_id;
  double replay_ms; /* when the last frame was */
};

typedef struct
{
  HlExamination *examination;
  const HlExaminedLaunch *launch;
  HlPixelPosition pixel;
} TraceOrder;

G_DEFINE_FINAL_TYPE (HlSpotlight, hl_spotlight, G_TYPE_OBJECT)

static void trace (HlSpotlight *self);

static void
announce (HlSpotlight *self)
{
  g_signal_emit_by_name (self, "changed");
}

static const HlRecipe *
get_recipe (HlSpotlight *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

static void
update_access (HlSpotlightState *state)
{
  g_clear_pointer (&state->access, hl_warp_access_free);
  if (state->footprint == NULL)
    return;
  state->access_index = MIN (state->access_index, state->footprint->accesses->len - 1);
  state->access = hl_warp_access_new (state->footprint, state->access_index);
}

static void
set_footprint (HlSpotlightState *state, HlFootprint *footprint)
{
  const gboolean was_known = hl_group_map_is_known (&state->map);

  g_clear_pointer (&state->footprint, hl_footprint_free);
  state->footprint = footprint;
  update_access (state);
  if (footprint != NULL)
    hl_group_map_learn (&state->map, footprint->trace, footprint->pixel);
  state->serial += was_known != hl_group_map_is_known (&state->map);
}

static void
free_order (gpointer order)
{
  hl_examination_unref (((TraceOrder *) order)->examination);
  g_free (order);
}

static void
trace_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const TraceOrder *order = data;
  HlFootprint *footprint = hl_footprint_new (order->examination, order->launch, order->pixel);

  g_task_return_pointer (task, footprint,
                         footprint != NULL ? (GDestroyNotify) hl_footprint_free : NULL);
}

static void
on_traced (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlSpotlight) self = data;
  HlSpotlightState *state = &self->state;
  const TraceOrder *order = g_task_get_task_data (G_TASK (result));

  state->is_tracing = FALSE;
  if (order->launch == state->launch)
    set_footprint (state, g_task_propagate_pointer (G_TASK (result), NULL));
  if (order->launch != state->launch || order->pixel.x != state->pixel.x
      || order->pixel.y != state->pixel.y)
    trace (self);
  announce (self);
}

/* One at a time, so a moving pointer leaves no queue behind. */
static void
trace (HlSpotlight *self)
{
  HlSpotlightState *state = &self->state;
  g_autoptr (GTask) task = NULL;
  TraceOrder order;

  if (state->is_tracing || !state->is_open || state->launch == NULL
      || state->launch->observer == NULL)
    return;
  state->is_tracing = TRUE;
  order = (TraceOrder){ hl_examination_ref (self->examination), state->launch, state->pixel };
  task = g_task_new (NULL, NULL, on_traced, g_object_ref (self));
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), free_order);
  g_task_run_in_thread (task, trace_in_thread);
}

static void
move_pixel (HlSpotlight *self, HlPixelPosition pixel)
{
  const HlExaminedLaunch *launch = self->state.launch;

  if (launch != NULL && hl_size_area (launch->size) > 0)
    pixel = (HlPixelPosition){ CLAMP (pixel.x, 0, launch->size.width - 1),
                               CLAMP (pixel.y, 0, launch->size.height - 1) };
  self->state.pixel = pixel;
  trace (self);
}

static HlStageId
find_stage (HlSpotlight *self)
{
  const HlSpotlightState *state = &self->state;
  const HlRecipe *recipe = get_recipe (self);
  const HlStep *step = hl_examiner_get_step (self->examiner);
  HlStageId id = { state->step, G_MAXUINT };

  if (step == NULL)
    return HL_STAGE_FINAL;
  if (state->step_fails
      || (state->shows_input && (state->mode == HL_SHOW_READS || state->mode == HL_SHOW_WARP)))
    return hl_recipe_resolve (recipe, (HlStageId){ state->step - 1, G_MAXUINT });
  for (guint i = 0; state->launch != NULL && i < hl_step_count_stages (step); i++)
    if (g_strcmp0 (hl_step_get_stage (step, i)->name, state->launch->stage) == 0)
      id.stage = i;
  id = hl_recipe_resolve (recipe, id);
  return hl_stage_id_equal (id, hl_recipe_resolve (recipe, HL_STAGE_FINAL)) ? HL_STAGE_FINAL : id;
}

static void
show_stage (HlSpotlight *self)
{
  const HlStageId stage = self->state.is_open ? find_stage (self) : HL_STAGE_FINAL;

  if (hl_stage_id_equal (stage, hl_preview_get_stage (self->preview))
      && hl_preview_get_substitute (self->preview) == NULL)
    return;
  self->is_setting_stage = TRUE;
  hl_preview_set_stage (self->preview, stage);
  self->is_setting_stage = FALSE;
}

static gboolean
has_marked_pixels (const HlExaminedLaunch *launch)
{
  for (guint i = 0; i < launch->findings->len; i++)
    if (((const HlFinding *) launch->findings->pdata[i])->pixels != NULL)
      return TRUE;
  return FALSE;
}

static void
update_launch (HlSpotlight *self)
{
  HlSpotlightState *state = &self->state;
  const GPtrArray *launches = self->examination != NULL ? self->examination->launches : NULL;
  const HlExaminedLaunch *launch =
      launches != NULL && launches->len > 0
          ? launches->pdata[MIN (state->launch_index, launches->len - 1)]
          : NULL;

  if (launch == state->launch)
    return;
  state->launch = launch;
  state->has_marks = launch != NULL && has_marked_pixels (launch);
  state->serial++;
  set_footprint (state, NULL);
  if (launch == NULL)
    return;

  state->launch_index = MIN (state->launch_index, launches->len - 1);
  hl_group_map_init (&state->map, launch);
  /* Off the middle and the diagonal, where a flip or swapped axes would not show. */
  move_pixel (self, self->has_pixel ? state->pixel
                                    : (HlPixelPosition){ launch->size.width * 2 / 5,
                                                         launch->size.height * 6 / 11 });
  if (state->is_open)
    show_stage (self);
}

/* A step that fails on the device has no result, so its findings are shown on its input. */
static void
follow_failure (HlSpotlight *self)
{
  HlSpotlightState *state = &self->state;

  if (!state->is_open || state->step_fails || state->launch == NULL
      || hl_examiner_is_busy (self->examiner) || !hl_preview_is_settled (self->preview)
      || hl_preview_get_failed_step (self->preview) != state->step)
    return;
  state->step_fails = TRUE;
  show_stage (self);
  announce (self);
}

static void
on_examiner_changed (HlSpotlight *self)
{
  HlExamination *examination = hl_examiner_get_examination (self->examiner);
  g_autoptr (HlExamination) old = self->examination;

  self->examination = examination != NULL ? hl_examination_ref (examination) : NULL;
  update_launch (self);
  follow_failure (self);
  announce (self);
  if (!isnan (self->pending_zoom))
    hl_spotlight_reveal (self, self->pending_zoom);
}

static gboolean
has_pixel (const HlFinding *finding, HlPixelPosition at)
{
  return hl_rect_contains (hl_rect_of_size (finding->size), (HlRect){ at.x, at.y, 1, 1 })
         && hl_finding_has_pixel (finding,
                                  (gsize) at.y * (gsize) finding->size.width + (gsize) at.x);
}

static HlPixelPosition
find_first_pixel (const HlFinding *finding)
{
  const gsize width = (gsize) finding->size.width;
  gsize index = 0;

  while (!hl_finding_has_pixel (finding, index))
    index++;
  return (HlPixelPosition){ (int) (index % width), (int) (index / width) };
}

static void
on_finding_chosen (HlSpotlight *self)
{
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);

  for (guint i = 0; finding != NULL && i < self->examination->launches->len; i++)
    if (g_ptr_array_find (((HlExaminedLaunch *) self->examination->launches->pdata[i])->findings,
                          finding, NULL))
      hl_spotlight_set_launch (self, i);
  if (finding != NULL && finding->pixels != NULL && !has_pixel (finding, self->state.pixel))
    {
      hl_spotlight_set_pixel (self, find_first_pixel (finding), TRUE);
      hl_spotlight_reveal (self, HL_SAME_ZOOM);
    }
  announce (self);
}

void
hl_spotlight_choose_finding_near (HlSpotlight *self, HlPixelPosition pixel, int reach)
{
  const GPtrArray *findings = self->state.launch->findings;
  const HlFinding *nearest = NULL;
  HlPixelPosition at, nearest_at = pixel;
  double distance = INFINITY;

  for (guint i = 0; i < findings->len; i++)
    for (at.y = pixel.y - reach; at.y <= pixel.y + reach; at.y++)
      for (at.x = pixel.x - reach; at.x <= pixel.x + reach; at.x++)
        if (has_pixel (findings->pdata[i], at) && hypot (at.x - pixel.x, at.y - pixel.y) < distance)
          {
            nearest = findings->pdata[i];
            nearest_at = at;
            distance = hypot (at.x - pixel.x, at.y - pixel.y);
          }
  hl_spotlight_set_pixel (self, nearest_at, nearest != NULL);
  hl_examiner_choose_finding (self->examiner, nearest);
}

void
hl_spotlight_set_step (HlSpotlight *self, int step)
{
  HlSpotlightState *state = &self->state;

  g_clear_pointer (&self->recipe, hl_recipe_free);
  self->recipe = hl_recipe_copy (get_recipe (self));
  if (step != state->step)
    state->launch_index = G_MAXUINT;
  state->step = step;
  state->step_fails = FALSE;
  hl_examiner_set_step (self->examiner, self, step);
  show_stage (self);
  announce (self);
}

static int
find_shown_step (HlSpotlight *self)
{
  const int failed = hl_preview_get_failed_step (self->preview);

  return failed >= 0
             ? failed
             : hl_recipe_resolve (get_recipe (self), hl_preview_get_stage (self->preview)).step;
}

/* An edit that the stage would hide takes the preview to its final result. Then it is the edited
 * step that the user wants to see. */
static void
follow_preview (HlSpotlight *self)
{
  const HlRecipe *recipe = get_recipe (self);
  const HlStageId stage = hl_preview_get_stage (self->preview);
  const int shown = hl_recipe_resolve (recipe, stage).step;
  HlStageId edited;

  if (!self->state.is_open || self->is_setting_stage
      || hl_preview_get_substitute (self->preview) != NULL)
    return;
  if (hl_recipe_equal (self->recipe, recipe))
    {
      if (hl_stage_id_equal (stage, find_stage (self)))
        return;
      self->state.step_fails = FALSE;
      if (shown >= 0 && shown != self->state.step)
        hl_spotlight_set_step (self, shown);
      announce (self);
      return;
    }
  edited =
      (HlStageId){ MAX ((int) hl_recipe_count_common (self->recipe, recipe), self->state.step) };
  hl_spotlight_set_step (self, hl_recipe_resolve (recipe, edited).step);
}

gboolean
hl_spotlight_fits_picture (HlSpotlight *self)
{
  const HlRecipe *recipe = get_recipe (self);
  const int shown = hl_recipe_resolve (recipe, hl_preview_get_stage (self->preview)).step;
  const HlExaminedLaunch *launch = self->state.launch;

  if (launch == NULL || hl_size_area (launch->size) == 0 || hl_examiner_is_busy (self->examiner)
      || hl_preview_get_substitute (self->preview) != NULL)
    return FALSE;
  for (int i = launch->step + 1; i <= shown; i++)
    if (hl_recipe_get (recipe, (guint) i)->enabled
        && hl_step_type_moves_pixels (hl_recipe_get (recipe, (guint) i)->type))
      return FALSE;
  return TRUE;
}

void
hl_spotlight_set_open (HlSpotlight *self, gboolean open)
{
  self->state.is_open = open;
  hl_spotlight_set_playing (self, FALSE);
  hl_spotlight_set_step (self, open ? find_shown_step (self) : -1);
  trace (self);
  follow_failure (self);
}

void
hl_spotlight_set_mode (HlSpotlight *self, HlShowMode mode)
{
  self->state.mode = mode;
  self->state.progress = 1;
  if (self->state.is_open)
    show_stage (self);
  hl_spotlight_set_playing (self, mode == HL_SHOW_REPLAY);
}

void
hl_spotlight_set_shows_input (HlSpotlight *self, gboolean shows_input)
{
  self->state.shows_input = shows_input;
  show_stage (self);
  announce (self);
}

void
hl_spotlight_set_launch (HlSpotlight *self, guint index)
{
  self->state.launch_index = index;
  update_launch (self);
  announce (self);
}

void
hl_spotlight_set_pixel (HlSpotlight *self, HlPixelPosition pixel, gboolean pinned)
{
  HlSpotlightState *state = &self->state;

  if (self->has_pixel && pixel.x == state->pixel.x && pixel.y == state->pixel.y
      && pinned == state->is_pinned)
    return;
  self->has_pixel = TRUE;
  state->is_pinned = pinned;
  move_pixel (self, pixel);
  announce (self);
}

void
hl_spotlight_set_access (HlSpotlight *self, guint index)
{
  self->state.access_index = index;
  update_access (&self->state);
  announce (self);
}

void
hl_spotlight_reveal (HlSpotlight *self, double zoom)
{
  const gboolean is_ready = self->state.launch != NULL && !hl_examiner_is_busy (self->examiner);

  self->pending_zoom = is_ready ? NAN : zoom;
  if (is_ready)
    g_signal_emit_by_name (self, "reveal", zoom);
}

/* It waits for the examination. */
static gboolean
advance_replay (gpointer data)
{
  HlSpotlight *self = data;
  HlSpotlightState *state = &self->state;
  const double elapsed_ms = hl_now_ms () - self->replay_ms;

  self->replay_ms += elapsed_ms;
  if (state->launch == NULL || state->is_tracing)
    return G_SOURCE_CONTINUE;
  state->progress = MIN (state->progress + elapsed_ms / REPLAY_MS, 1);
  if (state->progress == 1 || !hl_group_map_is_known (&state->map))
    hl_spotlight_set_playing (self, FALSE);
  else
    announce (self);
  return G_SOURCE_CONTINUE;
}

void
hl_spotlight_set_playing (HlSpotlight *self, gboolean playing)
{
  HlSpotlightState *state = &self->state;

  g_clear_handle_id (&self->replay_id, g_source_remove);
  state->is_playing = playing;
  if (playing && state->progress == 1)
    {
      state->progress = 0;
      state->seed = g_random_int ();
    }
  if (playing)
    self->replay_id = g_timeout_add (REPLAY_FRAME_MS, advance_replay, self);
  self->replay_ms = hl_now_ms ();
  announce (self);
}

void
hl_spotlight_set_progress (HlSpotlight *self, double progress)
{
  self->state.progress = CLAMP (progress, 0, 1);
  hl_spotlight_set_playing (self, FALSE);
}

const HlSpotlightState *
hl_spotlight_get_state (HlSpotlight *self)
{
  return &self->state;
}

static void
hl_spotlight_finalize (GObject *object)
{
  HlSpotlight *self = HL_SPOTLIGHT (object);

  g_clear_handle_id (&self->replay_id, g_source_remove);
  set_footprint (&self->state, NULL);
  g_clear_pointer (&self->examination, hl_examination_unref);
  g_clear_pointer (&self->recipe, hl_recipe_free);
  g_object_unref (self->examiner);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_spotlight_parent_class)->finalize (object);
}

static void
hl_spotlight_class_init (HlSpotlightClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_spotlight_finalize;

  g_signal_new ("changed", HL_TYPE_SPOTLIGHT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("reveal", HL_TYPE_SPOTLIGHT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_DOUBLE);
}

static void
hl_spotlight_init (HlSpotlight *self)
{
  self->state.step = -1;
  self->pending_zoom = NAN;
}

HlSpotlight *
hl_spotlight_new (HlPreview *preview, HlExaminer *examiner)
{
  HlSpotlight *self = g_object_new (HL_TYPE_SPOTLIGHT, NULL);

  self->preview = g_object_ref (preview);
  self->examiner = g_object_ref (examiner);
  g_signal_connect_object (examiner, "changed", G_CALLBACK (on_examiner_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (examiner, "finding-chosen", G_CALLBACK (on_finding_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::state", G_CALLBACK (follow_failure), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "stage-changed", G_CALLBACK (follow_preview), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_preview_get_document (preview), "recipe-changed",
                           G_CALLBACK (follow_preview), self, G_CONNECT_SWAPPED);
  return self;
}
