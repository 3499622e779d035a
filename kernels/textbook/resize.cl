/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With normalised coordinates, 0..1 spans an image of any size. */
constant sampler_t normalised_linear
    = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t normalised_nearest
    = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float2
normalised_centre (int2 at, int2 size)
{
  return (convert_float2 (at) + 0.5f) / convert_float2 (size);
}

/* The sampler does the resizing: read the input where this pixel is in the output. */
kernel void
resize_linear (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = own_pixel ();
  int2 size = get_image_dim (output);

  if (is_outside (at, size))
    return;

  float4 pixel = read_imagef (input, normalised_linear, normalised_centre (at, size));

  write_imagef (output, at, unpremultiply (pixel));
}

/* A centre may fall just between two pixels, and floats could go either way: so the pixel is found
 * in integers, and read at its own centre. */
kernel void
resize_nearest (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = own_pixel ();
  int2 size = get_image_dim (output);

  if (is_outside (at, size))
    return;

  int2 from = (2 * at + 1) * get_image_dim (input) / (2 * size);
  float2 centre = normalised_centre (from, get_image_dim (input));

  write_imagef (output, at, read_imagef (input, normalised_nearest, centre));
}

/* The mean of all that the pixel covers. Lengths are counted in units that make both sizes whole:
 * an input pixel is `size` of them, and an output pixel `input_size`. */
kernel void
resize_area (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = own_pixel ();
  int2 size = get_image_dim (output);

  if (is_outside (at, size))
    return;

  int2 input_size = get_image_dim (input);
  int2 start = at * input_size;
  int2 end = start + input_size;
  float4 sum = 0.0f;

  for (int y = start.y / size.y; y * size.y < end.y; y++)
    {
      float4 row = 0.0f;

      for (int x = start.x / size.x; x * size.x < end.x; x++)
        row += (float) (min (end.x, (x + 1) * size.x) - max (start.x, x * size.x))
               * premultiply (read_imagef (input, repeat_border, (int2) (x, y)));
      sum += (float) (min (end.y, (y + 1) * size.y) - max (start.y, y * size.y)) * row;
    }
  write_imagef (output, at, unpremultiply (sum / (float) (input_size.x * input_size.y)));
}
