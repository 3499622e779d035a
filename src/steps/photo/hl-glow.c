/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The glow's geometry, and its sequential C. */

#include "steps/photo/hl-glow.h"

#include "core/hl-srgb.h"

#include <math.h>

typedef struct
{
  HlSize size;
  HlColour *texels;
  float kept; /* the weight of what an octave holds, when more is added to it */
} Octave;

typedef struct
{
  const HlGlow *glow;
  const HlImage *input;
  HlImage *output;
  float light[256];
} Pixels;

HlSize
hl_glow_get_octave_size (const HlGlow *self, int octave)
{
  return (HlSize){ self->x.texels >> octave, self->y.texels >> octave };
}

HlTaps
hl_glow_taps_onto (const HlGlowAxis *axis)
{
  return hl_taps_area (axis->overview_pixels, axis->texels, axis->overview_start,
                       axis->overview_step);
}

HlTaps
hl_glow_taps_back (const HlGlowAxis *axis)
{
  return hl_taps_linear (axis->texels, axis->output_pixels, axis->output_start, axis->output_step);
}

/* The fourth channel is coverage. */
static HlColour
find_bright (const Pixels *self, const guint8 *pixel)
{
  float peak = (float) hl_pixel_get_peak (pixel) / 255;
  float u = CLAMP (self->glow->ramp[0] + self->glow->ramp[1] * peak, 0, 1);
  float share = u * u * (3 - 2 * u) * (float) pixel[3] / 255;

  return (HlColour){ { share * self->light[pixel[0]], share * self->light[pixel[1]],
                       share * self->light[pixel[2]], 1 } };
}

static void
read_bright (gconstpointer data, int y, HlColour *row)
{
  const Pixels *self = data;

  for (int x = 0; x < self->input->width; x++)
    row[x] = find_bright (self, hl_image_pixel (self->input, x, y));
}

static void
read_octave (gconstpointer data, int y, HlColour *row)
{
  const Octave *octave = data;

  memcpy (row, octave->texels + (gsize) y * (gsize) octave->size.width,
          (gsize) octave->size.width * sizeof *row);
}

static void
add_to_octave (gpointer data, int y, const HlColour *row)
{
  const Octave *octave = data;
  HlColour *texels = octave->texels + (gsize) y * (gsize) octave->size.width;

  for (int x = 0; x < octave->size.width; x++)
    for (int c = 0; c < 4; c++)
      texels[x].c[c] = octave->kept * texels[x].c[c] + row[x].c[c];
}

static void
write_pixels (gpointer data, int y, const HlColour *glow)
{
  const Pixels *self = data;
  const gboolean is_result = self->glow->stage == HL_GLOW_RESULT;

  for (int x = 0; x < self->output->width; x++)
    {
      const guint8 *source = hl_image_pixel (self->input, x, y);
      guint8 *pixel = hl_image_pixel (self->output, x, y);

      for (int c = 0; c < 3; c++)
        {
          float light = glow[x].c[c] / glow[x].c[3];

          if (is_result)
            light = 1 - (1 - self->light[source[c]]) * expf (-self->glow->strength * light);
          pixel[c] = hl_round_level (255 * hl_srgb_encode (light)
                                     + self->glow->dither[4 * (y % 4) + x % 4]);
        }
      pixel[3] = is_result ? source[3] : 255;
    }
}

static void
resample (HlTaps across, HlTaps down, HlRows rows)
{
  hl_taps_resample (&across, &down, rows);
  hl_taps_clear (&across);
  hl_taps_clear (&down);
}

static void
spread (const HlGlow *self, Octave *octaves)
{
  Octave *top = &octaves[HL_GLOW_OCTAVES];

  for (Octave *octave = octaves; octave < top; octave++)
    resample (hl_taps_halve (octave->size.width), hl_taps_halve (octave->size.height),
              (HlRows){ read_octave, octave, add_to_octave, octave + 1 });
  for (gsize i = 0; i < hl_size_area (top->size); i++)
    for (int c = 0; c < 4; c++)
      top->texels[i].c[c] *= top->kept;
  for (Octave *octave = top; octave > octaves; octave--)
    resample (hl_taps_double (octave->size.width), hl_taps_double (octave->size.height),
              (HlRows){ read_octave, octave, add_to_octave, octave - 1 });
}

void
hl_glow_compute (const HlGlow *self, const HlImage *overview, const HlImage *input, HlImage *output)
{
  Octave octaves[HL_GLOW_OCTAVES + 1];
  Pixels pixels = { self, input, output };
  Pixels lights;

  for (int i = 0; i < 256; i++)
    pixels.light[i] = hl_srgb_decode ((float) i / 255);
  if (self->stage == HL_GLOW_BRIGHT)
    {
      g_autofree HlColour *row = g_new (HlColour, input->width);

      for (int y = 0; y < input->height; y++)
        {
          read_bright (&pixels, y, row);
          write_pixels (&pixels, y, row);
        }
      return;
    }

  for (int i = 0; i <= HL_GLOW_OCTAVES; i++)
    {
      HlSize size = hl_glow_get_octave_size (self, i);

      octaves[i] = (Octave){ size, g_new0 (HlColour, hl_size_area (size)), self->weights[i] };
    }
  lights = pixels;
  lights.input = overview;
  resample (hl_glow_taps_onto (&self->x), hl_glow_taps_onto (&self->y),
            (HlRows){ read_bright, &lights, add_to_octave, octaves });
  spread (self, octaves);
  resample (hl_glow_taps_back (&self->x), hl_glow_taps_back (&self->y),
            (HlRows){ read_octave, octaves, write_pixels, &pixels });
  for (int i = 0; i <= HL_GLOW_OCTAVES; i++)
    g_free (octaves[i].texels);
}
