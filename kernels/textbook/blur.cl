/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A Gaussian is separable: this kernel runs twice, with the direction (1, 0) and then (0, 1). At a
 * radius of 3 that is 14 reads for a pixel, against the window's 49. */
kernel void
blur_pass (read_only image2d_t input,
           write_only image2d_t output,
           constant float *weights,
           int radius,
           int2 direction)
{
  int2 at = own_pixel ();
  float4 sum = 0.0f;

  if (is_outside (at, get_image_dim (output)))
    return;
  for (int k = -radius; k <= radius; k++)
    sum += *weights++ * premultiply (read_imagef (input, repeat_border, at + k * direction));
  write_imagef (output, at, unpremultiply (sum));
}

float4
sum_window (read_only image2d_t input, int2 at, constant float *weights, int radius)
{
  float4 sum = 0.0f;

  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++)
      sum += *weights++ * premultiply (read_imagef (input, repeat_border, at + (int2) (x, y)));
  return unpremultiply (sum);
}

/* The whole window at once, on a 2-D range. */
kernel void
blur_window (read_only image2d_t input,
             write_only image2d_t output,
             constant float *weights,
             int radius)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;
  write_imagef (output, at, sum_window (input, at, weights, radius));
}

/* The same on a 1-D range: a work-item finds its pixel from its number. */
kernel void
blur_window_1d (read_only image2d_t input,
                write_only image2d_t output,
                constant float *weights,
                int radius)
{
  int2 size = get_image_dim (output);
  int number = get_global_id (0);
  int2 at = (int2) (number % size.x, number / size.x);

  if (is_outside (at, size))
    return;
  write_imagef (output, at, sum_window (input, at, weights, radius));
}
