/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-evidence.h"

#define N_PROBES 3000
#define N_QUICK_PROBES 200
#define BLUR_RADIUS 3

/* Fewer black pixels than this at the end of an image are not taken for a range cut short. */
#define SHORTEST_TAIL 4

typedef enum
{
  WRITTEN,
  NEAR_BLANK,
  BLANK,
} Blankness;

typedef enum
{
  MATCHES,
  UNWRITTEN,
  DIMMED,       /* by a second pass that read an unwritten strip */
  OTHER_BORDER, /* what some other pixels beyond the edge would give */
  DIMMED_OR_BORDER,
  UNPREDICTABLE, /* it comes from beyond the edge */
  REFUTES,
  N_FINDINGS,
} Finding;

static guint8 *
blankness_at (const HlEvidence *self, int x, int y)
{
  return self->blankness + (gsize) y * (gsize) self->image->width + (gsize) x;
}

/* How many black pixels follow each other from (@x, @y) on, in steps of (@dx, @dy). */
static int
count_black (const HlImage *image, int x, int y, int dx, int dy)
{
  int count = 0;

  for (; x >= 0 && x < image->width && y < image->height; x += dx, y += dy, count++)
    if (hl_levels_peak (hl_levels_at (image, x, y)) > 0)
      break;
  return count;
}

static void
mark (HlEvidence *self, HlRect rect, Blankness blankness)
{
  rect = hl_rect_clamp (rect, hl_image_get_size (self->image));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      *blankness_at (self, x, y) = MAX (*blankness_at (self, x, y), blankness);
}

static void
mark_strip (HlEvidence *self, HlRect strip)
{
  mark (self, hl_rect_grow (strip, BLUR_RADIUS), NEAR_BLANK);
  mark (self, strip, BLANK);
}

static gboolean
is_black_row (const HlImage *image, int y)
{
  return y >= 0 && count_black (image, 0, y, 1, 0) == image->width;
}

static gboolean
is_black_column (const HlImage *image, int x)
{
  return count_black (image, x, 0, 0, 1) == image->height;
}

static void
find_strips (HlEvidence *self)
{
  const HlImage *image = self->image;
  int width = image->width;
  int height = image->height;

  for (int x = 0; x < width; x++)
    if (is_black_column (image, x))
      mark_strip (self, (HlRect){ x, 0, 1, height });

  /* A 1-D range that is too short ends in the middle of a row. */
  for (int y = 0; y < height; y++)
    {
      int run = count_black (image, width - 1, y, -1, 0);

      if (run == width || (run > 0 && (is_black_row (image, y - 1) || is_black_row (image, y + 1)))
          || (run >= SHORTEST_TAIL && (y == 0 || y == height - 1)))
        mark_strip (self, (HlRect){ width - run, y, run, 1 });
    }

  self->framed = height > 2 * BLUR_RADIUS && !is_black_row (image, BLUR_RADIUS)
                 && is_black_column (image, 0) && is_black_column (image, width - 1)
                 && is_black_row (image, 0) && is_black_row (image, height - 1);
}

static void
choose_probes (HlEvidence *self, const HlAttempt *right)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  const HlImage *image = self->image;

  for (int i = 0; i < N_PROBES; i++)
    {
      HlPoint point;

      /* Every other one tries for a pixel that is wrong, which tells attempts apart soonest. */
      for (int tries = 0; tries < 20; tries++)
        {
          HlLevels seen;

          point.x = g_rand_int_range (dice, 0, image->width);
          point.y = g_rand_int_range (dice, 0, image->height);
          seen = hl_levels_at (image, point.x, point.y);
          if (!hl_evidence_is_doubtful (self, point)
              && (i % 2 == 1 ? hl_levels_peak (seen) > 0
                             : hl_levels_distance (
                                   seen, hl_attempt_predict (right, point.x, point.y, seen).colour)
                                   > self->tolerance))
            break;
        }
      g_array_append_val (self->probes, point);
    }
}

HlEvidence *
hl_evidence_new (const HlImage *image,
                 const HlAttempt *right,
                 int tolerance,
                 GCancellable *cancellable)
{
  HlEvidence *self = g_new (HlEvidence, 1);

  *self = (HlEvidence){
    .image = image,
    .tolerance = tolerance,
    .probes = g_array_new (FALSE, FALSE, sizeof (HlPoint)),
    .n_quick_probes = N_QUICK_PROBES,
    .cancellable = cancellable,
    .blankness = g_malloc0 (hl_size_area (hl_image_get_size (image))),
  };
  find_strips (self);
  choose_probes (self, right);
  return self;
}

void
hl_evidence_free (HlEvidence *self)
{
  g_array_unref (self->probes);
  g_free (self->blankness);
  g_free (self);
}

gboolean
hl_evidence_is_doubtful (const HlEvidence *self, HlPoint point)
{
  return *blankness_at (self, point.x, point.y) != WRITTEN;
}

static gboolean
lies_between (HlLevels seen, HlLevels low, HlLevels high, int tolerance)
{
  for (int c = 0; c < 3; c++)
    if (seen[c] < low[c] - (float) tolerance - 0.5F || seen[c] > high[c] + (float) tolerance + 0.5F)
      return FALSE;
  return TRUE;
}

/* Whether a kernel that treats the edge differently could have written @seen: one that finds other
 * pixels beyond it, or one that leaves the frame alone. */
static gboolean
is_other_border (const HlEvidence *self,
                 const HlAttempt *attempt,
                 HlPoint point,
                 const HlPrediction *prediction,
                 HlLevels seen)
{
  HlLevels low = prediction->colour - prediction->outer;

  if (*blankness_at (self, point.x, point.y) == BLANK)
    return self->framed;
  return lies_between (seen, low, low + 255 * prediction->outside, self->tolerance)
         || hl_levels_distance (seen, hl_levels_at (attempt->input, point.x, point.y)) == 0;
}

static gboolean
is_displaced (const HlAttempt *attempt)
{
  return (attempt->causes & (HL_CAUSE_SHIFTED | HL_CAUSE_LINEAR_SAMPLER)) != 0;
}

/* Whether its edges cannot be simulated: they hold stray bytes, or a second pass has repeated the
 * edge of the first. */
static gboolean
has_stray_edges (const HlAttempt *attempt)
{
  return attempt->causes & HL_CAUSE_SHEARED || attempt->across == 2 || attempt->down == 2;
}

static Finding
examine (const HlEvidence *self, const HlAttempt *attempt, HlPoint point)
{
  HlLevels seen = hl_levels_at (self->image, point.x, point.y);
  HlPrediction prediction = hl_attempt_predict (attempt, point.x, point.y, seen);
  Blankness blankness;
  gboolean dimmed;

  if (hl_levels_distance (seen, prediction.colour) <= self->tolerance)
    return MATCHES;

  blankness = *blankness_at (self, point.x, point.y);
  dimmed = blankness == NEAR_BLANK && hl_attempt_blurs (attempt)
           && lies_between (seen, (HlLevels){ 0 }, prediction.colour, self->tolerance);
  if (prediction.outside > 0)
    {
      if (has_stray_edges (attempt))
        return UNPREDICTABLE;
      if (hl_attempt_blurs (attempt) && is_other_border (self, attempt, point, &prediction, seen))
        return dimmed ? DIMMED_OR_BORDER : OTHER_BORDER;
      if (is_displaced (attempt))
        return UNPREDICTABLE;
    }
  else if (is_displaced (attempt) && hl_attempt_blurs (attempt) && blankness != BLANK
           && !hl_rect_contains (hl_rect_of_size (hl_image_get_size (self->image)),
                                 hl_rect_grow ((HlRect){ point.x, point.y, 1, 1 }, BLUR_RADIUS)))
    return UNPREDICTABLE; /* The image may have moved, and lost an edge, before it was blurred. */
  return blankness == BLANK ? UNWRITTEN : dimmed ? DIMMED : REFUTES;
}

gboolean
hl_evidence_allows (const HlEvidence *self, HlAttempt *attempt)
{
  for (guint i = 0; i < self->n_quick_probes; i++)
    {
      Finding finding = examine (self, attempt, g_array_index (self->probes, HlPoint, i));

      if (finding == REFUTES)
        return FALSE;
      if (finding == UNWRITTEN)
        attempt->causes |= HL_CAUSE_UNWRITTEN;
    }
  return TRUE;
}

gboolean
hl_evidence_confirms (HlEvidence *self, HlAttempt *attempt)
{
  const HlImage *image = self->image;
  gsize found[N_FINDINGS] = { 0 };
  gboolean left = FALSE;
  gboolean right = FALSE;

  for (int y = 0; y < image->height; y++)
    {
      if (g_cancellable_is_cancelled (self->cancellable))
        return FALSE;
      for (int x = 0; x < image->width; x++)
        {
          HlPoint point = { x, y };
          Finding finding = examine (self, attempt, point);

          if (finding == REFUTES)
            {
              /* The pixel that refutes this attempt is likely to refute its relatives. */
              g_array_insert_val (self->probes, self->n_quick_probes++, point);
              return FALSE;
            }
          found[finding]++;
          if (finding == OTHER_BORDER && ABS (2 * y - image->height) < image->height / 2)
            *(2 * x < image->width ? &left : &right) = TRUE;
        }
    }

  if (found[UNWRITTEN] == 0)
    found[OTHER_BORDER] += found[DIMMED_OR_BORDER];
  if (found[UNWRITTEN] == 0 && found[DIMMED] > 0)
    return FALSE;
  /* An image so small that most of it is excused bears nothing out. */
  if (attempt->causes != 0 && found[MATCHES] < found[UNPREDICTABLE] + found[OTHER_BORDER])
    return FALSE;

  if (found[UNWRITTEN] > 0)
    attempt->causes |= HL_CAUSE_UNWRITTEN;
  /* Moving an image spoils one of its sides; only another addressing mode changes both. */
  if (is_displaced (attempt) ? left && right && found[UNPREDICTABLE] == 0 : found[OTHER_BORDER] > 0)
    attempt->causes |= HL_CAUSE_BORDER;
  return TRUE;
}
