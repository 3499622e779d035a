/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Darkens the corners, as an old lens does. */
kernel void
vignette (read_only image2d_t input,
          write_only image2d_t output,
          float strength /* 0..1 = 0.8 */,
          float radius /* 0..0.95 = 0.3 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (input);
  float2 centre = 0.5f * convert_float2 (size);
  float2 p = convert_float2 (at) + 0.5f - centre;
  /* 0 in the middle, 1 in the corners. */
  float away = length (p) / length (centre);
  float shade = smoothstep (radius, 1.0f, away);
  float4 pixel = read_imagef (input, at);

  pixel.xyz *= 1.0f - strength * shade;
  write_imagef (output, at, pixel);
}
