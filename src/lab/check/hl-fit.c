/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-fit.h"

#include "core/hl-stats.h"

#include <math.h>

#define N_GAIN_PROBES 40

/* A fitted weight, or their sum, that is off by less than this is noise. */
#define LEAST_TYPO 0.003

/* Holds a weight at its right value where the image is too smooth to tell, in levels squared. */
#define RIDGE 100.0

/* The normal equations of a least-squares fit; the last column is their right-hand side. */
typedef struct
{
  int size;
  double rows[HL_MAX_TAPS][HL_MAX_TAPS + 1];
} Equations;

/* What the blur came to in each channel of a pixel, by the student and by @attempt without a gain.
 * FALSE if the pixel is of no use. */
static gboolean
observe (const HlEvidence *evidence,
         const HlAttempt *attempt,
         HlPoint point,
         HlLevels *seen,
         HlLevels *base,
         HlLevels *mix)
{
  HlPrediction prediction = hl_attempt_mix (attempt, point.x, point.y);

  *seen = hl_levels_at (evidence->image, point.x, point.y);
  *base = hl_attempt_get_base (attempt, point.x, point.y);
  *mix = prediction.colour;
  return prediction.outside == 0 && !hl_evidence_is_doubtful (evidence, point);
}

/* The sum behind the level @seen, which may have wrapped around on the way to the file. */
static float
unwrap (float seen, float expected)
{
  return expected - seen > 128 ? seen + 256 * roundf ((expected - seen) / 256) : seen;
}

double
hl_fit_gain (const HlEvidence *evidence, HlAttempt *attempt)
{
  struct
  {
    float seen, base, mix;
  } samples[3 * N_GAIN_PROBES];
  double ratios[G_N_ELEMENTS (samples)];
  double product = 0;
  double square = 0;
  double error = 0;
  gsize count = 0;

  for (guint i = 0; i < evidence->probes->len / 8 && count + 3 <= G_N_ELEMENTS (samples); i++)
    {
      HlLevels seen, base, mix;

      if (observe (evidence, attempt, g_array_index (evidence->probes, HlPoint, i), &seen, &base,
                   &mix))
        for (int c = 0; c < 3; c++)
          if (seen[c] < 255 && mix[c] >= 8)
            {
              samples[count].seen = seen[c];
              samples[count].base = base[c];
              samples[count].mix = mix[c];
              ratios[count++] = (seen[c] - base[c]) / mix[c];
            }
    }
  if (count == 0)
    return INFINITY;

  /* The median is not misled by sums that overflowed; least squares then refine it. */
  attempt->gain = (float) hl_stats_of (ratios, count).median;
  for (gsize i = 0; i < count; i++)
    {
      float expected = samples[i].base + attempt->gain * samples[i].mix;
      float sum = unwrap (samples[i].seen, expected);

      error += fabsf (sum - expected);
      if (fabsf (sum - expected) <= 2)
        {
          product += (sum - samples[i].base) * samples[i].mix;
          square += samples[i].mix * samples[i].mix;
        }
    }
  if (square > 0)
    attempt->gain = (float) (product / square);
  return attempt->gain > 0 ? error / (double) count : INFINITY;
}

static void
add_sample (Equations *self, const HlLevels *neighbours, int channel, double residual)
{
  double values[HL_MAX_TAPS + 1];

  for (int i = 0; i < self->size; i++)
    values[i] = neighbours[i][channel];
  values[self->size] = residual;
  for (int i = 0; i < self->size; i++)
    for (int j = i; j <= self->size; j++)
      self->rows[i][j] += values[i] * values[j];
}

/* The equations are symmetric and positive definite, so their upper half will do, without
 * pivoting. */
static void
solve (Equations *self, double *solution)
{
  int n = self->size;

  for (int i = 0; i < n; i++)
    self->rows[i][i] += RIDGE;
  for (int i = 0; i < n; i++)
    for (int k = i + 1; k < n; k++)
      for (int j = k; j <= n; j++)
        self->rows[k][j] -= self->rows[i][k] / self->rows[i][i] * self->rows[i][j];
  for (int i = n - 1; i >= 0; i--)
    {
      solution[i] = self->rows[i][n];
      for (int j = i + 1; j < n; j++)
        solution[i] -= self->rows[i][j] * solution[j];
      solution[i] /= self->rows[i][i];
    }
}

/* Whether the first of two passes that are too bright could have been. */
static gboolean
may_have_clamped (const HlAttempt *attempt, const HlLevels *neighbours, int channel)
{
  for (int k = 0; k < hl_stencil_count (&attempt->taps) && attempt->across * attempt->down == 1;
       k++)
    if (neighbours[k][channel] * sqrtf (attempt->gain) > 240)
      return TRUE;
  return FALSE;
}

gboolean
hl_fit_taps (const HlEvidence *evidence, HlAttempt *attempt)
{
  g_autofree Equations *equations = g_new0 (Equations, 1);
  HlStencil *taps = &attempt->taps;
  HlAttempt reader = *attempt;
  double changes[HL_MAX_TAPS];
  int typos = 0;

  equations->size = hl_stencil_count (taps);
  reader.taps = hl_stencil_of_passes (0, 0);
  for (guint i = 0; i < evidence->probes->len; i++)
    {
      HlPoint point = g_array_index (evidence->probes, HlPoint, i);
      HlLevels neighbours[HL_MAX_TAPS];
      HlLevels seen, base, mix;

      if (!observe (evidence, attempt, point, &seen, &base, &mix))
        continue;
      for (int k = 0; k < equations->size; k++)
        {
          reader.taps.left = taps->left + k % taps->width;
          reader.taps.top = taps->top + k / taps->width;
          neighbours[k] = hl_attempt_mix (&reader, point.x, point.y).colour;
        }
      for (int c = 0; c < 3; c++)
        if (seen[c] < 255 && !may_have_clamped (attempt, neighbours, c))
          add_sample (equations, neighbours, c,
                      unwrap (seen[c], base[c] + attempt->gain * mix[c]) - base[c] - mix[c]);
    }

  solve (equations, changes);
  for (int k = 0; k < equations->size; k++)
    {
      taps->weights[k] += (float) changes[k];
      typos += fabs (changes[k]) > LEAST_TYPO;
    }
  attempt->gain = 1;
  return 2 * typos < equations->size && fabs (hl_stencil_sum (taps) - 1) > LEAST_TYPO;
}

/* Lowers @kept to the luminance of a pixel that the student kept, or raises @dropped to that of
 * one below @kept which they did not. */
static void
narrow (const HlEvidence *evidence,
        const HlAttempt *attempt,
        HlPoint point,
        double *kept,
        double *dropped)
{
  HlLevels seen = hl_levels_at (evidence->image, point.x, point.y);
  HlPrediction prediction = hl_attempt_mix (attempt, point.x, point.y);

  for (int c = 0; c < 3 && prediction.outside == 0; c++)
    {
      double luminance = prediction.luminance[c];

      if (hl_levels_round (seen, c) > evidence->tolerance)
        *kept = MIN (*kept, luminance);
      else if (dropped != NULL && luminance < *kept
               && hl_levels_round (prediction.colour, c) > evidence->tolerance + 1
               && hl_levels_peak (seen) == 0)
        *dropped = MAX (*dropped, luminance);
    }
}

static double
find_roundest (double low, double high)
{
  static const double steps[] = { 127.5, 10, 1, 0.5, 0.1, 0.01 };

  if (low <= HL_DEFAULT_THRESHOLD && HL_DEFAULT_THRESHOLD <= high)
    return HL_DEFAULT_THRESHOLD;
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      double value = round ((low + high) / 2 / steps[i]) * steps[i];

      if (low <= value && value <= high)
        return fabs (value);
    }
  return high;
}

void
hl_fit_threshold (const HlEvidence *evidence, HlAttempt *attempt, gboolean thorough)
{
  const HlImage *image = evidence->image;
  double kept = 255;
  double dropped = 0;

  if (!thorough)
    {
      for (guint i = 0; i < evidence->n_quick_probes; i++)
        narrow (evidence, attempt, g_array_index (evidence->probes, HlPoint, i), &kept, NULL);
      attempt->threshold = kept;
      return;
    }

  for (int pass = 0; pass < 2; pass++)
    for (int y = 0; y < image->height; y++)
      for (int x = 0; x < image->width; x++)
        narrow (evidence, attempt, (HlPoint){ x, y }, &kept, pass == 0 ? NULL : &dropped);
  attempt->threshold = find_roundest (dropped - HL_THRESHOLD_SLACK, kept + HL_THRESHOLD_SLACK);
}

double
hl_fit_nearest_threshold (const HlImage *image, const HlAttempt *attempt)
{
  /* By how many pixels the agreement grows as the threshold reaches each half level. */
  gint64 gains[2 * 255 + 1] = { 0 };
  gint64 agreement = 0;
  gint64 best = G_MININT64;
  double threshold = 0;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        HlPrediction prediction = hl_attempt_mix (attempt, x, y);
        int half_levels = (int) ceilf (2 * prediction.luminance[0] - 0.001F);
        gboolean kept =
            hl_levels_peak (hl_levels_at (image, x, y)) > hl_levels_peak (prediction.colour) / 2;

        gains[CLAMP (half_levels, 0, 2 * 255)] += kept ? -1 : 1;
      }
  for (guint i = 0; i < G_N_ELEMENTS (gains); i++)
    {
      agreement += gains[i];
      if (agreement > best || (agreement == best && i == 2 * HL_DEFAULT_THRESHOLD))
        {
          best = agreement;
          threshold = i / 2.0;
        }
    }
  return threshold;
}
