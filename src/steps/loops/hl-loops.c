/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/loops/hl-loops.h"

#include <math.h>

/* One pixel after another. */
void
hl_loop_grey (const guint8 *input,
              guint8 *output,
              HlSize size,
              HlGreyWeights w)
{
  for (int y = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++)
      {
        int at = y * size.width + x;
        const guint8 *c = &input[4 * at];
        guint8 *to = &output[4 * at];
        int sum = w.red * c[0] + w.green * c[1]
                  + w.blue * c[2] + w.offset;

        to[0] = to[1] = to[2] = sum / 1000;
        to[3] = c[3];
      }
}

/* Red, green, blue and alpha are a pixel's bytes. */
void
hl_loop_channel (const guint8 *input,
                 HlPixel *output,
                 HlSize size,
                 int show)
{
  for (int y = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++)
      {
        int at = y * size.width + x;
        guint8 v = input[4 * at + show];

        output[at] = (HlPixel){ v, v, v, 255 };
      }
}

/* Each pixel of a row is repeated. */
void
hl_loop_enlarge (const HlPixel *input,
                 HlPixel *output,
                 HlSize size,
                 int factor)
{
  int w = size.width;

  for (int y = 0; y < size.height * factor; y++)
    {
      const HlPixel *row = &input[y / factor * w];

      for (int x = 0; x < w; x++)
        for (int i = 0; i < factor; i++)
          *output++ = row[x];
    }
}

/* One pixel after another. */
void
hl_loop_flip (const HlPixel *input,
              HlPixel *output,
              HlSize size,
              gboolean horizontal,
              gboolean vertical)
{
  int w = size.width, h = size.height;

  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      {
        int from_x = horizontal ? w - 1 - x : x;
        int from_y = vertical ? h - 1 - y : y;

        output[y * w + x] =
            input[from_y * w + from_x];
      }
}

/* One row's bright pixels. */
void
hl_loop_bright (const HlPixel *input,
                HlColour *light,
                int width,
                int threshold)
{
  for (int x = 0; x < width; x++)
    {
      HlPixel c = input[x];
      int luminance =
          299 * c.r + 587 * c.g + 114 * c.b;

      if (luminance > 1000 * threshold)
        light[x] = hl_premultiply ((guint8 *) &c);
      else
        light[x] = (HlColour){ { 0 } };
    }
}

/* One row of the pass across. */
void
hl_loop_across (const HlColour *input,
                HlColour *output,
                int width,
                const float *weights,
                int radius)
{
  for (int x = 0; x < width; x++)
    {
      HlColour sum = { { 0 } };

      for (int k = -radius; k <= radius; k++)
        {
          int from = CLAMP (x + k, 0, width - 1);

          hl_colour_add (&sum, input[from],
                         weights[radius + k]);
        }
      output[x] = sum;
    }
}

/* One row of the pass down. Whole rows are added,
 * since memory is fastest when read in order. */
void
hl_loop_down (const HlColour *const *rows,
              HlColour *sum,
              int width,
              const float *weights,
              int radius)
{
  for (int x = 0; x < width; x++)
    sum[x] = (HlColour){ { 0 } };

  for (int k = 0; k <= 2 * radius; k++)
    for (int x = 0; x < width; x++)
      hl_colour_add (&sum[x], rows[k][x], weights[k]);
}

/* Adds one row of light. Rounding clamps to 255. */
void
hl_loop_add (const HlPixel *input,
             const HlColour *glow,
             HlPixel *output,
             int width,
             float intensity)
{
  for (int x = 0; x < width; x++)
    {
      const float *g = glow[x].c;
      HlPixel c = input[x];

      c.r = hl_round_level (c.r + intensity * g[0]);
      c.g = hl_round_level (c.g + intensity * g[1]);
      c.b = hl_round_level (c.b + intensity * g[2]);
      output[x] = c;
    }
}

/* The pixel that holds a point; NULL outside. */
static HlPixel *
find_pixel (const HlImage *image, HlPoint p)
{
  if (hl_point_is_within (p, image))
    return (HlPixel *) hl_image_pixel (
        image, (int) p.x, (int) p.y);
  return NULL;
}

/* Colour × alpha; outside, all is transparent. */
static inline HlColour
read_colour (const HlImage *image, double x, double y)
{
  if (hl_point_is_within ((HlPoint){ x, y }, image))
    return hl_colour_read (image, (int) x, (int) y);
  return (HlColour){ { 0 } };
}

/* What a sampler's linear filter does. */
static HlColour
mix_four (const HlImage *input, HlPoint p)
{
  double x = floor (p.x - 0.5), y = floor (p.y - 0.5);
  float wx[2] = { x + 1.5 - p.x, p.x - 0.5 - x };
  float wy[2] = { y + 1.5 - p.y, p.y - 0.5 - y };
  HlColour sum = { { 0 } };

  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++)
      hl_colour_add (
          &sum, read_colour (input, x + i, y + j),
          wx[i] * wy[j]);
  return sum;
}

/* Gather: the loop runs over the output. */
void
hl_loop_mix (const HlImage *input,
             HlImage *output,
             HlTurn turn)
{
  for (int y = 0; y < output->height; y++)
    for (int x = 0; x < output->width; x++)
      {
        HlPoint from =
            hl_turn_point (&turn, x + 0.5, y + 0.5);
        HlColour mix = mix_four (input, from);

        hl_colour_write (output, x, y, mix);
      }
}

/* The weight of a pixel at a distance of up to 2. */
static double
catmull_rom (double distance)
{
  double d = fabs (distance);

  return d < 1 ? (1.5 * d - 2.5) * d * d + 1
               : ((2.5 - 0.5 * d) * d - 4) * d + 2;
}

static HlColour
mix_sixteen (const HlImage *input, HlPoint p)
{
  double x = floor (p.x - 1.5), y = floor (p.y - 1.5);
  HlColour sum = { { 0 } };

  for (int j = 0; j < 4; j++)
    for (int i = 0; i < 4; i++)
      hl_colour_add (
          &sum, read_colour (input, x + i, y + j),
          catmull_rom (x + i + 0.5 - p.x)
              * catmull_rom (y + j + 0.5 - p.y));
  return sum;
}

/* Gather, from the 4 × 4 pixels around a point. */
void
hl_loop_cubic (const HlImage *input,
               HlImage *output,
               HlTurn turn)
{
  for (int y = 0; y < output->height; y++)
    for (int x = 0; x < output->width; x++)
      {
        HlPoint from =
            hl_turn_point (&turn, x + 0.5, y + 0.5);
        HlColour mix = mix_sixteen (input, from);

        hl_colour_write (output, x, y, mix);
      }
}

/* Gather: the loop runs over the output. */
void
hl_loop_gather (const HlImage *input,
                HlImage *output,
                HlTurn turn)
{
  HlPixel *to = hl_pixels_of (output);

  for (int y = 0; y < output->height; y++)
    for (int x = 0; x < output->width; x++, to++)
      {
        HlPoint p =
            hl_turn_point (&turn, x + 0.5, y + 0.5);
        HlPixel *from = find_pixel (input, p);

        if (from != NULL)
          *to = *from;
      }
}

/* Scatter: the loop runs over the input. Of two
 * pixels that land together, the later one stays. */
void
hl_loop_scatter (const HlImage *input,
                 HlImage *output,
                 HlTurn turn)
{
  HlPixel *from = hl_pixels_of (input);

  for (int y = 0; y < input->height; y++)
    for (int x = 0; x < input->width; x++, from++)
      {
        HlPoint p =
            hl_turn_point (&turn, x + 0.5, y + 0.5);
        HlPixel *to = find_pixel (output, p);

        if (to != NULL)
          *to = *from;
      }
}

/* Tables give each pixel's column and row. */
void
hl_loop_pick (const HlImage *input,
              HlImage *output,
              const gint32 *columns,
              const gint32 *rows)
{
  const HlPixel *from = hl_pixels_of (input);
  HlPixel *to = hl_pixels_of (output);

  for (int y = 0; y < output->height; y++)
    for (int x = 0; x < output->width; x++)
      *to++ =
          from[rows[y] * input->width + columns[x]];
}
