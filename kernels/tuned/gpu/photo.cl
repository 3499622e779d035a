/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A run of photo steps in one kernel, so that a pixel is read, decoded, encoded and written once.
 * The steps are the textbook's own functions. Which of them run is a list from the host, the same
 * for every work-item, so one program serves every recipe.
 *
 * The host defines SHADERS, with a SHADER (number, function) for each step that there is. */

#define FUSED
#include "../../textbook/photo/prelude.cl"
#undef KERNEL
#define KERNEL(step)
#include "../../textbook/photo/*.cl"

#define GLOWS read_only image2d_t glow_0, read_only image2d_t glow_1, read_only image2d_t glow_2
#define RUN                                                                                        \
  global const Frame *frame, global const Shader *shaders, int count, global const float4 *table,  \
      GLOWS

/* Takes the pixel as stored values, and returns whether it still is. */
INLINE bool
shade (Pixel *p, global const Shader *shaders, int count, GLOWS)
{
  bool is_encoded = true;

  for (p->shader = shaders; p->shader < shaders + count; p->shader++)
    {
      if (is_encoded && !p->shader->is_encoded)
        decode_pixel (p);
      else if (!is_encoded && p->shader->is_encoded)
        encode_pixel (p);
      is_encoded = p->shader->is_encoded != 0;

      if (p->shader->glow == 0)
        read_glow (p, glow_0);
      else if (p->shader->glow == 1)
        read_glow (p, glow_1);
      else if (p->shader->glow == 2)
        read_glow (p, glow_2);

#define SHADER(number, function)                                                                   \
  case number:                                                                                     \
    function (p, (global const void *) p->shader->values);                                         \
    break;

      switch ((int) p->shader->which)
        {
          SHADERS
        }
    }
  return is_encoded;
}

kernel void
photo_steps (IMAGES, int rounds, RUN)
{
  const int2 at = (int2) (get_global_id (0), get_global_id (1));
  Pixel p = { .frame = frame, .table = table };

  if (at.x >= size.x || at.y >= size.y)
    return;
  read_pixel (&p, input, at);
  if (!shade (&p, shaders, count, glow_0, glow_1, glow_2))
    encode_pixel (&p);
  write_pixel (&p, at, output, rounds);
}

/* The textbook's kernel, with the steps before it fused in. The shader after them is its own. Most
 * of a photo is not bright, and that is known before a pixel is decoded. */
kernel void
glow_gather (IMAGES, int2 input_size, float2 start, float step, RUN)
{
  const int2 texel = (int2) (get_global_id (0), get_global_id (1));
  const float2 corner = start + convert_float2 (texel) * step;
  const float2 low = clamp (corner, (float2) 0, convert_float2 (input_size));
  const float2 high = clamp (corner + step, (float2) 0, convert_float2 (input_size));
  float3 sum = 0.0f;

  if (texel.x >= size.x || texel.y >= size.y)
    return;
  for (int y = low.y; y < high.y; y++)
    for (int x = low.x; x < high.x; x++)
      {
        const float2 part = min (high, (float2) (x + 1, y + 1)) - max (low, (float2) (x, y));
        Pixel p = { .frame = frame, .table = table };

        read_pixel (&p, input, (int2) (x, y));

        const bool is_encoded = shade (&p, shaders, count, glow_0, glow_1, glow_2);
        const float share = get_bright_share (&p, is_encoded ? get_peak (p.c)
                                                             : encode (frame->curve, get_peak (p.c)));

        if (share <= 0.0f)
          continue;
        if (is_encoded)
          decode_pixel (&p);
        sum += part.x * part.y * share * fmax ((float3) (p.c[0], p.c[1], p.c[2]), 0.0f);
      }
  write_imagef (output, texel, (float4) (sum, (high.x - low.x) * (high.y - low.y)) / (step * step));
}
