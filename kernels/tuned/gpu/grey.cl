/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Grey for a GPU, a column to a work-item. It spares the conversions to integers: the exact sum is
 * whole, so half a unit keeps the error of floats from crossing a multiple of 1000. */

INLINE float4
to_grey (float4 pixel, float4 weights)
{
  float level = floor (dot (pixel.xyz, weights.xyz) + weights.w);

  return (float4) ((float3) (level * (1.0f / 255.0f)), pixel.w);
}

kernel void
grey_columns (IMAGES, int4 thousandths)
{
  const float4 weights = (float4) (convert_float3 (thousandths.xyz) * 0.255f,
                                   (thousandths.w + 0.5f) * 0.001f);

  WRITE_COLUMN (to_grey (read_imagef (input, repeat_border, at), weights));
}
