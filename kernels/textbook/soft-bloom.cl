/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A wide blur is cheap on a pyramid. The bright light
 * is gathered onto a grid, which is halved seven
 * times; then the octaves are doubled back up and
 * summed. A fourth channel, coverage, is blurred
 * along with the light, and dividing by it keeps the
 * picture's edges from going dark. */

constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

constant float binomial[6] = {
  0.03125f, 0.15625f, 0.3125f,
  0.3125f, 0.15625f, 0.03125f,
};

/* Light adds up linearly; sRGB values do not. */
float3
decode (float3 value)
{
  return value <= 0.04045f
           ? value / 12.92f
           : powr ((value + 0.055f) / 1.055f,
                   (float3) (2.4f));
}

float3
encode (float3 light)
{
  float3 root = powr (light, (float3) (1.0f / 2.4f));

  return light <= 0.0031308f ? light * 12.92f
                             : 1.055f * root - 0.055f;
}

/* The pixel's light, faded in smoothly as its largest
 * channel passes the threshold. */
float3
bright (float4 pixel, float2 ramp)
{
  float peak = max (pixel.x, max (pixel.y, pixel.z));
  float u = min (ramp.x + ramp.y * peak, 1.0f);

  if (u <= 0.0f)
    return 0.0f;
  return decode (pixel.xyz) * pixel.w
         * u * u * (3.0f - 2.0f * u);
}

/* The bright light between two corners, and how much
 * of the picture lies there. */
float4
sum_light (read_only image2d_t input,
           float2 ramp, float2 low, float2 high)
{
  float2 size = convert_float2 (
    get_image_dim (input));
  float4 sum = 0.0f;

  low = max (low, 0.0f);
  high = min (high, size);
  for (int y = low.y; y < high.y; y++)
    for (int x = low.x; x < high.x; x++)
      {
        float2 p = (float2) (x, y);
        float2 part = max (min (high, p + 1.0f)
                           - max (low, p), 0.0f);
        float4 pixel
          = read_imagef (input, edge, (int2) (x, y));

        sum += part.x * part.y
               * (float4) (bright (pixel, ramp), 1);
      }
  return sum;
}

/* The halving backwards: a fine texel gets back from
 * the nine coarse ones that it went into. */
float4
spread (read_only image2d_t coarse, int2 at)
{
  float4 sum = 0.0f;

  for (int y = at.y % 2; y < 6; y += 2)
    for (int x = at.x % 2; x < 6; x += 2)
      sum += 4.0f * binomial[x] * binomial[y]
             * read_imagef (coarse, clear,
                 (at + 2 - (int2) (x, y)) / 2);
  return sum;
}

/* The blurred light over a pixel. */
float3
glow_at (read_only image2d_t grid,
         int2 at, float2 start, float2 step)
{
  float2 centre = convert_float2 (at) + 0.5f;
  float4 texel = read_imagef (grid, linear,
                              start + centre * step);

  return texel.xyz / texel.w;
}

/* The glow fills a share of what is left up to white,
 * so highlights never clip. A dither of under half a
 * level breaks up the bands of a slow fade; a GPU's
 * own rounding is too loose for it. */
float3
lighten (float3 colour, float3 glow, float dither)
{
  float3 left = (1 - decode (colour)) * exp (-glow);

  return rint (255.0f * encode (1.0f - left) + dither)
         / 255.0f;
}

/* Only for looking at: the glow itself starts from
 * soft_bloom_gather. */
kernel void
soft_bloom_bright (read_only image2d_t input,
                   write_only image2d_t output,
                   float2 ramp)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  float3 light = encode (bright (pixel, ramp));

  write_imagef (output, at, (float4) (light, 1.0f));
}

/* Each texel is the mean of the bright light under
 * it. It is `step` pixels wide. */
kernel void
soft_bloom_gather (read_only image2d_t input,
                   write_only image2d_t grid,
                   float2 ramp,
                   float2 start,
                   float2 step)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (grid);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 p = convert_float2 (at);
  float4 sum = sum_light (input, ramp,
                          start + p * step,
                          start + (p + 1.0f) * step);

  write_imagef (grid, at, sum / (step.x * step.y));
}

/* Blurs a little, and keeps every other texel. */
kernel void
soft_bloom_halve (read_only image2d_t fine,
                  write_only image2d_t coarse)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (coarse);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 sum = 0.0f;

  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++)
      sum += binomial[x] * binomial[y]
             * read_imagef (fine, clear,
                 2 * at - 2 + (int2) (x, y));
  write_imagef (coarse, at, sum);
}

/* Adds the coarser octaves to a finer one. */
kernel void
soft_bloom_double (read_only image2d_t coarse,
                   read_only image2d_t fine,
                   write_only image2d_t output,
                   float coarse_weight,
                   float fine_weight)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 wide = spread (coarse, at);
  float4 own = read_imagef (fine, clear, at);

  write_imagef (output, at, coarse_weight * wide
                            + fine_weight * own);
}

/* Lays the blurred light over the picture. */
kernel void
soft_bloom_apply (read_only image2d_t input,
                  read_only image2d_t grid,
                  write_only image2d_t output,
                  float2 start, float2 step,
                  float strength,
                  global const float *dither,
                  int glow_alone)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;
  float4 pixel = read_imagef (input, edge, at);
  float3 glow = glow_at (grid, at, start, step);
  pixel.xyz = lighten (pixel.xyz, strength * glow,
    dither[4 * (at.y % 4) + at.x % 4]);
  if (glow_alone)
    pixel = (float4) (encode (glow), 1.0f);
  write_imagef (output, at, pixel);
}
