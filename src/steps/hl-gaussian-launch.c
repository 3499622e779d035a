/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/hl-gaussian-launch.h"

#include "steps/hl-job.h"

#include <math.h>

/* These mirror tuned/gaussian.cl. */
#define LANES 16
#define NARROW_RADIUS 3
#define ONE 32768

#define RING_BYTES (32 << 10)
#define MIN_STRIP 128

gboolean
hl_gaussian_launch_pass (const HlJob *job,
                         const HlGaussian *taps,
                         gboolean vertical,
                         const char *stage,
                         HlSurface *input,
                         HlSurface *output,
                         GError **error)
{
  const gint32 direction[2] = { !vertical, vertical };
  const HlLaunch launch = {
    .program = "textbook/blur.cl",
    .kernel = "blur_pass",
    .stage = stage,
    .args = { HL_READ_IMAGE (input), HL_WRITE_IMAGE (output),
              HL_TABLE (taps->weights, (2 * (gsize) taps->radius + 1) * sizeof (float)),
              HL_INT (taps->radius), HL_VALUE (direction) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

/* The taps from the centre out, in 15-bit fixed point and twice to a word. Each is the difference
 * of two rounded running sums, so that together they are exactly one. */
static void
quantise (const HlGaussian *taps, guint32 *words)
{
  double tail = 0;
  long given = 0;

  for (int k = taps->radius; k > 0; k--)
    {
      tail += taps->weights[taps->radius + k];
      words[k] = (guint32) (lround (tail * ONE) - given) * 0x10001;
      given = lround (tail * ONE);
    }
  words[0] = (guint32) MIN (ONE - 2 * given, ONE - 1) * 0x10001;
}

gboolean
hl_gaussian_launch_on_buffers (const HlJob *job, const HlFusion *fusion, GError **error)
{
  const HlSize size = hl_surface_get_size (job->input);
  const int radius = MAX (MAX (fusion->across.radius, fusion->down.radius), NARROW_RADIUS);
  const int rows = 2 * radius + 1;
  /* Strips so narrow that the ring stays in the first cache, and bands so tall that little is
   * computed twice. */
  const int widest = MAX (RING_BYTES / (8 * rows), MIN_STRIP);
  const int strips = hl_count_parts (size.width, widest);
  const HlSize tile = { hl_count_parts (size.width, strips * LANES) * LANES,
                        hl_count_parts (size.height, hl_count_parts (size.height, 40 * radius)) };
  const int line = hl_count_parts (tile.width + 2 * radius, LANES) * LANES;
  const int words = 2 * (line + rows * tile.width);
  guint32 taps[2][HL_GAUSSIAN_MAX_RADIUS + 1] = { { 0 } };
  const HlLaunch launch = {
    .program = "tuned/gaussian.cl",
    .kernel = fusion->is_bloom ? "bloom_fused" : "blur_fused",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (tile),
              HL_TABLE (taps[0], sizeof taps[0]), HL_TABLE (taps[1], sizeof taps[1]),
              HL_INT (radius), HL_INT (hl_surface_is_opaque (job->input)),
              HL_INT (fusion->threshold), HL_FLOAT (fusion->intensity), HL_INT (fusion->onto_black),
              HL_INT (words) },
  };

  quantise (&fusion->across, taps[0]);
  quantise (&fusion->down, taps[1]);
  return hl_job_launch_workers (job, launch, strips * hl_count_parts (size.height, tile.height),
                                4 * (gsize) words, error);
}
