/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the steps with a glow share. */

/* Only for looking at: the glow itself starts from
 * glow_gather. */
FUNCTION void
show_bright (Pixel *p, global const void *values)
{
  Real bright[3];

  find_bright (p, bright);
  EACH_CHANNEL (p->c[i] = bright[i])
  p->alpha = 1.0f;
}

KERNEL (show_bright)

/* The light that the step lays over the picture. */
FUNCTION void
show_glow (Pixel *p, global const void *values)
{
  EACH_CHANNEL (p->c[i] = p->glow[i])
  p->alpha = 1.0f;
}

KERNEL (show_glow)

#ifndef FUSED
/* The bright light between two corners, and how much
 * of the picture lies there. */
float4
sum_light (Pixel *p, read_only image2d_t input,
           float2 low, float2 high)
{
  float4 sum = 0.0f;
  float bright[3];

  for (int y = low.y; y < high.y; y++)
    for (int x = low.x; x < high.x; x++)
      {
        float2 at = (float2) (x, y);
        float2 part = min (high, at + 1.0f)
                      - max (low, at);

        read_pixel (p, input, (int2) (x, y));
        decode_pixel (p);
        find_bright (p, bright);
        sum += part.x * part.y * (float4) (
          bright[0], bright[1], bright[2], 1.0f);
      }
  return sum;
}

/* Each texel is the mean of the bright light under
 * it. It is `step` pixels wide. */
kernel void
glow_gather (read_only image2d_t input,
             write_only image2d_t grid,
             float2 start, float step,
             global const float *frame,
             global const float *shader)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  float2 size = convert_float2 (
    get_image_dim (input));
  float2 low = start + convert_float2 (at) * step;
  Pixel p;

  if (any (at >= get_image_dim (grid)))
    return;
  p.frame = (global const Frame *) frame;
  p.shader = (global const Shader *) shader;
  write_imagef (grid, at, sum_light (&p, input,
    clamp (low, (float2) 0, size),
    clamp (low + step, (float2) 0, size))
    / (step * step));
}
#endif
