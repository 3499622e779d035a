/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-judge.h"

#include "lab/check/hl-advice.h"
#include "lab/check/hl-fit.h"
#include "lab/check/hl-mistakes.h"
#include "lab/check/hl-search.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The mistakes that are looked for in a Task4a that is missing, by what they do to later stages. */
#define BRIGHT_CAUSES (HL_CAUSE_WRONG_WEIGHTS | HL_CAUSE_GREY_GLOW | HL_CAUSE_THRESHOLD_SCALE)

struct _HlJudge
{
  const HlImage *source;
  GCancellable *cancellable;
  double threshold;
  gboolean threshold_given;
  GPtrArray *stages; /* of the verdicts on the bloom so far */
  HlImage *bright;   /* the right first stage, once it is needed */
};

HlJudge *
hl_judge_new (const HlImage *source, double threshold, GCancellable *cancellable)
{
  HlJudge *self = g_new (HlJudge, 1);

  *self = (HlJudge){
    .source = source,
    .cancellable = cancellable,
    .threshold = isnan (threshold) ? HL_DEFAULT_THRESHOLD : threshold,
    .threshold_given = !isnan (threshold),
    .stages = g_ptr_array_new (),
  };
  return self;
}

void
hl_judge_free (HlJudge *self)
{
  g_clear_pointer (&self->bright, hl_image_unref);
  g_ptr_array_unref (self->stages);
  g_free (self);
}

double
hl_judge_get_threshold (const HlJudge *self)
{
  return self->threshold;
}

/* Colour is rounded once more on its way through a translucent pixel. */
static int
get_tolerance (const HlJudge *self)
{
  return self->source->opaque ? 1 : 2;
}

static HlAttempt
get_right_bright (const HlJudge *self)
{
  return hl_attempt_new (&(HlTask){ .kind = HL_TASK_BRIGHT }, self->source, self->threshold);
}

/* Pixels on the threshold fall as they do in @choices (nullable), or else exactly. */
static HlImage *
render_bright (const HlAttempt *attempt, const HlImage *choices, GError **error)
{
  const HlImage *source = attempt->source;
  HlImage *image = hl_image_new (source->width, source->height, error);

  for (int y = 0; image != NULL && y < source->height; y++)
    for (int x = 0; x < source->width; x++)
      {
        const guint8 *from = hl_image_pixel (source, x, y);
        HlLevels parts = (HlLevels){ from[0], from[1], from[2] } * attempt->weights;
        /* A luminance is a whole number of thousandths, whatever the floats make of it. */
        HlLevels exact = { parts[0] + parts[1] + parts[2] > attempt->threshold + 0.0002 };
        HlLevels choice = choices != NULL ? hl_levels_at (choices, x, y) : exact;
        HlLevels colour = hl_attempt_predict (attempt, x, y, choice).colour;
        guint8 *to = hl_image_pixel (image, x, y);

        for (int c = 0; c < 3; c++)
          to[c] = (guint8) hl_levels_round (colour, c);
        to[3] = 255;
      }
  return image;
}

static const HlVerdict *
get_first_stage (const HlJudge *self)
{
  const HlVerdict *first = self->stages->len > 0 ? self->stages->pdata[0] : NULL;

  return first != NULL && first->task->kind == HL_TASK_BRIGHT ? first : NULL;
}

static gboolean
get_right_attempt (HlJudge *self, const HlTask *task, HlAttempt *right, GError **error)
{
  *right = hl_attempt_new (task, self->source, self->threshold);
  if (task->kind <= HL_TASK_BRIGHT)
    return TRUE;

  if (self->bright == NULL)
    {
      const HlVerdict *first = get_first_stage (self);
      HlAttempt attempt = get_right_bright (self);

      self->bright = render_bright (&attempt, first && first->ok ? first->image : NULL, error);
    }
  right->input = self->bright;
  return self->bright != NULL;
}

static gboolean
compare (const HlJudge *self, const HlAttempt *right, HlVerdict *verdict, GError **error)
{
  const HlImage *image = verdict->image;

  verdict->difference = hl_image_new (image->width, image->height, error);
  if (verdict->difference == NULL)
    return FALSE;
  verdict->difference->opaque = TRUE;

  for (int y = 0; y < image->height && !g_cancellable_is_cancelled (self->cancellable); y++)
    for (int x = 0; x < image->width; x++)
      {
        HlLevels seen = hl_levels_at (image, x, y);
        HlLevels expected = hl_attempt_predict (right, x, y, seen).colour;
        int distance = hl_levels_distance (seen, expected);
        gboolean first = distance > get_tolerance (self) && verdict->n_differing++ == 0;
        guint8 *to = hl_image_pixel (verdict->difference, x, y);

        verdict->max_error = MAX (verdict->max_error, distance);
        for (int c = 0; c < 3; c++)
          {
            int difference = ABS (hl_levels_round (seen, c) - hl_levels_round (expected, c));

            to[c] = (guint8) MIN (HL_AMPLIFICATION * difference, 255);
            if (first)
              {
                verdict->first_x = x;
                verdict->first_y = y;
                verdict->first_found[c] = (guint8) hl_levels_round (seen, c);
                verdict->first_expected[c] = (guint8) hl_levels_round (expected, c);
              }
          }
        to[3] = 255;
      }
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

/* The right programs that the student may have gone wrong in: for a later stage of the bloom, one
 * for each earlier stage of theirs that it could be made from, the nearest first. */
static GArray *
list_starts (const HlJudge *self, const HlTask *task, const HlAttempt *right)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (HlAttempt));
  HlAttempt start;

  for (guint i = self->stages->len; i-- > 0;)
    {
      const HlVerdict *earlier = self->stages->pdata[i];

      if (earlier->task == task)
        continue;
      start = *right;
      start.input = earlier->image;
      start.causes = earlier->ok ? earlier->causes : HL_CAUSE_INHERITED;
      hl_attempt_set_passes (&start, task->across - earlier->task->across,
                             task->down - earlier->task->down);
      g_array_append_val (starts, start);

      /* A loader or a saver that spoilt the glow spoils the source that it is added to as well. */
      start.input_in_place = TRUE;
      if (task->kind == HL_TASK_SUM && !earlier->ok && earlier->task->down)
        g_array_append_val (starts, start);
    }

  start = *right;
  if (task->kind != HL_TASK_BRIGHT || self->threshold_given)
    g_array_append_val (starts, start);
  if (task->kind == HL_TASK_BRIGHT)
    {
      start.fits_threshold = TRUE;
      g_array_append_val (starts, start);
    }
  else if (task->kind == HL_TASK_GLOW)
    {
      /* A pass that was handed the original. */
      start.input = self->source;
      start.causes = HL_CAUSE_ONE_PASS;
      hl_attempt_set_passes (&start, !task->down, task->down);
      g_array_append_val (starts, start);
    }
  return starts;
}

typedef struct
{
  HlSearch *search;
  const HlAttempt *right;
} Guess;

static gboolean
guess_bright (const HlAttempt *bright, gpointer data)
{
  Guess *guess = data;
  g_autoptr (HlImage) image = bright->causes != 0 ? render_bright (bright, NULL, NULL) : NULL;
  HlAttempt start = *guess->right;

  if (image != NULL)
    {
      start.input = image;
      start.causes = bright->causes;
      start.weights = bright->weights;
      start.threshold = bright->threshold;
      hl_search_run_briefly (guess->search, &start);
    }
  return !g_cancellable_is_cancelled (guess->search->evidence->cancellable);
}

/* On success, @explanation's input may only be compared, not read. */
static gboolean
explain (const HlJudge *self,
         const HlVerdict *verdict,
         const HlAttempt *right,
         HlAttempt *explanation)
{
  g_autoptr (GArray) starts = list_starts (self, verdict->task, right);
  g_autoptr (HlEvidence) evidence =
      hl_evidence_new (verdict->image, right, get_tolerance (self), self->cancellable);
  HlSearch search = { evidence, self->threshold_given };

  hl_search_run (&search, starts);
  if (!search.found && verdict->task->kind > HL_TASK_BRIGHT && get_first_stage (self) == NULL)
    {
      HlAttempt bright = get_right_bright (self);

      hl_mistakes_combine (&bright, BRIGHT_CAUSES, guess_bright, &(Guess){ &search, right });
    }
  *explanation = search.best;
  return search.found;
}

static const char *
get_input_name (const HlJudge *self, const HlAttempt *attempt)
{
  for (guint i = 0; i < self->stages->len; i++)
    {
      const HlVerdict *earlier = self->stages->pdata[i];

      if (earlier->image == attempt->input)
        return earlier->name;
    }
  return NULL;
}

static void
pronounce (const HlJudge *self, HlVerdict *verdict, const HlAttempt *explanation)
{
  const char *input = get_input_name (self, explanation);
  guint faults = explanation->causes & ~HL_CAUSE_BORDER;
  gboolean other_threshold = explanation->fits_threshold && self->threshold_given;

  verdict->ok = faults == 0 && !other_threshold;
  verdict->causes = explanation->causes;
  if (faults == HL_CAUSE_INHERITED)
    hl_verdict_say (verdict, _ ("It follows correctly from your %s: mend that first."), input);
  else if (faults != 0)
    verdict->causes &= ~HL_CAUSE_INHERITED;

  hl_advice_give (verdict, explanation);
  if (verdict->causes != explanation->causes)
    hl_verdict_say (verdict, _ ("It also builds on your %s, which is wrong."), input);
  if (other_threshold)
    hl_verdict_say (verdict, _ ("It was made with a threshold of %g, not %g."),
                    explanation->threshold, self->threshold);
  if (verdict->ok && verdict->causes == 0 && input != NULL)
    hl_verdict_say (verdict, _ ("It follows correctly from your %s; only rounding has added up."),
                    input);
}

/* A threshold that is read off an image is always right, even where the image is of no use. */
static void
remark_on_threshold (const HlJudge *self, HlVerdict *verdict)
{
  gboolean any_kept = FALSE;

  for (int y = 0; y < verdict->image->height; y++)
    for (int x = 0; x < verdict->image->width; x++)
      any_kept |= hl_levels_peak (hl_levels_at (verdict->image, x, y)) > 0;
  if (!any_kept)
    hl_verdict_say (verdict, _ ("No pixel passes. If some should, give your threshold."));
  else if (self->threshold <= 1)
    hl_verdict_say (verdict, _ ("Every pixel passes. If some should not, give your threshold."));
}

gboolean
hl_judge_rule (HlJudge *self, HlVerdict *verdict, GError **error)
{
  gboolean recovers = verdict->task->kind == HL_TASK_BRIGHT && !self->threshold_given;
  gboolean explained = FALSE;
  HlAttempt right, explanation;

  if (!get_right_attempt (self, verdict->task, &right, error))
    return FALSE;
  if (recovers)
    {
      explained = explain (self, verdict, &right, &explanation);
      right.threshold =
          explained ? explanation.threshold : hl_fit_nearest_threshold (verdict->image, &right);
      if (get_first_stage (self) == NULL)
        self->threshold = right.threshold;
    }
  if (!compare (self, &right, verdict, error))
    return FALSE;

  if (verdict->n_differing == 0)
    {
      verdict->ok = TRUE;
      hl_verdict_say (verdict, verdict->max_error == 0 ? _ ("Every pixel is exact.")
                                                       : _ ("It differs only by rounding."));
      if (recovers)
        remark_on_threshold (self, verdict);
    }
  else if (recovers ? explained : explain (self, verdict, &right, &explanation))
    pronounce (self, verdict, &explanation);
  else
    hl_verdict_say (verdict, _ ("None of the usual mistakes explains it: follow the first wrong "
                                "pixel through your kernel by hand."));

  if (verdict->task->kind >= HL_TASK_BRIGHT)
    g_ptr_array_add (self->stages, verdict);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}
