/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-stencil.h"

#include "steps/course/hl-gaussian.h"

static HlStencil
convolve (const HlStencil *a, const HlStencil *b)
{
  HlStencil result = { a->left + b->left, a->top + b->top, a->width + b->width - 1,
                       a->height + b->height - 1 };

  g_return_val_if_fail (hl_stencil_count (&result) <= HL_MAX_TAPS, *a);
  for (int i = 0; i < hl_stencil_count (a); i++)
    for (int j = 0; j < hl_stencil_count (b); j++)
      {
        int x = i % a->width + j % b->width;
        int y = i / a->width + j / b->width;

        result.weights[y * result.width + x] += a->weights[i] * b->weights[j];
      }
  return result;
}

HlStencil
hl_stencil_of_passes (int across, int down)
{
  HlGaussian gaussian = hl_gaussian_new (1);
  int length = 2 * gaussian.radius + 1;
  HlStencil row = { -gaussian.radius, 0, length, 1 };
  HlStencil column = { 0, -gaussian.radius, 1, length };
  HlStencil result = { 0, 0, 1, 1, { 1 } };

  for (int i = 0; i < length; i++)
    row.weights[i] = column.weights[i] = gaussian.weights[i];
  for (int i = 0; i < across + down; i++)
    result = convolve (&result, i < across ? &row : &column);
  return result;
}

HlStencil
hl_stencil_add_linear_sampler (const HlStencil *self, int dx, int dy)
{
  HlStencil mean = { MIN (dx, 0), MIN (dy, 0), 2, 2, { 0.25F, 0.25F, 0.25F, 0.25F } };

  return convolve (self, &mean);
}

double
hl_stencil_sum (const HlStencil *self)
{
  double sum = 0;

  for (int i = 0; i < hl_stencil_count (self); i++)
    sum += self->weights[i];
  return sum;
}
