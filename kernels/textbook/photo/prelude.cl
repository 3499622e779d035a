/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A photo step is a function that shades one Pixel.
 * KERNEL makes a kernel of it; the tuned path calls
 * several in a row from one kernel.
 *
 * Here a Real is a float. For a CPU it is a vector
 * of the same value of sixteen pixels, and that path
 * brings its own few lines of arithmetic. */

#ifndef LANES
typedef float Real;
typedef uint Bits;

#ifndef FUNCTION
#define FUNCTION
#endif
#define TO_BITS(x) ((uint) (int) (x))
#define TO_REAL(bits) ((float) (int) (bits))
#define LESSER(a, b) fmin (a, b)
#define GREATER(a, b) fmax (a, b)
#define ROOT(x) native_sqrt (x)
#define POWER(x, y) native_powr (x, y)
#define FADE(x) native_exp (-(x))
#define EACH_CHANNEL(statement) \
  for (int i = 0; i < 3; i++) \
    { statement; }
#endif

typedef struct
{
  float gamma, offset, knee, slope;
} Curve;

/* The picture, and the part that is being made. */
typedef struct
{
  Curve curve;
  float to_srgb[9], from_srgb[9], luminance[3];
  float width, height, left, top;
  float glow_x, glow_y, glow_step;
  float dither[16];
} Frame;

typedef struct
{
  float which, is_encoded, glow;
  float ramp[2];
  float values[19];
} Shader;

typedef struct
{
  Real c[3]; /* red, green and blue light */
  Real alpha;
  Real x, y;    /* of its centre in the picture */
  Real glow[3]; /* the step's, over this pixel */
  global const Frame *frame;
  global const Shader *shader;
  global const float4 *table;
} Pixel;

FUNCTION Real
saturate (Real x)
{
  return LESSER (GREATER (x, (Real) 0), (Real) 1);
}

/* From 0 to 1, with no corner at either end. */
FUNCTION Real
ease (Real x)
{
  x = saturate (x);
  return x * x * (3.0f - 2.0f * x);
}

/* Light adds up linearly; stored values do not. On a
 * GPU, select () is cheaper than a branch. */
FUNCTION Real
decode (Curve k, Real value)
{
  Real base = (1.0f - k.offset) * value + k.offset;

  return select (POWER (base, k.gamma),
                 k.slope * value, value <= k.knee);
}

FUNCTION Real
encode (Curve k, Real light)
{
  Real base = POWER (light, 1.0f / k.gamma);

  return select (
    (base - k.offset) * (1.0f / (1.0f - k.offset)),
    light * (1.0f / k.slope),
    light <= k.slope * k.knee);
}

FUNCTION Real
get_peak (const Real *c)
{
  Real red_or_green = GREATER (c[0], c[1]);

  return GREATER (red_or_green, c[2]);
}

FUNCTION Real
get_luminance (const Pixel *p, const Real *c)
{
  global const float *share = p->frame->luminance;

  return share[0] * c[0] + share[1] * c[1]
         + share[2] * c[2];
}

/* How much of a pixel's light glows: it fades in as
 * the largest stored value passes the threshold. */
FUNCTION Real
get_bright_share (const Pixel *p, Real peak)
{
  global const float *ramp = p->shader->ramp;

  return p->alpha * ease (ramp[0] + ramp[1] * peak);
}

FUNCTION void
find_bright (const Pixel *p, Real *bright)
{
  Real share = get_bright_share (
    p, encode (p->frame->curve, get_peak (p->c)));

  EACH_CHANNEL (
    bright[i] = share * GREATER (p->c[i], (Real) 0))
}

/* How much more light a pixel gets than it gave.
 * The factor outweighs the error of the sums, which
 * would show in an area far above white. */
FUNCTION void
find_beyond (const Pixel *p, Real *beyond)
{
  find_bright (p, beyond);
  EACH_CHANNEL (
    beyond[i] = p->glow[i] - 1.0001f * beyond[i])
}

/* A glow fills a share of what is left up to white,
 * so highlights never clip. */
FUNCTION Real
lighten (Real light, Real glow)
{
  Real left = GREATER (1.0f - light, (Real) 0);

  return light + left * (1.0f - FADE (glow));
}

/* Adds an entry of the step's table to a sum. */
#ifndef LANES
FUNCTION void
add_entry (const Pixel *p, Real *sum,
           Real index, Real weight)
{
  float4 entry = weight * p->table[(int) index];

  sum[0] += entry.x;
  sum[1] += entry.y;
  sum[2] += entry.z;
}

constant sampler_t edge = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* The limit keeps every step's light finite. */
FUNCTION void
set_pixel (Pixel *p, float4 pixel, int2 at)
{
  pixel = clamp (pixel, -1e4f, 1e4f);
  p->c[0] = pixel.x;
  p->c[1] = pixel.y;
  p->c[2] = pixel.z;
  p->alpha = pixel.w;
  p->x = p->frame->left + at.x + 0.5f;
  p->y = p->frame->top + at.y + 0.5f;
}

FUNCTION void
read_pixel (Pixel *p, read_only image2d_t input,
            int2 at)
{
  set_pixel (p, read_imagef (input, edge, at), at);
}

/* The fourth channel, coverage, was blurred along
 * with the light. Dividing by it keeps the picture's
 * edges from going dark. */
FUNCTION void
read_glow (Pixel *p, read_only image2d_t glow)
{
  global const Frame *f = p->frame;
  float4 texel = read_imagef (glow, linear, (float2) (
    f->glow_x + p->x * f->glow_step,
    f->glow_y + p->y * f->glow_step));

  texel *= native_recip (texel.w);
  p->glow[0] = texel.x;
  p->glow[1] = texel.y;
  p->glow[2] = texel.z;
}

FUNCTION void
decode_pixel (Pixel *p)
{
  EACH_CHANNEL (
    p->c[i] = decode (p->frame->curve, p->c[i]))
}

FUNCTION void
encode_pixel (Pixel *p)
{
  EACH_CHANNEL (
    p->c[i] = encode (p->frame->curve, p->c[i]))
}

/* A dither of under half a level breaks up the bands
 * of a slow fade. A GPU's own rounding is too loose
 * for it. */
FUNCTION void
write_pixel (const Pixel *p, int2 at,
             write_only image2d_t output, int rounds)
{
  float3 c = (float3) (p->c[0], p->c[1], p->c[2]);
  int place = 4 * (at.y & 3) + (at.x & 3);

  if (rounds)
    c = rint (255.0f * c + p->frame->dither[place])
        * (1.0f / 255.0f);
  write_imagef (output, at, (float4) (c, p->alpha));
}

#define KERNEL(step) \
kernel void \
step##_pixels (read_only image2d_t input, \
               write_only image2d_t output, \
               int rounds, \
               global const float *frame, \
               global const float *shader, \
               global const float4 *table, \
               read_only image2d_t glow) \
{ \
  int2 at = (int2) (get_global_id (0), \
                    get_global_id (1)); \
  Pixel p; \
  \
  if (any (at >= get_image_dim (output))) \
    return; \
  p.frame = (global const Frame *) frame; \
  p.shader = (global const Shader *) shader; \
  p.table = table; \
  read_pixel (&p, input, at); \
  if (p.shader->glow >= 0) \
    read_glow (&p, glow); \
  if (!p.shader->is_encoded) \
    decode_pixel (&p); \
  step (&p, (global const void *) p.shader->values); \
  if (!p.shader->is_encoded) \
    encode_pixel (&p); \
  write_pixel (&p, at, output, rounds); \
}
#endif
