/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-probes.h"

#define N_PROBES 3000
#define N_QUICK_PROBES 200

/* Work is counted in pixels read; a prediction costs about as much as this many besides. */
#define PREDICTION_WORK 8
#define CONFIRMATION_WORK (4 << 20)
#define MAX_WORK (120 << 20)

/* To confirm that a picture is right gets more, since marks depend on it. */
#define ACQUITTAL_WORK (16 << 20)

/* How far a second pass may spread the black of a strip that the first left out. */
#define DIMMING_REACH 3

/* Fewer black pixels than this at the end of an image are not taken for a range cut short. */
#define SHORTEST_TAIL 4

/* So many odd pixels along each of two opposite sides are a way of treating the border. */
#define LEAST_ODD_PIXELS 8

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
  DIMMED,        /* by a second pass that read an unwritten strip */
  OTHER_BORDER,  /* what other pixels beyond the edge would give, or a frame that was left alone */
  ODD_BORDER,    /* some other mix of its neighbours, as when one pass of two skips it */
  UNPREDICTABLE, /* a mistake has brought it in from beyond the edge */
  REFUTES,
  N_FINDINGS,
} Finding;

typedef struct
{
  gsize counts[N_FINDINGS];
  gsize left, right, top, bottom; /* of ODD_BORDER */
  gint64 merit; /* wrong pixels that it predicts, less those that it only cannot */
} Tally;

static void
mark (guint8 *lines, int count, int index, Blankness blankness)
{
  for (int i = MAX (index - DIMMING_REACH, 0); i < MIN (index + DIMMING_REACH + 1, count); i++)
    lines[i] = MAX (lines[i], i == index ? blankness : NEAR_BLANK);
}

static inline gboolean
is_lit (const guint8 *pixel)
{
  return (pixel[0] | pixel[1] | pixel[2]) != 0 && pixel[3] != 0;
}

static void
find_strips (HlProbes *self)
{
  const HlImage *image = self->image;
  int width = image->width;
  int height = image->height;
  g_autofree int *dark_columns = g_new (int, width);
  int n_dark = width;

  for (int x = 0; x < width; x++)
    dark_columns[x] = x;
  for (int y = 0; y < height; y++)
    {
      for (int i = n_dark - 1; i >= 0; i--)
        if (is_lit (hl_image_pixel (image, dark_columns[i], y)))
          dark_columns[i] = dark_columns[--n_dark];
      self->tails[y] = width;
      while (self->tails[y] > 0 && !is_lit (hl_image_pixel (image, self->tails[y] - 1, y)))
        self->tails[y]--;
      if (self->tails[y] == 0)
        mark (self->rows, height, y, BLANK);
    }
  for (int i = 0; i < n_dark; i++)
    mark (self->columns, width, dark_columns[i], BLANK);

  /* A 1-D range that is too short ends in the middle of a row. */
  for (int y = 0; y < height; y++)
    {
      gboolean outermost = y == 0 || y == height - 1;

      if (outermost ? width - self->tails[y] >= SHORTEST_TAIL
                    : self->rows[y - 1] == BLANK || self->rows[y + 1] == BLANK)
        mark (self->rows, height, y, NEAR_BLANK);
      else
        self->tails[y] = width;
    }
}

static Blankness
get_blankness (const HlProbes *self, HlPosition at)
{
  if (at.x >= self->tails[at.y] || hl_image_pixel (self->image, at.x, at.y)[3] == 0)
    return BLANK;
  return MAX (self->rows[at.y], self->columns[at.x]);
}

gboolean
hl_probes_is_blank (const HlProbes *self, HlPosition at)
{
  return get_blankness (self, at) == BLANK;
}

static HlPosition
pick (const HlProbes *self, GRand *dice, gboolean wrong)
{
  if (wrong && self->differing != NULL && self->differing->len > 0)
    return g_array_index (self->differing, HlPosition,
                          g_rand_int_range (dice, 0, (int) self->differing->len));
  return (HlPosition){ g_rand_int_range (dice, 0, self->image->width),
                       g_rand_int_range (dice, 0, self->image->height) };
}

static void
choose_positions (HlProbes *self)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int i = 0; i < N_PROBES; i++)
    {
      HlPosition at = pick (self, dice, i % 2 == 0);

      g_array_append_val (self->tests, at);
    }
  /* In a picture that is mostly black, every light is near a black row. */
  for (Blankness most = WRITTEN; most <= NEAR_BLANK && self->lit->len < N_QUICK_PROBES; most++)
    for (int i = 0; i < 20 * N_PROBES && self->lit->len < N_PROBES; i++)
      {
        HlPosition at = pick (self, dice, i % 4 == 0);

        if (is_lit (hl_image_pixel (self->image, at.x, at.y)) && get_blankness (self, at) <= most)
          g_array_append_val (self->lit, at);
      }
}

HlProbes *
hl_probes_new (const HlImage *image,
               const HlImage *expected,
               const HlDifference *difference,
               int tolerance,
               GCancellable *cancellable)
{
  HlProbes *self = g_new (HlProbes, 1);

  *self = (HlProbes){
    .image = image,
    .tolerance = tolerance,
    .lit = g_array_new (FALSE, FALSE, sizeof (HlPosition)),
    .tests = g_array_new (FALSE, FALSE, sizeof (HlPosition)),
    .expected = expected,
    .differing = difference != NULL ? difference->positions : NULL,
    .rows = g_new0 (guint8, image->height),
    .columns = g_new0 (guint8, image->width),
    .tails = g_new (int, image->height),
    .cancellable = cancellable,
  };
  find_strips (self);
  choose_positions (self);
  return self;
}

void
hl_probes_free (HlProbes *self)
{
  g_array_unref (self->lit);
  g_array_unref (self->tests);
  g_free (self->rows);
  g_free (self->columns);
  g_free (self->tails);
  g_free (self);
}

static gint64
get_work (const HlModel *model)
{
  gint64 reads = model->move.angle != 0 ? 32 : hl_filter_count (&model->filter);

  if (model->loading.stored != 0 || model->ceiling > 0
      || model->gate.place == HL_GATE_BEFORE_FILTER)
    reads *= 4;
  return (PREDICTION_WORK + reads) * (model->saving.stored != 0 ? 3 : 1);
}

void
hl_probes_charge (HlProbes *self, const HlModel *model, gsize n_pixels)
{
  self->work += get_work (model) * (gint64) n_pixels;
}

gboolean
hl_probes_are_spent (const HlProbes *self)
{
  return self->work > MAX_WORK || g_cancellable_is_cancelled (self->cancellable);
}

gboolean
hl_probes_are_all_black (const HlProbes *self)
{
  for (int y = 0; y < self->image->height; y++)
    if (self->rows[y] != BLANK)
      return FALSE;
  return TRUE;
}

static inline gboolean
lies_between (HlLevels seen, HlLevels low, HlLevels high, float below, float above)
{
  for (int c = 0; c < 3; c++)
    if (seen[c] < MIN (low[c], 255) - below || seen[c] > MAX (high[c], 0) + above)
      return FALSE;
  return TRUE;
}

/* Whether the edge of what @model makes holds pixels that it cannot know. */
static gboolean
has_stray_edge (const HlProbes *self, const HlModel *model, HlPosition at, float outside)
{
  const guint displacing =
      HL_CAUSE_SHIFTED | HL_CAUSE_LINEAR_SAMPLER | HL_CAUSE_SHEARED | HL_CAUSE_ONE_PASS;
  HlRect around = hl_rect_grow ((HlRect){ at.x, at.y, 1, 1 },
                                MAX (model->filter.window.width, model->filter.window.height) / 2);

  /* The picture may have moved, and lost an edge, before it was filtered. */
  return (model->causes & displacing && outside > 0)
         || (model->causes & HL_CAUSE_SHIFTED
             && !hl_rect_contains (hl_rect_of_size (model->size), around));
}

static gboolean
is_left_alone (const HlProbes *self, const HlModel *model, HlPosition at, HlLevels seen)
{
  const HlImage *before = model->addend != NULL ? model->addend : model->input;
  int width = self->image->width;
  int height = self->image->height;

  if (hl_size_equal (hl_image_get_size (before), model->size)
      && hl_levels_distance (seen, hl_levels_at (before, at.x, at.y)) < 1)
    return TRUE;
  return get_blankness (self, at) == BLANK
         && ((self->columns[0] == BLANK && self->columns[width - 1] == BLANK)
             || (self->rows[0] == BLANK && self->rows[height - 1] == BLANK));
}

static gboolean
is_wrong (const HlProbes *self, HlPosition at)
{
  return self->expected == NULL
         || hl_levels_distance (hl_probes_get_levels (self, at),
                                hl_levels_at (self->expected, at.x, at.y))
                > (float) self->tolerance + 0.5F;
}

static Finding
examine (const HlProbes *self, const HlModel *model, HlPosition at)
{
  HlLevels seen = hl_probes_get_levels (self, at);
  gboolean faultless = model->causes == 0;
  float above = (float) self->tolerance + 0.501F;
  float below = above;
  HlPrediction made;
  HlLevels low, high;
  Blankness blankness;

  if (faultless && !model->truncates && !model->gate.is_guessed && !is_wrong (self, at))
    return MATCHES;

  made = hl_model_predict (model, at, seen);
  if (model->move.angle != 0 && made.outside > 0)
    return faultless ? OTHER_BORDER : UNPREDICTABLE;
  /* A turn is modelled too loosely to excuse a pixel that is not as expected. */
  if (model->move.angle != 0 && faultless && self->expected != NULL)
    return get_blankness (self, at) == BLANK ? UNWRITTEN : REFUTES;

  if (model->truncates)
    above = 0.01F;
  if (model->truncates || (!faultless && hl_model_has_two_passes (model)))
    below = MAX (below, 2.01F);
  /* A byte times 255 wraps around to one level above its negative, which is another picture. */
  if (model->gain >= 255 && model->overflow == HL_OVERFLOW_WRAPS && !hl_mix_is_grey (&model->mix))
    below = 0.5F;
  low = made.colour - made.doubt;
  high = made.colour + made.doubt;
  if (lies_between (seen, low, high, below, above))
    return MATCHES;

  blankness = get_blankness (self, at);
  if (has_stray_edge (self, model, at, made.outside))
    return UNPREDICTABLE;
  if (made.outside > 0 && model->filters)
    {
      HlLevels inner = low - made.outer;

      if (is_left_alone (self, model, at, seen)
          || (blankness != BLANK
              && lies_between (seen, inner, high - made.outer + 255 * made.outside, below, above)))
        return OTHER_BORDER;
      if (blankness == WRITTEN && lies_between (seen, (HlLevels){ 0 }, made.peak, below, above))
        return ODD_BORDER;
    }
  if (blankness == BLANK)
    return UNWRITTEN;
  if (blankness == NEAR_BLANK && model->filters
      && lies_between (seen, (HlLevels){ 0 }, high, below, above))
    return DIMMED;
  return REFUTES;
}

gboolean
hl_probes_allow (HlProbes *self, const HlModel *model, const GArray *positions)
{
  guint count = MIN (positions->len, N_QUICK_PROBES + self->n_refuters);
  guint i = 0;

  while (i < count && examine (self, model, g_array_index (positions, HlPosition, i)) != REFUTES)
    i++;
  hl_probes_charge (self, model, i + 1);
  return i == count;
}

static gboolean
is_misfit (Finding finding, HlExcuses excuses)
{
  if (finding == OTHER_BORDER || finding == ODD_BORDER)
    return excuses < HL_EXCUSES_BORDER;
  if (finding == UNWRITTEN || finding == DIMMED)
    return excuses < HL_EXCUSES_BORDER_AND_STRIPS;
  return finding == REFUTES;
}

gboolean
hl_probes_find_misfit (HlProbes *self, const HlModel *model, HlExcuses excuses, HlPosition *at)
{
  for (guint i = 0; i < MIN (self->tests->len, N_QUICK_PROBES + self->n_refuters); i++)
    {
      *at = g_array_index (self->tests, HlPosition, i);
      hl_probes_charge (self, model, 1);
      if (is_misfit (examine (self, model, *at), excuses))
        return TRUE;
    }
  return FALSE;
}

void
hl_probes_add_test (HlProbes *self, HlPosition at)
{
  g_array_prepend_val (self->tests, at);
  self->n_refuters++;
}

static gboolean
add_to_tally (HlProbes *self, const HlModel *model, HlPosition at, Tally *tally)
{
  Finding finding = examine (self, model, at);
  HlRect window = model->filter.window;

  hl_probes_charge (self, model, 1);
  tally->counts[finding]++;
  if (model->causes != 0 && (finding == MATCHES || finding == UNPREDICTABLE) && is_wrong (self, at))
    tally->merit += finding == MATCHES ? 1 : -1;
  if (finding == ODD_BORDER)
    {
      tally->left += at.x < window.width / 2;
      tally->right += at.x >= self->image->width - window.width / 2;
      tally->top += at.y < window.height / 2;
      tally->bottom += at.y >= self->image->height - window.height / 2;
    }
  if (tally->counts[finding] == 1
      && (model->gate.is_guessed ? is_misfit (finding, HL_EXCUSES_NONE)
                                 : finding == REFUTES || finding == UNWRITTEN))
    hl_probes_add_test (self, at);
  return finding != REFUTES;
}

static gboolean
conclude (const Tally *tally, HlModel *model)
{
  const gsize *counts = tally->counts;
  gsize border = counts[OTHER_BORDER] + counts[ODD_BORDER];

  if (counts[ODD_BORDER] > 0 && MIN (tally->left, tally->right) < LEAST_ODD_PIXELS
      && MIN (tally->top, tally->bottom) < LEAST_ODD_PIXELS)
    return FALSE;
  if (tally->merit < 0)
    return FALSE;
  if (counts[DIMMED] > 0 && counts[UNWRITTEN] + counts[OTHER_BORDER] == 0)
    return FALSE;
  /* A picture of which most is excused bears nothing out. */
  if ((model->causes != 0 || counts[ODD_BORDER] > 0)
      && 2 * counts[MATCHES] < counts[UNPREDICTABLE] + border)
    return FALSE;

  if (counts[UNWRITTEN] + counts[DIMMED] > 0)
    model->causes |= HL_CAUSE_UNWRITTEN;
  /* Another filter may be several in a row, each of which rightly repeats its own edge. */
  else if (border > 0 && !(model->causes & HL_CAUSE_WRONG_FILTER))
    model->causes |= HL_CAUSE_BORDER;
  return TRUE;
}

gboolean
hl_probes_confirm (HlProbes *self, HlModel *model)
{
  gsize width = (gsize) self->image->width;
  gsize area = hl_size_area (hl_image_get_size (self->image));
  gboolean acquits = model->causes == 0 && self->expected != NULL;
  gsize affordable = (gsize) ((acquits ? ACQUITTAL_WORK : CONFIRMATION_WORK) / get_work (model));
  gsize step = 1 + area / affordable;
  Tally tally = { 0 };

  /* Each row then starts in another column. */
  while (step > 1 && (step % 2 == 0 || width % step == 0))
    step++;

  if (step > 1 && self->differing != NULL)
    for (gsize i = 0; i < self->differing->len; i += 1 + 2 * self->differing->len / affordable)
      if (!add_to_tally (self, model, g_array_index (self->differing, HlPosition, i), &tally))
        return FALSE;
  for (gsize y = 0, x = 0; y < area / width; y++, x -= width)
    {
      if (g_cancellable_is_cancelled (self->cancellable))
        return FALSE;
      for (; x < width; x += step)
        if (!add_to_tally (self, model, (HlPosition){ (int) x, (int) y }, &tally))
          return FALSE;
    }
  return conclude (&tally, model);
}
