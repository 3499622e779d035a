/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* A rotation that fades from the centre outwards.
 * Like any warp it gathers: each pixel asks where
 * it comes from, and the sampler mixes there. */
kernel void
swirl (read_only image2d_t input,
       write_only image2d_t output,
       float angle /* -720..720 = 180 */,
       float radius /* 0.1..2 = 1 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (input);
  float2 centre = 0.5f * convert_float2 (size);
  float2 p = convert_float2 (at) + 0.5f - centre;
  float reach = radius * min (centre.x, centre.y);
  float fade = max (1 - length (p) / reach, 0.0f);
  float turn = radians (angle) * fade * fade;
  float2 from = centre + cos (turn) * p
                + sin (turn) * (float2) (p.y, -p.x);

  write_imagef (output, at,
                read_imagef (input, linear, from));
}
