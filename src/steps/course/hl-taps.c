/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-taps.h"

#include "steps/hl-job.h"

#include <math.h>

#define FIXED_ONE 32768
#define LOBES 3

static HlTaps
allocate (int inputs, int outputs, int width)
{
  HlTaps self = { inputs, outputs, MIN (width, inputs) };

  self.table = g_new0 (float, (gsize) outputs *(gsize) (self.width + 1));
  return self;
}

static float *
get_entry (const HlTaps *self, int output)
{
  return self->table + (gsize) output * (gsize) (self->width + 1);
}

/* Sets an output's first input to @first, clamped so that its taps stay inside, and returns it. */
static int
place (HlTaps *self, int output, double first)
{
  *get_entry (self, output) = (float) CLAMP (floor (first), 0, self->inputs - self->width);
  return (int) *get_entry (self, output);
}

HlTaps
hl_taps_area (int inputs, int outputs, double start, double step)
{
  gboolean aligned = step == floor (step) && start == floor (start);
  HlTaps self = allocate (inputs, outputs, (int) ceil (step) + !aligned);

  for (int i = 0; i < outputs; i++)
    {
      double left = start + i * step;
      int first = place (&self, i, left);

      for (int k = 0; k < self.width; k++)
        {
          double overlap = fmin (left + step, first + k + 1) - fmax (left, first + k);

          get_entry (&self, i)[1 + k] = (float) (fmax (overlap, 0) / step);
        }
    }
  return self;
}

HlTaps
hl_taps_linear (int inputs, int outputs, double start, double step)
{
  HlTaps self = allocate (inputs, outputs, 2);

  for (int i = 0; i < outputs; i++)
    {
      double position = CLAMP (start + (i + 0.5) * step - 0.5, 0, inputs - 1);
      int first = place (&self, i, position);

      for (int k = 0; k < self.width; k++)
        get_entry (&self, i)[1 + k] = (float) (1 - fabs (position - (first + k)));
    }
  return self;
}

static double
lanczos (double distance)
{
  const double angle = G_PI * distance;

  if (fabs (distance) >= LOBES)
    return 0;
  return distance == 0 ? 1 : LOBES * sin (angle) * sin (angle / LOBES) / (angle * angle);
}

HlTaps
hl_taps_lanczos (int inputs, int outputs, double start, double step)
{
  const double scale = MAX (step, 1);
  const int width = (int) ceil (2 * LOBES * scale);
  HlTaps self = allocate (inputs, outputs, width);
  g_autofree double *weights = g_new (double, self.width);

  for (int i = 0; i < outputs; i++)
    {
      const double centre = start + (i + 0.5) * step - 0.5;
      const int left = (int) floor (centre - LOBES * scale) + 1;
      const int first = place (&self, i, left);
      double total = 0;

      memset (weights, 0, (gsize) self.width * sizeof *weights);
      for (int x = left; x < left + width; x++)
        {
          const double weight = lanczos ((x - centre) / scale);

          weights[CLAMP (x, 0, inputs - 1) - first] += weight;
          total += weight;
        }
      for (int k = 0; k < self.width; k++)
        get_entry (&self, i)[1 + k] = (float) (weights[k] / total);
    }
  return self;
}

/* The weight of the finer line's texel @fine in the coarser one's texel @coarse. */
static float
binomial (int fine, int coarse)
{
  static const float weights[] = { 1, 5, 10, 10, 5, 1 };
  int k = fine - 2 * coarse + 2;

  return k >= 0 && k < 6 ? weights[k] / 32 : 0;
}

HlTaps
hl_taps_halve (int inputs)
{
  HlTaps self = allocate (inputs, inputs / 2, 6);

  for (int i = 0; i < self.outputs; i++)
    for (int k = 0, first = place (&self, i, 2 * i - 2); k < self.width; k++)
      get_entry (&self, i)[1 + k] = binomial (first + k, i);
  return self;
}

HlTaps
hl_taps_double (int inputs)
{
  HlTaps self = allocate (inputs, 2 * inputs, 3);

  for (int i = 0; i < self.outputs; i++)
    for (int k = 0, first = place (&self, i, i / 2.0 - 1); k < self.width; k++)
      get_entry (&self, i)[1 + k] = 2 * binomial (i, first + k);
  return self;
}

HlTaps
hl_taps_chain (HlTaps first, HlTaps second)
{
  HlTaps self;
  int width = 0;

  for (int i = 0; i < second.outputs; i++)
    {
      int middle = (int) *get_entry (&second, i);
      float span = *get_entry (&first, middle + second.width - 1) - *get_entry (&first, middle);

      width = MAX (width, (int) span + first.width);
    }

  self = allocate (first.inputs, second.outputs, width);
  for (int i = 0; i < self.outputs; i++)
    {
      const float *outer = get_entry (&second, i);
      int start = place (&self, i, *get_entry (&first, (int) outer[0]));

      for (int j = 0; j < second.width; j++)
        {
          const float *inner = get_entry (&first, (int) outer[0] + j);

          for (int k = 0; k < first.width; k++)
            get_entry (&self, i)[1 + (int) inner[0] + k - start] += outer[1 + j] * inner[1 + k];
        }
    }
  hl_taps_clear (&first);
  hl_taps_clear (&second);
  return self;
}

void
hl_taps_clear (HlTaps *self)
{
  g_clear_pointer (&self->table, g_free);
}

void
hl_taps_resample (const HlTaps *across, const HlTaps *down, HlRows rows)
{
  g_autofree HlColour *row = g_new (HlColour, across->inputs);
  g_autofree HlColour *mixed = g_new (HlColour, across->inputs);
  g_autofree HlColour *result = g_new (HlColour, across->outputs);

  for (int y = 0; y < down->outputs; y++)
    {
      const float *vertical = get_entry (down, y);

      memset (mixed, 0, (gsize) across->inputs * sizeof *mixed);
      for (int k = 0; k < down->width; k++)
        if (vertical[1 + k] != 0)
          {
            rows.read (rows.source, (int) vertical[0] + k, row);
            for (int x = 0; x < across->inputs; x++)
              hl_colour_add (&mixed[x], row[x], vertical[1 + k]);
          }

      for (int x = 0; x < across->outputs; x++)
        {
          const float *horizontal = get_entry (across, x);
          HlColour sum = { { 0 } };

          for (int k = 0; k < across->width; k++)
            hl_colour_add (&sum, mixed[(int) horizontal[0] + k], horizontal[1 + k]);
          result[x] = sum;
        }
      rows.write (rows.target, y, result);
    }
}

float *
hl_taps_list_reads (const HlTaps *self, gboolean in_pairs, int *count)
{
  const int step = in_pairs ? 2 : 1;
  float *reads, *read;

  *count = hl_count_parts (self->width, step);
  reads = read = g_new (float, 2 * (gsize) self->outputs * (gsize) *count);
  for (int k = 0; k < self->width; k += step)
    for (int i = 0; i < self->outputs; i++, read += 2)
      {
        const float *entry = get_entry (self, i);
        float next = in_pairs && k + 1 < self->width ? entry[2 + k] : 0;

        read[1] = entry[1 + k] + next;
        read[0] = entry[0] + (float) k + 0.5f + (next > 0 ? next / read[1] : 0);
      }
  return reads;
}

GBytes *
hl_taps_quantise (const HlTaps *self, int lanes)
{
  const gsize pairs = (gsize) hl_count_parts (self->width, 2);
  const gsize block_words = (gsize) lanes * (1 + 2 * pairs);
  const int outputs = hl_count_parts (self->outputs, HL_LANES) * HL_LANES;
  const gsize words = (gsize) (outputs / lanes) * block_words;
  guint32 *table = g_new0 (guint32, words);

  for (int i = 0; i < outputs; i++)
    {
      const float *entry = get_entry (self, MIN (i, self->outputs - 1));
      guint32 *block = table + (gsize) (i / lanes) * block_words;
      float sum = 0;
      int given = 0;

      block[i % lanes] = (guint32) entry[0];
      /* Each is the difference of two rounded running sums, so that together they are one. */
      for (int k = 0; k < self->width; k++)
        {
          int weight = (int) ((sum += entry[1 + k]) * FIXED_ONE + 0.5f) - given;

          block[lanes + 2 * (k / 2 * lanes + i % lanes) + k % 2] =
              (guint32) MIN (weight, FIXED_ONE - 1) * 0x10001;
          given += weight;
        }
    }

  return g_bytes_new_take (table, words * sizeof *table);
}

gsize
hl_taps_get_scratch_bytes (const HlTaps *across)
{
  return sizeof (HlColour) * HL_LANES * (gsize) hl_count_parts (across->inputs, HL_LANES);
}
