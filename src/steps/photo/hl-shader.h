/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* A shader is a step that makes each pixel from the same pixel of its input, in linear light. It is
 * one function in C, and one in kernels/textbook/photo/NAME.cl. The structures here are those of
 * that folder's prelude; they hold only floats, which have one layout everywhere. */

#define HL_SHADER_VALUES 19
#define HL_MAX_GLOWS 3

/* The picture, and the part of it that a job's input holds. */
typedef struct
{
  HlColourSpace space;
  float width, height, left, top;
  float glow_x, glow_y, glow_step; /* a pixel's place on a glow's grid is glow_x + x · glow_step */
  float dither[16];                /* as hl_job_get_dither() gives it */
} HlShaderFrame;

/* A shader with its step's values. */
typedef struct
{
  float which; /* its place in hl_shader_list() */
  float is_encoded;
  float glow;    /* which of the kernel's glows is its own, or -1 */
  float ramp[2]; /* light glows by ramp[0] + ramp[1] · its largest stored value, eased */
  float values[HL_SHADER_VALUES];
} HlShaderCall;

typedef struct
{
  float c[3]; /* light, or stored values if the shader is encoded */
  float alpha;
  float x, y;    /* of its centre in the picture */
  float glow[3]; /* the step's, over this pixel */
  const HlShaderFrame *frame;
  const HlShaderCall *call;
  const float *table;
} HlShadedPixel;

/* From where light glows, in stored values of 0..1, and how gradually. */
typedef struct
{
  double threshold, softness;
} HlBrightness;

struct _HlShader
{
  const char *function; /* the name of both */
  gboolean is_encoded;  /* it works on stored values, not on light */
  /* Fills in what the functions get: a structure of at most HL_SHADER_VALUES floats. Or NULL. */
  void (*prepare) (const HlStep *step, const HlShaderFrame *frame, void *values);
  void (*shade) (HlShadedPixel *pixel, const void *values);
  /* A table of four floats an entry, which belongs to @step. Or NULL. */
  GBytes *(*get_table) (const HlStep *step);

  /* For a step whose summary is hl_glow_summary: which light glows, and how it is spread. Both
   * @bright and the result are octave 1 of the grid. */
  HlBrightness (*get_brightness) (const HlStep *step);
  HlSurface *(*spread) (const HlJob *job, HlSurface *bright, GError **error);
};

/* The stages of a step with a glow. */
typedef enum
{
  HL_GLOW_BRIGHT,
  HL_GLOW_GLOW,
  HL_GLOW_RESULT,
} HlGlowStage;

/* Every shader that there is, and then NULL. */
const HlShader *const *hl_shader_list (void);

/* The shader that makes @stage of @step. */
const HlShader *hl_shader_for_stage (const HlStep *step, guint stage);

/* Whether one kernel can run these steps, which all have shaders. */
gboolean hl_shader_can_fuse (const HlStep *const *steps, guint count);

/* @glow is a summary that the kernel reads, or NULL. */
HlShaderFrame hl_shader_frame_new (const HlJob *job, const HlSurface *glow);
HlShaderCall hl_shader_call_new (const HlStep *step, guint stage, const HlShaderFrame *frame);

/* The octave at which a summary is kept in @storage. */
static inline int
hl_glow_get_octave (HlStorage storage)
{
  return storage == HL_STORAGE_BUFFERS;
}

/* Sequential C, as in the prelude. */

/* Fills in all of @self but its glow, from four floats of an image. */
void hl_shaded_pixel_read (HlShadedPixel *self, const float *stored, int x, int y);

float hl_shaded_pixel_get_luminance (const HlShadedPixel *self, const float colour[3]);
void hl_shaded_pixel_find_bright (const HlShadedPixel *self, float bright[3]);
void hl_shaded_pixel_find_beyond (const HlShadedPixel *self, float beyond[3]);

/* The gains that make white warmer, and more magenta, each by -1..1, at the same luminance. */
void hl_shader_get_gains (const HlShaderFrame *frame, double warmth, double tint, float gains[3]);

static inline float
hl_saturate (float x)
{
  return CLAMP (x, 0, 1);
}

static inline float
hl_ease (float x)
{
  x = hl_saturate (x);
  return x * x * (3 - 2 * x);
}

static inline float
hl_get_peak (const float colour[3])
{
  return MAX (MAX (colour[0], colour[1]), colour[2]);
}

/* A glow fills a share of what is left up to white, so highlights never clip. */
static inline float
hl_lighten (float light, float glow)
{
  return light + MAX (1 - light, 0) * (1 - expf (-glow));
}
