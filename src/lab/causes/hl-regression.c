/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-regression.h"

#include "core/hl-stats.h"

#include <math.h>
#include <string.h>

#define MAX_ROUNDS 5

/* So many samples are summed in registers, before the equations in memory are touched. */
#define BLOCK 16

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

/* The normal equations are symmetric and positive definite, so their upper half will do, without
 * pivoting. The last column is their right-hand side. */
static double *
new_equations (const HlRegression *self)
{
  return g_new0 (double, (gsize) self->n_coefficients *(self->n_coefficients + 1));
}

/* Nearly all of the time goes here. Pairs are what every x86-64 and ARM core can do at once. */
static void
add_block (double *restrict rows, const double (*restrict values)[BLOCK], gsize n, double sign)
{
  for (gsize i = 0; i < n; i++)
    for (gsize j = i; j <= n; j++)
      {
        double even = 0, odd = 0;

#pragma GCC unroll 8
        for (gsize k = 0; k < BLOCK; k += 2)
          {
            even += values[i][k] * values[j][k];
            odd += values[i][k + 1] * values[j][k + 1];
          }
        rows[i * (n + 1) + j] += sign * (even + odd);
      }
}

/* Adds the samples to the equations or, with a @sign of -1, takes them out. */
static void
add_samples (const HlRegression *self, double sign, double *rows)
{
  gsize n = self->n_coefficients;
  g_autofree double (*values)[BLOCK] = g_malloc_n (n + 1, sizeof *values);

  for (guint s = 0; s < self->samples->len; s += BLOCK)
    {
      for (guint k = 0; k < BLOCK; k++)
        for (gsize i = 0; i <= n; i++)
          values[i][k] = s + k < self->samples->len ? get_sample (self, s + k)[i] : 0;
      add_block (rows, (const double (*)[BLOCK]) values, n, sign);
    }
}

static void
solve (const HlRegression *self, const double *equations, double stiffness, double *coefficients)
{
  gsize n = self->n_coefficients;
  gsize stride = n + 1;
  g_autofree double *rows = g_memdup2 (equations, n * stride * sizeof *rows);

  for (gsize i = 0; i < n; i++)
    {
      rows[i * stride + i] += stiffness;
      rows[i * stride + n] += stiffness * coefficients[i];
    }

  for (gsize i = 0; i < n; i++)
    for (gsize k = i + 1; k < n; k++)
      {
        double factor = rows[i * stride + k] / rows[i * stride + i];

        for (gsize j = k; j <= n; j++)
          rows[k * stride + j] -= factor * rows[i * stride + j];
      }
  for (gsize i = n; i-- > 0;)
    {
      coefficients[i] = rows[i * stride + n];
      for (gsize j = i + 1; j < n; j++)
        coefficients[i] -= rows[i * stride + j] * coefficients[j];
      coefficients[i] /= rows[i * stride + i];
    }
}

void
hl_regression_solve (const HlRegression *self, double stiffness, double *coefficients)
{
  g_autofree double *equations = new_equations (self);

  add_samples (self, 1, equations);
  solve (self, equations, stiffness, coefficients);
}

/* Returns whether another round is worth it: some were dropped, and the @median error has fallen.
 */
static gboolean
drop_outliers (HlRegression *self, double *equations, const double *coefficients, double *median)
{
  guint count = self->samples->len;
  g_autofree double *errors = g_new (double, count);
  g_autoptr (HlRegression) dropped = hl_regression_new (self->n_coefficients);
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
      {
        g_array_append_vals (dropped->samples, get_sample (self, s), 1);
        g_array_remove_index_fast (self->samples, s);
      }
  add_samples (dropped, -1, equations);
  return dropped->samples->len > 0 && *median < 0.9 * before;
}

double
hl_regression_solve_robustly (HlRegression *self, double stiffness, double *coefficients)
{
  g_autofree double *guess = g_memdup2 (coefficients, self->n_coefficients * sizeof (double));
  g_autofree double *equations = new_equations (self);
  double median = INFINITY;

  add_samples (self, 1, equations);
  solve (self, equations, stiffness, coefficients);
  for (int round = 1; round < MAX_ROUNDS && drop_outliers (self, equations, coefficients, &median);
       round++)
    {
      memcpy (coefficients, guess, self->n_coefficients * sizeof (double));
      solve (self, equations, stiffness, coefficients);
    }
  return median;
}
