/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-shading-loops.h"

typedef struct
{
  const HlShader *shader;
  const HlShadedPixel *model;
  const HlImage *input;
  HlImage *output;
} Loop;

void
hl_shading_read_texels (gconstpointer image, int y, HlColour *row)
{
  hl_image_read_floats (image, 0, y, ((const HlImage *) image)->width, (float *) row);
}

void
hl_shading_write_texels (gpointer image, int y, const HlColour *row)
{
  hl_image_write_floats (image, 0, y, ((const HlImage *) image)->width, (const float *) row);
}

/* A glow's fourth channel, coverage, was blurred along with its light. Dividing by it keeps the
 * picture's edges from going dark. */
static void
shade_row (gpointer data, int y, const HlColour *glow)
{
  const Loop *self = data;
  const HlShaderFrame *frame = self->model->frame;
  g_autofree HlColour *row = g_new (HlColour, self->input->width);
  HlShadedPixel pixel = *self->model;

  hl_shading_read_texels (self->input, y, row);
  for (int x = 0; x < self->input->width; x++)
    {
      hl_shaded_pixel_read (&pixel, row[x].c, x, y);
      for (int i = 0; i < 3 && glow != NULL; i++)
        pixel.glow[i] = glow[x].c[i] / glow[x].c[3];
      self->shader->shade (&pixel, pixel.call->values);
      for (int i = 0; i < 3; i++)
        row[x].c[i] = frame->dither[4 * (y % 4) + x % 4] / 255
                      + (pixel.call->is_encoded != 0
                             ? pixel.c[i]
                             : hl_tone_curve_encode (&frame->space.curve, pixel.c[i]));
      row[x].c[3] = pixel.alpha;
    }
  hl_shading_write_texels (self->output, y, row);
}

void
hl_shading_loop (const HlShader *shader,
                 const HlShadedPixel *model,
                 const HlImage *input,
                 const HlImage *glow,
                 const HlGridTaps *taps,
                 HlImage *output)
{
  Loop loop = { shader, model, input, output };

  if (glow != NULL)
    hl_taps_resample (&taps->across, &taps->down,
                      (HlRows){ hl_shading_read_texels, glow, shade_row, &loop });
  else
    for (int y = 0; y < input->height; y++)
      shade_row (&loop, y, NULL);
}

/* Most of a photo is not bright, and that is known before a pixel is decoded. */
static void
read_bright (gconstpointer data, int y, HlColour *row)
{
  const Loop *self = data;
  const float *ramp = self->model->call->ramp;
  HlShadedPixel pixel = *self->model;

  hl_shading_read_texels (self->input, y, row);
  for (int x = 0; x < self->input->width; x++)
    {
      HlColour bright = { { 0, 0, 0, 1 } };

      if (ramp[0] + ramp[1] * hl_get_peak (row[x].c) > 0)
        {
          hl_shaded_pixel_read (&pixel, row[x].c, x, y);
          hl_shaded_pixel_find_bright (&pixel, bright.c);
        }
      row[x] = bright;
    }
}

void
hl_shading_gather_loop (const HlShadedPixel *model,
                        const HlImage *input,
                        const HlGridTaps *taps,
                        HlImage *texels)
{
  hl_taps_resample (
      &taps->across, &taps->down,
      (HlRows){ read_bright, &(Loop){ NULL, model, input }, hl_shading_write_texels, texels });
}
