/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-shader.h"

#include "steps/hl-job.h"
#include "steps/hl-registry.h"
#include "steps/photo/hl-grid.h"

/* Keeps every step's light finite. */
#define MAX_STORED 1e4f

/* How far red and blue go apart for full warmth, and green from them for full tint, in stops. */
#define WARMTH_STOPS 1.1
#define TINT_STOPS 0.5

G_STATIC_ASSERT (sizeof (HlShaderFrame) == 48 * sizeof (float));

static void
show_bright (HlShadedPixel *pixel, const void *values)
{
  float bright[3];

  hl_shaded_pixel_find_bright (pixel, bright);
  memcpy (pixel->c, bright, sizeof bright);
  pixel->alpha = 1;
}

static void
show_glow (HlShadedPixel *pixel, const void *values)
{
  memcpy (pixel->c, pixel->glow, sizeof pixel->glow);
  pixel->alpha = 1;
}

static const HlShader glow_stages[] = {
  [HL_GLOW_BRIGHT] = { "show_bright", .shade = show_bright },
  [HL_GLOW_GLOW] = { "show_glow", .shade = show_glow },
};

static gpointer
make_list (gpointer unused)
{
  GPtrArray *list = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (glow_stages); i++)
    g_ptr_array_add (list, (gpointer) &glow_stages[i]);
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if ((*type)->shader != NULL)
      g_ptr_array_add (list, (gpointer) (*type)->shader);
  return g_ptr_array_free (list, FALSE);
}

const HlShader *const *
hl_shader_list (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make_list, NULL);
}

const HlShader *
hl_shader_for_stage (const HlStep *step, guint stage)
{
  return step->type->summarise != NULL && stage < HL_GLOW_RESULT ? &glow_stages[stage]
                                                                 : step->type->shader;
}

gboolean
hl_shader_can_fuse (const HlStep *const *steps, guint count)
{
  guint glows = 0, tables = 0;

  for (guint i = 0; i < count; i++)
    {
      glows += steps[i]->type->summarise != NULL;
      tables += steps[i]->type->shader->get_table != NULL;
    }
  return count <= HL_MAX_FUSED && glows <= HL_MAX_GLOWS && tables <= 1;
}

HlShaderFrame
hl_shader_frame_new (const HlJob *job, const HlSurface *glow)
{
  const HlRect rect = job->input_rect;
  HlShaderFrame self = {
    *hl_surface_get_space (job->input),
    (float) job->input_size.width,
    (float) job->input_size.height,
    (float) rect.x,
    (float) rect.y,
  };

  if (glow != NULL)
    {
      const HlGrid grid =
          hl_grid_for_octave (glow, hl_glow_get_octave (job->storage), job->input_size);

      self.glow_x = (float) (-grid.left / grid.step);
      self.glow_y = (float) (-grid.top / grid.step);
      self.glow_step = (float) (1 / grid.step);
    }
  hl_job_get_dither (job, self.dither);
  return self;
}

HlShaderCall
hl_shader_call_new (const HlStep *step, guint stage, const HlShaderFrame *frame)
{
  const HlShader *shader = hl_shader_for_stage (step, stage);
  HlShaderCall self = { .is_encoded = (float) shader->is_encoded, .glow = -1 };

  for (const HlShader *const *other = hl_shader_list (); *other != shader; other++)
    self.which++;
  if (step->type->summarise != NULL)
    {
      const HlBrightness bright = step->type->shader->get_brightness (step);

      self.ramp[0] = (float) (1 - bright.threshold * (1 + bright.softness) / bright.softness);
      self.ramp[1] = (float) (1 / bright.softness);
    }
  if (shader->prepare != NULL)
    shader->prepare (step, frame, self.values);
  return self;
}

void
hl_shaded_pixel_read (HlShadedPixel *self, const float *stored, int x, int y)
{
  for (int i = 0; i < 3; i++)
    {
      self->c[i] = CLAMP (stored[i], -MAX_STORED, MAX_STORED);
      if (self->call->is_encoded == 0)
        self->c[i] = hl_tone_curve_decode (&self->frame->space.curve, self->c[i]);
    }
  self->alpha = stored[3];
  self->x = self->frame->left + (float) x + 0.5f;
  self->y = self->frame->top + (float) y + 0.5f;
}

float
hl_shaded_pixel_get_luminance (const HlShadedPixel *self, const float colour[3])
{
  const float *share = self->frame->space.luminance;

  return share[0] * colour[0] + share[1] * colour[1] + share[2] * colour[2];
}

void
hl_shaded_pixel_find_bright (const HlShadedPixel *self, float bright[3])
{
  const float peak = hl_tone_curve_encode (&self->frame->space.curve, hl_get_peak (self->c));
  const float share = self->alpha * hl_ease (self->call->ramp[0] + self->call->ramp[1] * peak);

  for (int i = 0; i < 3; i++)
    bright[i] = share * MAX (self->c[i], 0);
}

void
hl_shaded_pixel_find_beyond (const HlShadedPixel *self, float beyond[3])
{
  hl_shaded_pixel_find_bright (self, beyond);
  for (int i = 0; i < 3; i++)
    beyond[i] = self->glow[i] - 1.0001f * beyond[i];
}

void
hl_shader_get_gains (const HlShaderFrame *frame, double warmth, double tint, float gains[3])
{
  const double srgb[3] = { exp2 (0.4 * WARMTH_STOPS * warmth), exp2 (-TINT_STOPS * tint),
                           exp2 (-0.6 * WARMTH_STOPS * warmth) };
  double own[3] = { 0 }, luminance = 0;

  for (int i = 0; i < 9; i++)
    own[i / 3] += frame->space.from_srgb[i / 3][i % 3] * srgb[i % 3];
  for (int i = 0; i < 3; i++)
    luminance += frame->space.luminance[i] * own[i];
  for (int i = 0; i < 3; i++)
    gains[i] = warmth == 0 && tint == 0 ? 1 : (float) MAX (own[i] / luminance, 0);
}
