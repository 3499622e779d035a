/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation for a GPU, a column to a work-item. The sampler does the gathering, as in the
 * textbook. */

constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

/* `turn` is where the output's middle lies in the input, then the cosine and the sine. */
INLINE float2
map (float4 turn, int2 at, int2 size)
{
  float2 d = convert_float2 (at) + (0.5f - 0.5f * convert_float2 (size));

  return turn.xy + (float2) (d.x * turn.z + d.y * turn.w, d.y * turn.z - d.x * turn.w);
}

kernel void
rotate_columns (IMAGES, float4 turn)
{
  WRITE_COLUMN (unpremultiply (read_imagef (input, linear, map (turn, at, size))));
}

/* The linear filter in floats. A sampler's weights may have as few as 8 bits, which would put steps
 * into a deep picture's edges. */
INLINE float4
mix_four (read_only image2d_t input, float2 point)
{
  const float2 corner = floor (point - 0.5f), share = point - 0.5f - corner;

#define CORNER(x, y)                                                                               \
  premultiply (read_imagef (input, nearest, convert_int2 (corner) + (int2) (x, y)))
  return mix (mix (CORNER (0, 0), CORNER (1, 0), share.x),
              mix (CORNER (0, 1), CORNER (1, 1), share.x), share.y);
}

kernel void
rotate_deep_columns (IMAGES, float4 turn)
{
  WRITE_COLUMN (unpremultiply (mix_four (input, map (turn, at, size))));
}

kernel void
rotate_pick_columns (IMAGES, float4 turn)
{
  WRITE_COLUMN (read_imagef (input, nearest, map (turn, at, size)));
}
