/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A wide blur is cheap on a pyramid. The bright light is gathered onto a grid, which is halved
 * seven times; then the octaves are doubled back up and summed. A fourth channel, coverage, is
 * blurred along with the light, and dividing by it keeps the picture's edges from going dark. */

constant sampler_t linear_repeat_border =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant float binomial[6] = { 0.03125f, 0.15625f, 0.3125f, 0.3125f, 0.15625f, 0.03125f };

/* Light adds up linearly; sRGB values do not. */
float3
decode (float3 value)
{
  return value <= 0.04045f ? value / 12.92f : powr ((value + 0.055f) / 1.055f, (float3) (2.4f));
}

float3
encode (float3 light)
{
  return light <= 0.0031308f ? light * 12.92f
                             : 1.055f * powr (light, (float3) (1.0f / 2.4f)) - 0.055f;
}

/* The pixel's light, faded in smoothly as its largest channel passes the threshold. */
float3
bright (float4 pixel, float2 ramp)
{
  float u = clamp (ramp.x + ramp.y * max (pixel.x, max (pixel.y, pixel.z)), 0.0f, 1.0f);

  return u > 0.0f ? decode (pixel.xyz) * pixel.w * u * u * (3.0f - 2.0f * u) : (float3) (0.0f);
}

/* Only for looking at: the glow itself starts from soft_bloom_gather. */
kernel void
soft_bloom_bright (read_only image2d_t input, write_only image2d_t output, float2 ramp)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float3 light = bright (read_imagef (input, repeat_border, at), ramp);

  write_imagef (output, at, (float4) (encode (light), 1.0f));
}

/* Each texel is the mean of the bright light under it. It is `step` pixels wide. */
kernel void
soft_bloom_gather (read_only image2d_t input,
                   write_only image2d_t grid,
                   float2 ramp,
                   float2 start,
                   float2 step)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (grid)))
    return;

  float2 low = max (start + convert_float2 (at) * step, 0.0f);
  float2 high =
      min (start + convert_float2 (at + 1) * step, convert_float2 (get_image_dim (input)));
  float4 sum = 0.0f;

  for (int y = low.y; y < high.y; y++)
    for (int x = low.x; x < high.x; x++)
      {
        float2 overlap =
            max (min (high, (float2) (x + 1, y + 1)) - max (low, (float2) (x, y)), 0.0f);
        float3 light = bright (read_imagef (input, repeat_border, (int2) (x, y)), ramp);

        sum += overlap.x * overlap.y * (float4) (light, 1.0f);
      }
  write_imagef (grid, at, sum / (step.x * step.y));
}

kernel void
soft_bloom_halve (read_only image2d_t fine, write_only image2d_t coarse)
{
  int2 at = own_pixel ();
  float4 sum = 0.0f;

  if (is_outside (at, get_image_dim (coarse)))
    return;
  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++)
      sum +=
          binomial[x] * binomial[y] * read_imagef (fine, clear_border, 2 * at - 2 + (int2) (x, y));
  write_imagef (coarse, at, sum);
}

/* The halving backwards: each fine texel gets back from the nine coarse ones that it went into. */
kernel void
soft_bloom_double (read_only image2d_t coarse,
                   read_only image2d_t fine,
                   write_only image2d_t output,
                   float coarse_weight,
                   float fine_weight)
{
  int2 at = own_pixel ();
  float4 sum = 0.0f;

  if (is_outside (at, get_image_dim (output)))
    return;
  for (int y = at.y % 2; y < 6; y += 2)
    for (int x = at.x % 2; x < 6; x += 2)
      sum += 4.0f * binomial[x] * binomial[y]
             * read_imagef (coarse, clear_border, (at + 2 - (int2) (x, y)) / 2);
  write_imagef (output, at,
                coarse_weight * sum + fine_weight * read_imagef (fine, clear_border, at));
}

/* The glow fills a share of what is left up to white, so highlights never clip. A dither of under
 * half a level breaks up the bands that a slow fade would show. */
kernel void
soft_bloom_apply (read_only image2d_t input,
                  read_only image2d_t grid,
                  write_only image2d_t output,
                  float2 start,
                  float2 step,
                  float strength,
                  global const float *dither,
                  int glow_alone)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, repeat_border, at);
  float4 texel =
      read_imagef (grid, linear_repeat_border, start + (convert_float2 (at) + 0.5f) * step);
  float3 glow = texel.xyz / texel.w;
  float3 light = 1.0f - (1.0f - decode (pixel.xyz)) * exp (-strength * glow);

  /* A GPU rounds too loosely for a dither this close to half a level. */
  pixel.xyz = rint (255.0f * encode (light) + dither[4 * (at.y % 4) + at.x % 4]) / 255.0f;
  write_imagef (output, at, glow_alone ? (float4) (encode (glow), 1.0f) : pixel);
}
