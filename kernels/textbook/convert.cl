/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From an 8-bit image object to one of floats. The
 * image's format does the work. */
kernel void
to_floats (read_only image2d_t input,
           write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));

  if (all (at < get_image_dim (output)))
    write_imagef (output, at,
                  read_imagef (input, edge, at));
}

/* And back, which clips the light above white. A
 * device may round loosely, so this rounds first. */
kernel void
to_bytes (read_only image2d_t input,
          write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));

  if (any (at >= get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, edge, at);
  int4 levels = to_levels (clamp (pixel, 0.0f, 1.0f));

  write_imagef (output, at,
                convert_float4 (levels) / 255.0f);
}
