/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-rotate-tiles.h"

#include "steps/hl-job.h"

#include <math.h>

#define FIXED_ONE 4294967296.0

/* A tile's side. What it reads must fit the first cache. */
#define BYTES_TILE 64
#define FLOATS_TILE 32

/* The cache lines that a tile reads: a pixel of each, counted from where the tile's first pixel
 * lands in @input. Each row of the tile gets as many. */
static GArray *
list_lines (HlTurn turn, int side, const HlSurface *input)
{
  const int width = hl_surface_get_size (input).width;
  const int line = HL_CACHE_LINE / (int) hl_pixel_type_get_size (hl_surface_get_pixel_type (input));
  const HlTurn back = { turn.cosine, -turn.sine };
  const int reach = 3 * side / 2;
  GArray *lines = g_array_new (FALSE, TRUE, sizeof (gint32));

  for (int y = -reach; y <= reach; y++)
    {
      int last = -reach - line;

      /* Where in its line a pixel lies is not known, so a row needs both of its ends. */
      for (int x = -reach, was_read = FALSE; x <= reach; x++)
        {
          const HlPoint p = hl_turn_point (&back, x, y);
          const gboolean is_read = MIN (p.x, p.y) >= -1 && MAX (p.x, p.y) <= side;

          if (is_read ? x - last >= line : was_read)
            {
              last = x;
              g_array_append_vals (lines, &(gint32){ y * width + x }, 1);
            }
          was_read = is_read;
        }
    }
  return g_array_set_size (lines, (guint) (hl_count_parts ((int) lines->len, side) * side));
}

gboolean
hl_rotate_launch_tiles (const HlJob *job, HlSampling sampling, HlTurn turn, GError **error)
{
  static const char *const kernels[][2] = {
    [HL_SAMPLING_LINEAR] = { "rotate_tiles", "rotate_tiles_deep" },
    [HL_SAMPLING_NEAREST] = { "rotate_pick", "rotate_pick_deep" },
    [HL_SAMPLING_SCATTER] = { "rotate_throw", "rotate_throw_deep" },
    [HL_SAMPLING_CUBIC] = { "rotate_cubic_tiles", "rotate_cubic_tiles_deep" },
  };
  const gboolean in_floats = hl_job_is_deep (job) || sampling == HL_SAMPLING_CUBIC;
  const int side = in_floats ? FLOATS_TILE : BYTES_TILE;
  const HlSize size =
      hl_surface_get_size (sampling == HL_SAMPLING_SCATTER ? job->input : job->output);
  const HlPoint first = hl_turn_point (&turn, 0.5, 0.5);
  const gint64 fixed[4] = { llround (first.x * FIXED_ONE), llround (first.y * FIXED_ONE),
                            llround (turn.cosine * FIXED_ONE), llround (turn.sine * FIXED_ONE) };
  g_autoptr (GArray) lines = list_lines (turn, side, job->input);
  HlLaunch launch = {
    .program = in_floats ? "tuned/cpu/rotate-floats.cl" : "tuned/cpu/rotate.cl",
    .options = in_floats ? HL_CPU_OPTIONS HL_DEFINE ("TILE", FLOATS_TILE)
                         : HL_CPU_OPTIONS HL_DEFINE ("TILE", BYTES_TILE),
    .kernel = kernels[sampling][hl_job_is_deep (job)],
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (fixed),
              HL_INT (hl_surface_is_opaque (job->input)),
              HL_TABLE (lines->data, lines->len * sizeof (gint32)),
              HL_INT ((int) lines->len / side) },
  };

  if (sampling == HL_SAMPLING_SCATTER)
    launch.args[2].kind = HL_ARG_WRITE_CLEARED;
  return hl_job_launch_workers (
      job, launch, hl_count_parts (size.width, side) * hl_count_parts (size.height, side), 0,
      error);
}
