/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-regression.h"

#include "core/hl-stats.h"

#include <math.h>
#include <string.h>

#define MAX_ROUNDS 5

/* An outlier is off by more than rounding explains, and by this many times the median. */
#define ROUNDING_LEVELS 1.5
#define OUTLIER_FACTOR 3

struct _HlRegression
{
  guint n_coefficients;
  GArray *samples; /* each is its values and then its target, as floats */
};

HlRegression *
hl_regression_new (guint n_coefficients)
{
  HlRegression *self = g_new (HlRegression, 1);

  self->n_coefficients = n_coefficients;
  self->samples = g_array_new (FALSE, FALSE, (n_coefficients + 1) * sizeof (float));
  return self;
}

void
hl_regression_free (HlRegression *self)
{
  g_array_unref (self->samples);
  g_free (self);
}

static float *
get_sample (const HlRegression *self, gsize index)
{
  return &g_array_index (self->samples, float, index *(self->n_coefficients + 1));
}

void
hl_regression_add (HlRegression *self, const float *values, float target)
{
  float *sample;

  g_array_set_size (self->samples, self->samples->len + 1);
  sample = get_sample (self, self->samples->len - 1);
  memcpy (sample, values, self->n_coefficients * sizeof (float));
  sample[self->n_coefficients] = target;
}

guint
hl_regression_count (const HlRegression *self)
{
  return self->samples->len;
}

/* Nearly all of the time goes here. Pairs are what every x86-64 and ARM core can do at once. */
static inline void
add_multiple (double *restrict sum, const double *restrict term, double factor, gsize count)
{
  for (gsize i = 0; i + 1 < count; i += 2)
    {
      sum[i] += factor * term[i];
      sum[i + 1] += factor * term[i + 1];
    }
  if (count % 2 == 1)
    sum[count - 1] += factor * term[count - 1];
}

void
hl_regression_solve (const HlRegression *self, double stiffness, double *coefficients)
{
  gsize n = self->n_coefficients;
  gsize stride = n + 1;
  g_autofree double *values = g_new (double, stride);
  g_autofree double *rows = g_new0 (double, n *stride);

  /* The normal equations are symmetric and positive definite, so their upper half will do, without
   * pivoting. The last column is their right-hand side. */
  for (guint s = 0; s < self->samples->len; s++)
    {
      const float *sample = get_sample (self, s);

      for (gsize i = 0; i <= n; i++)
        values[i] = sample[i];
      for (gsize i = 0; i < n; i++)
        add_multiple (rows + i * stride + i, values + i, values[i], stride - i);
    }
  for (gsize i = 0; i < n; i++)
    {
      rows[i * stride + i] += stiffness;
      rows[i * stride + n] += stiffness * coefficients[i];
    }

  for (gsize i = 0; i < n; i++)
    for (gsize k = i + 1; k < n; k++)
      add_multiple (rows + k * stride + k, rows + i * stride + k,
                    -rows[i * stride + k] / rows[i * stride + i], stride - k);
  for (gsize i = n; i-- > 0;)
    {
      coefficients[i] = rows[i * stride + n];
      for (gsize j = i + 1; j < n; j++)
        coefficients[i] -= rows[i * stride + j] * coefficients[j];
      coefficients[i] /= rows[i * stride + i];
    }
}

/* Returns whether another round is worth it: some were dropped, and the @median error has fallen.
 */
static gboolean
drop_outliers (HlRegression *self, const double *coefficients, double *median)
{
  guint count = self->samples->len;
  g_autofree double *errors = g_new (double, count);
  double before = *median;
  double limit;

  for (guint s = 0; s < count; s++)
    {
      const float *sample = get_sample (self, s);
      double error = sample[self->n_coefficients];

      for (guint i = 0; i < self->n_coefficients; i++)
        error -= coefficients[i] * sample[i];
      errors[s] = fabs (error);
    }
  *median = hl_stats_of (errors, count).median;
  limit = MAX (ROUNDING_LEVELS, OUTLIER_FACTOR * *median);
  for (guint s = count; s-- > 0;)
    if (errors[s] > limit)
      g_array_remove_index_fast (self->samples, s);
  return self->samples->len < count && *median < 0.9 * before;
}

void
hl_regression_solve_robustly (HlRegression *self, double stiffness, double *coefficients)
{
  g_autofree double *guess = g_memdup2 (coefficients, self->n_coefficients * sizeof (double));
  double median = INFINITY;

  hl_regression_solve (self, stiffness, coefficients);
  for (int round = 1; round < MAX_ROUNDS && drop_outliers (self, coefficients, &median); round++)
    {
      memcpy (coefficients, guess, self->n_coefficients * sizeof (double));
      hl_regression_solve (self, stiffness, coefficients);
    }
}
