/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-filter.h"

#include "steps/course/hl-gaussian.h"

#include <math.h>

void
hl_filter_init (HlFilter *self)
{
  self->window = (HlRect){ 0, 0, 1, 1 };
  self->weights[0] = 1;
}

void
hl_filter_init_gaussian (HlFilter *self, double across, double down)
{
  HlGaussian row = hl_gaussian_new (across);
  HlGaussian column = hl_gaussian_new (down);
  int width = 2 * row.radius + 1;

  g_return_if_fail (MAX (row.radius, column.radius) <= HL_FILTER_MAX_RADIUS);

  self->window = (HlRect){ -row.radius, -column.radius, width, 2 * column.radius + 1 };
  for (int i = 0; i < hl_filter_count (self); i++)
    self->weights[i] = row.weights[i % width] * column.weights[i / width];
}

void
hl_filter_init_pass (HlFilter *self, const HlFilter *other, gboolean across)
{
  HlRect window = other->window;

  *self = (HlFilter){ across ? (HlRect){ window.x, 0, window.width, 1 }
                             : (HlRect){ 0, window.y, 1, window.height } };
  for (int i = 0; i < hl_filter_count (other); i++)
    self->weights[across ? i % window.width : i / window.width] += other->weights[i];
}

gboolean
hl_filter_convolve (HlFilter *self, const HlFilter *other)
{
  HlRect a = self->window;
  HlRect b = other->window;
  HlFilter result = { { a.x + b.x, a.y + b.y, a.width + b.width - 1, a.height + b.height - 1 } };

  if (MAX (result.window.width, result.window.height) > HL_FILTER_MAX_SIDE)
    return FALSE;
  for (int i = 0; i < hl_filter_count (self); i++)
    for (int j = 0; j < hl_filter_count (other); j++)
      {
        int x = i % a.width + j % b.width;
        int y = i / a.width + j / b.width;

        result.weights[y * result.window.width + x] += self->weights[i] * other->weights[j];
      }
  *self = result;
  return TRUE;
}

gboolean
hl_filter_add_linear_sampler (HlFilter *self)
{
  const HlFilter mean = { { -1, -1, 2, 2 }, { 0.25F, 0.25F, 0.25F, 0.25F } };

  return hl_filter_convolve (self, &mean);
}

float
hl_filter_get (const HlFilter *self, int dx, int dy)
{
  HlRect window = self->window;

  if (!hl_rect_contains (window, (HlRect){ dx, dy, 1, 1 }))
    return 0;
  return self->weights[(dy - window.y) * window.width + dx - window.x];
}

double
hl_filter_sum (const HlFilter *self)
{
  double sum = 0;

  for (int i = 0; i < hl_filter_count (self); i++)
    sum += self->weights[i];
  return sum;
}

double
hl_filter_get_centre (const HlFilter *self, gboolean across)
{
  HlRect window = self->window;
  double total = G_MINDOUBLE;
  double moment = 0;

  for (int i = 0; i < hl_filter_count (self); i++)
    {
      int offset = across ? window.x + i % window.width : window.y + i / window.width;

      total += fabsf (self->weights[i]);
      moment += fabsf (self->weights[i]) * (double) offset;
    }
  return moment / total;
}
