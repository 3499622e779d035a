/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-explain.h"

#include "lab/causes/hl-fit-hidden-gate.h"
#include "lab/causes/hl-fit-levels.h"
#include "lab/causes/hl-fit-place.h"
#include "lab/causes/hl-mistake.h"
#include "lab/causes/hl-vary-levels.h"

/* Stands for any one mistake that is still to be made. */
#define A_MISTAKE HL_CAUSE_TILE_SEAMS

#define MAX_SHIFT 32
#define MAX_NUDGES 6
#define MAX_SHAPES 5

/* A turn that moves the edge by fewer pixels is lost in the looseness of its model. */
#define LEAST_TURN 4

/* Free filters are costly, so only the most promising leads get one. */
#define N_FILTERED_LEADS 4

/* A start, put in the place where the picture's pixels seem to have come from. */
typedef struct
{
  const HlStart *start;
  HlModel model;
  double error; /* with the best mix and gain */
} Lead;

/* What a nudge moves: the window of a filter whose result is added, or else all that is read. */
static void
nudge (HlModel *model, int dx, int dy)
{
  gboolean window = model->addend != NULL && model->filters;

  *(window ? &model->filter.window.x : &model->move.dx) += dx;
  *(window ? &model->filter.window.y : &model->move.dy) += dy;
}

/* Nudges @model, pixel by pixel, for as long as that brings it nearer. Returns how far. */
static HlPosition
settle (HlProbes *probes, HlModel *model)
{
  HlPosition total = { 0, 0 };
  double least = hl_fit_gain (probes, model);

  for (int i = 0; i < MAX_NUDGES && least > 0.4; i++)
    {
      HlPosition best = { 0, 0 };

      for (int way = 0; way < 9; way++)
        {
          HlPosition step = { way % 3 - 1, way / 3 - 1 };
          double error;

          nudge (model, step.x, step.y);
          error = way == 4 ? least : hl_fit_gain (probes, model);
          nudge (model, -step.x, -step.y);
          if (error < 0.98 * least)
            {
              least = error;
              best = step;
            }
        }
      if (best.x == 0 && best.y == 0)
        break;
      nudge (model, best.x, best.y);
      total = (HlPosition){ total.x + best.x, total.y + best.y };
    }
  return total;
}

/* The right filter, and what two passes give if the second goes astray. */
static int
list_shapes (const HlModel *model, HlFilter *shapes)
{
  HlRect window = model->filter.window;

  shapes[0] = model->filter;
  if (hl_model_has_two_passes (model))
    {
      for (int axis = 0; axis < 2; axis++)
        {
          hl_filter_init_pass (&shapes[1 + axis], &model->filter, axis == 0);
          shapes[3 + axis] = shapes[1 + axis];
          hl_filter_convolve (&shapes[3 + axis], &shapes[1 + axis]);
        }
      return 5;
    }
  if (!model->filters)
    return 1;

  shapes[1] = model->filter;
  shapes[1].window = (HlRect){ window.y, window.x, window.height, window.width };
  hl_filter_init (&shapes[2]);
  return window.width == 1 ? 3 : 2;
}

/* Each of @n_samplers linear samplers averages towards one side or the other, so a shift of as
 * many pixels is theirs. */
static void
try_shape (HlRanking *ranking,
           const Lead *lead,
           const HlChannelMix *mix,
           HlModel model,
           int n_samplers)
{
  HlMove right = lead->start->model.move;
  HlPosition shift = { model.move.dx - right.dx, model.move.dy - right.dy };
  HlModel guide = model;
  HlPosition nudged;

  guide.mix = *mix;
  if (n_samplers == 0 && shift.x == 0 && shift.y == 0)
    hl_vary_levels (ranking, lead->start, &model);
  if (!hl_ranking_would_take (ranking, model.causes | (n_samplers == 0 ? HL_CAUSE_SHIFTED : 0)))
    return;

  nudged = settle (ranking->probes, &guide);
  nudge (&model, nudged.x, nudged.y);
  shift = (HlPosition){ shift.x + nudged.x, shift.y + nudged.y };
  if (MIN (shift.x, shift.y) < 0 || MAX (shift.x, shift.y) > n_samplers)
    model.causes |= HL_CAUSE_SHIFTED;
  hl_vary_levels (ranking, lead->start, &model);
}

static void
try_shapes (HlRanking *ranking, Lead *lead)
{
  g_autofree HlFilter *shapes = g_new (HlFilter, MAX_SHAPES);
  int n_shapes = list_shapes (&lead->model, shapes);
  int max_samplers = hl_model_has_two_passes (&lead->model) ? 2 : 1;
  HlModel guide = lead->model;

  /* Any mix can be fitted, so one that is hardly better is only fitted to another mistake. */
  lead->error = hl_fit_gain (ranking->probes, &guide);
  guide.gain = lead->model.gain;
  if (hl_fit_mix (ranking->probes, &guide)
      && hl_fit_gain (ranking->probes, &guide) < 0.7 * lead->error)
    lead->error = hl_fit_gain (ranking->probes, &guide);
  else
    guide.mix = lead->model.mix;

  for (int n_samplers = 0; n_samplers <= max_samplers; n_samplers++)
    for (int i = 0; i < n_shapes; i++)
      {
        HlModel model = lead->model;

        if (n_samplers > 0 && !hl_filter_add_linear_sampler (&shapes[i]))
          return;
        model.filter = shapes[i];
        model.causes |=
            (i > 0 ? HL_CAUSE_ONE_PASS : 0) | (n_samplers > 0 ? HL_CAUSE_LINEAR_SAMPLER : 0);
        if (hl_ranking_would_take (ranking, model.causes))
          try_shape (ranking, lead, &guide.mix, model, n_samplers);
      }
}

static void
offer_filter (HlRanking *ranking, const Lead *lead, HlModel *model)
{
  guint mistakes = hl_mistake_in_filter (&model->filter, &lead->model.filter);

  model->filters = TRUE;
  model->causes |= mistakes;
  if (mistakes != 0)
    hl_vary_gate (ranking, lead->start, model);
}

/* Weights whose @sum is above 1 may have been clamped after the first pass, which spoils a fit. */
static void
refit_below_ceiling (HlRanking *ranking, const Lead *lead, const HlModel *start, double sum)
{
  for (int round = 0; round < 2 && sum > 1.01; round++)
    {
      HlModel model = *start;

      model.ceiling = (float) (240 / sqrt (sum));
      if (!hl_ranking_would_take (ranking, start->causes | HL_CAUSE_GAIN)
          || !hl_fit_filter (ranking->probes, &model, start->filter.window, FALSE))
        return;
      sum = hl_filter_sum (&model.filter);
      offer_filter (ranking, lead, &model);
    }
}

static void
try_filters (HlRanking *ranking, const Lead *lead)
{
  const HlRect own = lead->model.filter.window;
  const HlRect windows[] = { own, { -1, -1, 3, 3 }, { -4, -4, 9, 9 }, { -8, -8, 17, 17 } };
  HlModel start = lead->model;
  HlModel model;

  if (start.move.halves || (start.addend != NULL && !start.filters))
    return;
  /* A small shift is the filter's own. */
  if (MAX (abs (start.move.dx), abs (start.move.dy)) <= 4)
    start.move.dx = start.move.dy = 0;
  else
    start.causes |= HL_CAUSE_SHIFTED;

  for (guint i = start.filters ? 0 : 1; i < G_N_ELEMENTS (windows); i++)
    {
      HlRect window = windows[i];

      model = start;
      if (hl_ranking_would_take (ranking,
                                 start.causes | (i == 0 ? HL_CAUSE_GAIN : HL_CAUSE_WRONG_FILTER))
          && hl_fit_filter (ranking->probes, &model, window,
                            window.width * window.height > HL_MAX_FITTED_WEIGHTS))
        offer_filter (ranking, lead, &model);
      if (i == 0 && hl_model_has_two_passes (&start))
        refit_below_ceiling (ranking, lead, &start, hl_filter_sum (&model.filter));
    }

  model = start;
  if (start.filters && hl_ranking_would_take (ranking, start.causes | HL_CAUSE_WRONG_FILTER))
    {
      hl_fit_gaussian (ranking->probes, &model, own.width > 1, own.height > 1);
      offer_filter (ranking, lead, &model);
    }
}

static void
follow (HlRanking *ranking, GArray *leads, const HlStart *start, const HlModel *model)
{
  Lead lead = { start, *model };

  /* A turn is modelled too loosely for finer mistakes, which a copy of its result shows. */
  if (model->move.angle != 0 || !hl_ranking_would_take (ranking, model->causes))
    return;
  try_shapes (ranking, &lead);
  g_array_append_val (leads, lead);
}

/* A loader or a saver that spoilt the maker's own input has spoilt the addend too. */
static void
follow_placed (HlRanking *ranking, GArray *leads, const HlStart *start, HlModel *model)
{
  follow (ranking, leads, start, model);
  model->input_in_place = TRUE;
  if (model->addend != NULL && model->causes & HL_CAUSE_INHERITED)
    follow (ranking, leads, start, model);
}

static gboolean
has_size_of (const HlProbes *probes, const HlModel *model)
{
  return hl_size_equal (model->size, hl_image_get_size (probes->image));
}

static void
follow_unmoved (HlRanking *ranking, GArray *leads, const HlStart *start)
{
  if (has_size_of (ranking->probes, &start->model))
    follow (ranking, leads, start, &start->model);
}

/* The picture that is most like the one to be explained, and lies as the model's input does. */
static const HlImage *
get_guide (const HlProbes *probes, const HlModel *model)
{
  if (probes->expected != NULL && model->causes == 0 && !hl_move_turns (model->move))
    return probes->expected;
  return model->addend != NULL ? model->addend : model->input;
}

static void
follow_moved (HlRanking *ranking, GArray *leads, const HlStart *start)
{
  HlModel model = start->model;
  HlMove right = model.move;
  guint mistakes;

  if (right.halves)
    return;
  model.move = hl_fit_move (ranking->probes, get_guide (ranking->probes, &model), MAX_SHIFT);
  model.size = hl_image_get_size (ranking->probes->image);
  mistakes = hl_mistake_in_move (model.move, right);
  model.causes |= mistakes;
  if (mistakes != 0 || MAX (abs (model.move.dx - right.dx), abs (model.move.dy - right.dy)) > 1)
    follow_placed (ranking, leads, start, &model);
}

static void
follow_sheared (HlRanking *ranking, GArray *leads, const HlStart *start)
{
  g_autoptr (GArray) models = g_array_new (FALSE, FALSE, sizeof (HlModel));
  HlModel model = start->model;

  if (!has_size_of (ranking->probes, &model) || model.move.angle != 0
      || hl_filter_count (&model.filter) > HL_MAX_FITTED_WEIGHTS)
    return;
  model.causes |= HL_CAUSE_SHEARED;
  hl_fit_shears (ranking->probes, &model, models);
  model.causes |= HL_CAUSE_UPSIDE_DOWN;
  model.move.mirror_y ^= TRUE;
  if (models->len == 0)
    hl_fit_shears (ranking->probes, &model, models);
  for (guint i = 0; i < models->len; i++)
    follow_placed (ranking, leads, start, &g_array_index (models, HlModel, i));
}

static void
follow_turned (HlRanking *ranking, GArray *leads, const HlStart *start)
{
  HlModel model = start->model;
  double right = model.move.angle;
  double radians;

  /* It is modelled loosely, so any other explanation is better. */
  if (ranking->start != NULL || model.filters || model.addend != NULL
      || model.gate.place != HL_GATE_NONE)
    return;
  model.size = hl_image_get_size (ranking->probes->image);
  hl_fit_angle (ranking->probes, &model);
  /* A move that lands on whole pixels has been tried, and more strictly. */
  radians =
      remainder (model.move.angle, model.size.width == model.input->height ? 90 : 180) * G_PI / 180;
  if (fabs (radians) * MAX (model.size.width, model.size.height) / 2 < LEAST_TURN)
    return;
  model.causes |=
      fabs (model.move.angle - right) < 0.25 ? HL_CAUSE_WRONG_SAMPLING : HL_CAUSE_TURNED;
  if (has_size_of (ranking->probes, &start->model) || model.causes & HL_CAUSE_TURNED)
    hl_ranking_offer (ranking, start, &model);
}

static void
offer_plain (HlRanking *ranking, const HlStart *start)
{
  HlModel model = start->model;

  if (!has_size_of (ranking->probes, &model) || !hl_ranking_would_take (ranking, model.causes))
    return;
  if (model.gate.place == HL_GATE_BEFORE_FILTER)
    hl_fit_hidden_gate_add_tests (ranking->probes, &model);
  if (hl_ranking_offer (ranking, start, &model) || !start->is_open)
    return;
  if (model.gate.place == HL_GATE_AFTER_FILTER)
    hl_vary_gate (ranking, start, &model);
  model.truncates = TRUE;
  if (hl_model_has_two_passes (&model) && ranking->probes->tolerance > 0)
    hl_ranking_offer (ranking, start, &model);
  if (model.gate.place == HL_GATE_BEFORE_FILTER && ranking->threshold_is_free)
    hl_vary_hidden_threshold (ranking, start);
}

static void
follow_hidden_gate (HlRanking *ranking, GArray *leads, const HlStart *start)
{
  if (start->model.gate.place == HL_GATE_BEFORE_FILTER
      && has_size_of (ranking->probes, &start->model))
    hl_vary_hidden_gate (ranking, start);
}

static int
compare_leads (gconstpointer a, gconstpointer b)
{
  double difference = ((const Lead *) a)->error - ((const Lead *) b)->error;

  return (difference > 0) - (difference < 0);
}

static void
try_filters_of_best (HlRanking *ranking, GArray *leads)
{
  g_array_sort (leads, compare_leads);
  for (guint i = 0; i < MIN (leads->len, N_FILTERED_LEADS); i++)
    try_filters (ranking, &g_array_index (leads, Lead, i));
  g_array_set_size (leads, 0);
}

/* Those starts in which a mistake could still be the simplest explanation. */
static void
follow_each (HlRanking *ranking,
             GArray *leads,
             const GArray *starts,
             void (*follow_one) (HlRanking *ranking, GArray *leads, const HlStart *start))
{
  for (guint i = 0; i < starts->len; i++)
    {
      const HlStart *start = &g_array_index (starts, HlStart, i);

      if (start->is_open && hl_ranking_would_take (ranking, start->model.causes | A_MISTAKE))
        follow_one (ranking, leads, start);
    }
}

void
hl_explain (HlRanking *ranking, const GArray *starts)
{
  g_autoptr (GArray) leads = g_array_new (FALSE, FALSE, sizeof (Lead));

  /* Right programs go first, so that no search for mistakes can use their budget up. */
  for (guint i = 0; i < starts->len; i++)
    offer_plain (ranking, &g_array_index (starts, HlStart, i));

  /* Then the likely and the cheap, since what they find cuts the others short. */
  follow_each (ranking, leads, starts, follow_unmoved);
  follow_each (ranking, leads, starts, follow_moved);
  follow_each (ranking, leads, starts, follow_hidden_gate);
  try_filters_of_best (ranking, leads);
  follow_each (ranking, leads, starts, follow_sheared);
  try_filters_of_best (ranking, leads);
  follow_each (ranking, leads, starts, follow_turned);
}
