/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns a point about the middle of the picture. */
float2
turn (float2 p, float degrees, int width, int height)
{
  float2 middle = 0.5f * (float2) (width, height);
  float2 d = p - middle;

  return middle + cospi (degrees / 180) * d
         + sinpi (degrees / 180)
             * (float2) (-d.y, d.x);
}

/* How many pixels a scatter would throw at this one.
 * They all lie around the point that it gathers. */
int
count (int2 at, float degrees, int width, int height)
{
  float2 centre = convert_float2 (at) + 0.5f;
  float2 near = floor (turn (centre, -degrees,
                             width, height)) + 0.5f;
  int hits = 0;

  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++)
      {
        float2 lands = turn (near + (float2) (i, j),
                             degrees, width, height);

        hits += all (convert_int2_rtn (lands) == at);
      }
  return hits;
}

/* Shows how often a scatter writes each pixel. */
kernel void
hits (global const uchar4 *input,
      global uchar4 *output,
      int width, int height,
      float angle /* -90..90 = 30 */)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  if (x >= width || y >= height)
    return;

  int n = count ((int2) (x, y), angle, width, height);
  uchar4 c = input[y * width + x];
  uchar grey = 100 + c.y / 4;

  output[y * width + x]
    = n == 0   ? (uchar4) (0, 0, 0, 255)
      : n == 1 ? (uchar4) (grey, grey, grey, 255)
               : (uchar4) (255, 230, 0, 255);
}
