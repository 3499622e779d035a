/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Smears a grid of light along lines of one slope.
 *
 * A line takes one texel's step `along` the grid for `slope` of a texel across it; if it is
 * `steep`, along is down. A line that leaves the grid comes back on the other side, so all are
 * equally long. They start one texel outside, and so there is one more than the grid has across. */

float4
read_across (INPUT grid, int2 size, int steep, int along, int across)
{
  int2 at = steep ? (int2) (across, along) : (int2) (along, across);

  if (across < 0 || across >= (steep ? size.x : size.y))
    return 0.0f;
  return READ (grid, size, at);
}

/* How far across a line has moved, in texels with 16 fraction bits; @lines keeps that positive. */
int
get_shift (int slope, int along, int lines)
{
  return slope * along + (slope < 0 ? (512 / lines + 1) * lines << 16 : 0);
}

/* A work-item follows one line one way, carrying the light that it has met and letting it fade.
 * Rays that run forwards fill the top half of @rays, a row each. */
kernel void
rays_trace (INPUT grid, OUTPUT rays, int2 size, int steep, int slope, float kept)
{
  const int length = steep ? size.y : size.x;
  const int lines = (steep ? size.x : size.y) + 1;
  const int ray = get_global_id (0);
  float4 carried = 0.0f;
  int before = 0;

  for (int i = 0; ray < 2 * lines && i < length; i++)
    {
      const int along = ray < lines ? i : length - 1 - i;
      const int shift = get_shift (slope, along, lines);
      const int across = (ray + (shift >> 16)) % lines - 1;
      const float past = (shift & 0xffff) * (1.0f / 65536);
      const float4 met = (1.0f - past) * read_across (grid, size, steep, along, across)
                         + past * read_across (grid, size, steep, along, across + 1);

      if (across - before > 1 || before - across > 1)
        carried = 0.0f;
      before = across;
      /* The trace of light keeps a fading ray from the tiny numbers that are slow on a CPU. */
      carried = kept * carried + met + 1e-20f;
      WRITE (rays, (int2) (length, 0), (int2) (along, ray), carried - 0.5f * met);
    }
}

/* Adds the rays that pass each texel to those of the slopes before. */
kernel void
rays_add (INPUT rays, INPUT sum, OUTPUT output, int2 size, int steep, int slope, float2 weights)
{
  const int2 at = (int2) (get_global_id (0), get_global_id (1));
  const int along = steep ? at.y : at.x;
  const int lines = (steep ? size.x : size.y) + 1;
  const int2 rays_size = (int2) (steep ? size.y : size.x, 2 * lines);

  if (at.x >= size.x || at.y >= size.y)
    return;

  const int shift = get_shift (slope, along, lines);
  const float past = (shift & 0xffff) * (1.0f / 65536);
  const int above = ((steep ? at.x : at.y) + lines - (shift >> 16) % lines) % lines;
  const int below = above + 1 < lines ? above + 1 : 0;
  float4 light = past * (READ (rays, rays_size, (int2) (along, above))
                         + READ (rays, rays_size, (int2) (along, above + lines)))
                 + (1.0f - past) * (READ (rays, rays_size, (int2) (along, below))
                                    + READ (rays, rays_size, (int2) (along, below + lines)));

  light = weights.x * light + weights.y * READ (sum, size, at);
  WRITE (output, size, at, (float4) (light.xyz, 1.0f));
}
