/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-search.h"

#include "lab/check/hl-fit.h"
#include "lab/check/hl-mistakes.h"

#include <math.h>

#define ANY_CAUSE G_MAXUINT

/* What a mistake adds to an explanation's cost, and the most that is tried. */
#define MISTAKE 2
#define MAX_COST (4 * MISTAKE + 1)
#define MAX_FITTED_COST (3 * MISTAKE + 1)

#define N_SHEARS 12
#define N_SHEARS_WITH_GAIN 3
#define N_SHEAR_PROBES 48

/* A blur whose gain leaves a larger mean error is not worth fitting a table to. */
#define MAX_GAIN_ERROR 40

typedef struct
{
  HlAttempt attempt;
  double error;
} Candidate;

typedef struct
{
  HlSearch *search;
  GArray *candidates; /* of Candidate */
  double limit;       /* for shears: the error that a new one has to stay below */
} Shortlist;

/* Following from a wrong stage, or another border, is less than a mistake. A black strip is more,
 * since it excuses whatever lies in it, and so is a threshold that could be any. */
static int
get_cost (const HlSearch *self, const HlAttempt *attempt)
{
  return MISTAKE * hl_causes_count (attempt->causes)
         - hl_causes_count (attempt->causes & (HL_CAUSE_INHERITED | HL_CAUSE_BORDER))
         + hl_causes_count (attempt->causes & HL_CAUSE_UNWRITTEN)
         + (attempt->fits_threshold && self->threshold_given ? MISTAKE + 1 : 0);
}

/* Whether @attempt, with so many more mistakes, would be simpler than the best so far. */
static gboolean
is_simpler (const HlSearch *self, const HlAttempt *attempt, int mistakes)
{
  return !self->found
         || get_cost (self, attempt) + mistakes * MISTAKE < get_cost (self, &self->best);
}

static gboolean
is_worth_trying (const HlSearch *self, const HlAttempt *attempt, int mistakes, int max_cost)
{
  return is_simpler (self, attempt, mistakes)
         && get_cost (self, attempt) + mistakes * MISTAKE <= max_cost
         && !g_cancellable_is_cancelled (self->evidence->cancellable);
}

static gboolean
try_attempt (const HlAttempt *original, gpointer data)
{
  HlSearch *self = data;
  HlAttempt attempt = *original;

  if (!is_worth_trying (self, &attempt, 0, MAX_COST))
    return FALSE;
  if (attempt.fits_threshold)
    hl_fit_threshold (self->evidence, &attempt, FALSE);
  if (hl_evidence_allows (self->evidence, &attempt) && is_simpler (self, &attempt, 0))
    {
      if (attempt.fits_threshold)
        {
          attempt.causes = original->causes;
          hl_fit_threshold (self->evidence, &attempt, TRUE);
        }
      if (hl_evidence_confirms (self->evidence, &attempt) && is_simpler (self, &attempt, 0))
        {
          self->found = TRUE;
          self->best = attempt;
        }
    }
  return is_worth_trying (self, original, 1, MAX_COST);
}

/* Keeps, for each set of causes, the attempt that a gain brings nearest to the image. */
static gboolean
shortlist_gain (const HlAttempt *attempt, gpointer data)
{
  Shortlist *list = data;
  Candidate new = { *attempt };
  guint i = 0;

  if (!hl_attempt_blurs (attempt) || !is_worth_trying (list->search, attempt, 1, MAX_FITTED_COST))
    return FALSE;
  new.attempt.causes |= HL_CAUSE_GAIN;
  new.error = hl_fit_gain (list->search->evidence, &new.attempt);

  while (i < list->candidates->len
         && g_array_index (list->candidates, Candidate, i).attempt.causes != new.attempt.causes)
    i++;
  if (i == list->candidates->len)
    g_array_append_val (list->candidates, new);
  else if (new.error < g_array_index (list->candidates, Candidate, i).error)
    g_array_index (list->candidates, Candidate, i) = new;
  return is_worth_trying (list->search, attempt, 2, MAX_FITTED_COST);
}

static int
compare_errors (gconstpointer a, gconstpointer b)
{
  double difference = ((const Candidate *) a)->error - ((const Candidate *) b)->error;

  return (difference > 0) - (difference < 0);
}

static void
try_gain (HlSearch *self, HlAttempt attempt)
{
  double sum = attempt.gain * hl_stencil_sum (&attempt.taps);

  hl_mistakes_combine (&attempt, HL_CAUSE_OVERFLOW, try_attempt, self);
  if (sum > 1 && attempt.across == 1 && attempt.down == 1)
    {
      attempt.ceiling = (float) (255 / sqrt (sum));
      try_attempt (&attempt, self);
    }
}

static void
try_gains (HlSearch *self, const HlAttempt *start, guint causes)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  hl_mistakes_combine (start, causes & ~HL_CAUSE_OVERFLOW, shortlist_gain,
                       &(Shortlist){ self, candidates });
  g_array_sort (candidates, compare_errors);
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->error > MAX_GAIN_ERROR)
        break;
      try_gain (self, candidate->attempt);

      /* A typo can pass for further mistakes, but hides none. */
      if ((candidate->attempt.causes & ~g_array_index (candidates, Candidate, 0).attempt.causes)
              == 0
          && is_worth_trying (self, &candidate->attempt, 0, MAX_COST)
          && hl_fit_taps (self->evidence, &candidate->attempt))
        try_gain (self, candidate->attempt);
    }
}

/* How far @attempt is from putting the picture in place; at least @limit if it is further. */
static double
measure_misplacement (const HlEvidence *evidence, HlAttempt attempt, double limit)
{
  double error = 0;

  /* The odd probes are not black, so they are pixels that passed the threshold. */
  attempt.threshold = -1;
  for (guint i = 0; i < N_SHEAR_PROBES && error < limit; i++)
    {
      HlPoint point = g_array_index (evidence->probes, HlPoint, 2 * i + 1);
      HlLevels seen = hl_levels_at (evidence->image, point.x, point.y);

      error +=
          hl_levels_distance (seen, hl_attempt_predict (&attempt, point.x, point.y, seen).colour);
    }
  return error;
}

/* Keeps the shears that put the picture most nearly in place. Other mistakes change it far less
 * than a wrong shear does, so they can be looked for afterwards. */
static gboolean
shortlist_shear (const HlAttempt *attempt, gpointer data)
{
  Shortlist *list = data;
  Candidate new = { *attempt,
                    measure_misplacement (list->search->evidence, *attempt, list->limit) };

  if (new.error >= list->limit)
    return TRUE;
  g_array_append_val (list->candidates, new);
  g_array_sort (list->candidates, compare_errors);
  if (list->candidates->len >= N_SHEARS)
    {
      g_array_set_size (list->candidates, N_SHEARS);
      list->limit = g_array_index (list->candidates, Candidate, N_SHEARS - 1).error;
    }
  return TRUE;
}

static gboolean
shortlist_shears (const HlAttempt *attempt, gpointer data)
{
  Shortlist *list = data;

  if (!is_worth_trying (list->search, attempt, 1, MAX_COST))
    return FALSE;
  list->limit =
      fmin (list->limit, measure_misplacement (list->search->evidence, *attempt, INFINITY));
  hl_mistakes_shear (attempt, shortlist_shear, data);
  return TRUE;
}

static void
try_shears (HlSearch *self, const HlAttempt *start)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  hl_mistakes_combine (start, HL_CAUSE_UPSIDE_DOWN, shortlist_shears,
                       &(Shortlist){ self, candidates, INFINITY });
  for (guint i = 0; i < candidates->len; i++)
    {
      const HlAttempt *attempt = &g_array_index (candidates, Candidate, i).attempt;

      hl_mistakes_combine (attempt, ~HL_CAUSE_UPSIDE_DOWN, try_attempt, self);
      if (i < N_SHEARS_WITH_GAIN)
        try_gains (self, attempt, 0);
    }
}

void
hl_search_run_briefly (HlSearch *self, const HlAttempt *start)
{
  hl_mistakes_combine (start, ANY_CAUSE, try_attempt, self);
}

void
hl_search_run (HlSearch *self, const GArray *starts)
{
  /* The cheap searches go first, since what they find cuts the others short. */
  for (guint i = 0; i < starts->len; i++)
    try_attempt (&g_array_index (starts, HlAttempt, i), self);
  for (guint i = 0; i < starts->len; i++)
    hl_search_run_briefly (self, &g_array_index (starts, HlAttempt, i));
  for (guint i = 0; i < starts->len; i++)
    try_gains (self, &g_array_index (starts, HlAttempt, i), ANY_CAUSE);
  for (guint i = 0; i < starts->len; i++)
    try_shears (self, &g_array_index (starts, HlAttempt, i));
}
