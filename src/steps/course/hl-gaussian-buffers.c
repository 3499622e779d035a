/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-gaussian-buffers.h"

#include "steps/hl-job.h"

#include <math.h>

#define ONE 32768

#define RING_BYTES (20 << 10)
#define MIN_STRIP 64
#define MAX_STRIP 4096
#define RADII_A_BAND 48 /* a band's height; its margins of one radius each are extra work */

#define DEEP_RING_BYTES (160 << 10) /* it fits the second cache */

#define FUSED_OPTIONS                                                                              \
  HL_CPU_OPTIONS HL_DEFINE ("NARROW_RADIUS", HL_GAUSSIAN_NARROW_RADIUS)                            \
      HL_DEFINE ("MAX_RADIUS", HL_GAUSSIAN_MAX_RADIUS)

/* The taps from the centre out, in 15-bit fixed point and twice to a word. Each is the difference
 * of two rounded running sums, so that together they are exactly one. */
static void
quantise (const HlGaussian *taps, guint32 *words)
{
  const float centre = taps->weights[taps->radius];
  const guint32 extra_bits = taps->radius <= HL_GAUSSIAN_NARROW_RADIUS ? 0 : centre < 0.24f ? 2 : 1;
  const double one = ONE << extra_bits;
  double tail = 0;
  long given = 0;

  for (int k = taps->radius; k > 0; k--)
    {
      tail += taps->weights[taps->radius + k];
      words[k] = (guint32) (lround (tail * one) - given) * 0x10001;
      given = lround (tail * one);
    }
  words[0] = (guint32) MIN (lround (one) - 2 * given, ONE - 1) * 0x10001;
  words[HL_GAUSSIAN_MAX_RADIUS + 1] = extra_bits;
}

static gboolean
launch_fused_bytes (const HlJob *job, HlFusion fusion, GError **error)
{
  const HlSize size = hl_surface_get_size (job->input);
  const int radius =
      MAX (MAX (fusion.across.radius, fusion.down.radius), HL_GAUSSIAN_NARROW_RADIUS);
  const int rows = 2 * radius + 1;
  /* A narrow filter waits for memory, which serves whole rows best. A wide one waits for its ring,
   * which must stay in the first cache. */
  const int widest =
      radius == HL_GAUSSIAN_NARROW_RADIUS ? MAX_STRIP : MAX (RING_BYTES / (6 * rows), MIN_STRIP);
  const int half =
      hl_count_parts (size.width, hl_count_parts (size.width, widest) * 2 * HL_LANES) * HL_LANES;
  const int strips = hl_count_parts (size.width, 2 * half);
  const int bands = hl_count_parts (size.height, RADII_A_BAND * radius);
  const HlSize tile = { half, hl_count_parts (size.height, bands) };
  const int words = 4 * (hl_count_parts (half + 2 * radius, HL_LANES) * HL_LANES + rows * half);
  guint32 taps[2][HL_GAUSSIAN_MAX_RADIUS + 2] = { { 0 } };
  const HlLaunch launch = {
    .program = "tuned/cpu/gaussian.cl",
    .options = FUSED_OPTIONS,
    .kernel = fusion.is_bloom ? "bloom_fused" : "blur_fused",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (tile),
              HL_TABLE (taps[0], sizeof taps[0]), HL_TABLE (taps[1], sizeof taps[1]),
              HL_INT (radius), HL_INT (hl_surface_is_opaque (job->input)),
              HL_INT (fusion.threshold), HL_FLOAT (fusion.intensity), HL_INT (fusion.onto_black),
              HL_INT (words) },
  };

  quantise (&fusion.across, taps[0]);
  quantise (&fusion.down, taps[1]);
  return hl_job_launch_workers (job, launch, strips * hl_count_parts (size.height, tile.height),
                                4 * (gsize) words, error);
}

/* The taps from the centre out. */
#define HALF_OF(taps)                                                                              \
  HL_TABLE ((taps).weights + (taps).radius, ((gsize) (taps).radius + 1) * sizeof (float)),         \
      HL_INT ((taps).radius)

static gboolean
launch_fused_floats (const HlJob *job, HlFusion fusion, GError **error)
{
  const HlSize size = hl_surface_get_size (job->input);
  const int rows = 2 * fusion.down.radius + 1;
  const int widest = MAX (DEEP_RING_BYTES / (int) sizeof (HlColour) / rows, MIN_STRIP);
  const int bands = hl_count_parts (
      size.height, RADII_A_BAND * MAX (fusion.down.radius, HL_GAUSSIAN_NARROW_RADIUS));
  const HlSize tile = { hl_count_parts (size.width, hl_count_parts (size.width, widest) * HL_LANES)
                            * HL_LANES,
                        hl_count_parts (size.height, bands) };
  /* The ring and one more row, each a cache line longer so that they fall into different sets. */
  const int pixels =
      (rows + 1) * (tile.width + 4) + 4 * hl_count_parts (2 * fusion.across.radius, 4);
  const HlLaunch launch = {
    .program = "tuned/cpu/gaussian-deep.cl",
    .options = FUSED_OPTIONS,
    .kernel = fusion.is_bloom ? "bloom_deep" : "blur_deep",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (tile), HALF_OF (fusion.across),
              HALF_OF (fusion.down), HL_INT (hl_surface_is_opaque (job->input)),
              HL_FLOAT (hl_fusion_get_limit (&fusion)), HL_FLOAT (fusion.intensity),
              HL_INT (fusion.onto_black), HL_INT (pixels) },
  };

  return hl_job_launch_workers (job, launch,
                                hl_count_parts (size.width, tile.width)
                                    * hl_count_parts (size.height, tile.height),
                                sizeof (HlColour) * (gsize) pixels, error);
}

gboolean
hl_gaussian_launch_on_buffers (const HlJob *job, HlFusion fusion, GError **error)
{
  return (hl_job_is_deep (job) ? launch_fused_floats : launch_fused_bytes) (job, fusion, error);
}
