/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A Gaussian is separable, so this runs twice: in
 * the direction (1, 0), and then (0, 1). */
kernel void
blur_pass (read_only image2d_t input,
           write_only image2d_t output,
           constant float *weights,
           int radius,
           int2 direction)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 sum = 0.0f;

  for (int k = -radius; k <= radius; k++)
    sum += weights[radius + k] * premultiply (
      read_imagef (input, edge, at + k * direction));
  write_imagef (output, at, unpremultiply (sum));
}

/* The whole window at once: at a radius of 3 that
 * is 49 reads, where two passes make 14. */
kernel void
blur_window (read_only image2d_t input,
             write_only image2d_t output,
             constant float *weights,
             int radius)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 sum = 0.0f;

  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++)
      sum += *weights++ * premultiply (read_imagef (
        input, edge, at + (int2) (x, y)));
  write_imagef (output, at, unpremultiply (sum));
}

/* The whole window, on a 1-D range: a work-item
 * finds its pixel from its number. */
kernel void
blur_window_1d (read_only image2d_t input,
                write_only image2d_t output,
                constant float *weights,
                int radius)
{
  int id = get_global_id (0);
  int2 size = get_image_dim (output);
  int2 at = (int2) (id % size.x, id / size.x);

  if (at.y >= size.y)
    return;

  float4 sum = 0.0f;

  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++)
      sum += *weights++ * premultiply (read_imagef (
        input, edge, at + (int2) (x, y)));
  write_imagef (output, at, unpremultiply (sum));
}
