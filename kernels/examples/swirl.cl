/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rotation whose angle fades from the centre outwards. Like any warp it gathers: each output
 * pixel asks where it comes from, and the sampler interpolates there. */

constant sampler_t smoothly = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE
                              | CLK_FILTER_LINEAR;

kernel void
swirl (read_only image2d_t input,
       write_only image2d_t output,
       float angle /* -720..720 = 180 */,
       float radius /* 0.1..2 = 1 */)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  float2 centre = 0.5f * convert_float2 (get_image_dim (input));
  float2 p = convert_float2 (at) + 0.5f - centre;
  float fade = max (1.0f - length (p) / (radius * min (centre.x, centre.y)), 0.0f);
  float turn = radians (angle) * fade * fade;
  float c = cos (turn), s = sin (turn);
  float2 from = centre + (float2) (c * p.x + s * p.y, c * p.y - s * p.x);

  write_imagef (output, at, read_imagef (input, smoothly, from));
}
