/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What a step's code uses to launch its kernels. */

#include "cl/hl-launch.h"
#include "steps/hl-step.h"

/* The pixels that a tuned kernel on buffers takes at a time. */
#define HL_LANES 16

/* The pixels that a tuned kernel on image objects writes with WRITE_COLUMN. */
#define HL_COLUMN 4

/* A CPU's, in bytes. */
#define HL_CACHE_LINE 64

/* What the preludes of tuned/cpu and tuned/gpu need. A launch's own options must begin with them;
 * without any, hl_job_launch_workers() and hl_job_launch_columns() pass just these. */
#define HL_CPU_OPTIONS HL_DEFINE ("LANES", HL_LANES)
#define HL_GPU_OPTIONS HL_DEFINE ("COLUMN", HL_COLUMN)

/* The first arguments of a tuned kernel on buffers: each surface, and then its size. */
#define HL_SIZE(size)                                                                              \
  {                                                                                                \
    HL_ARG_VALUE, (HlSize[]){ (size) }, sizeof (HlSize)                                            \
  }
#define HL_BUFFERS(input, output)                                                                  \
  HL_READ_BUFFER (input), HL_SIZE (hl_surface_get_size (input)), HL_WRITE_BUFFER (output),         \
      HL_SIZE (hl_surface_get_size (output))

/* The same on image objects, which need only the output's size. */
#define HL_IMAGES(input, output)                                                                   \
  HL_READ_IMAGE (input), HL_WRITE_IMAGE (output), HL_SIZE (hl_surface_get_size (output))

/* Launches a kernel on image objects with the job's local size. Unless @launch says otherwise, it
 * has one work-item per output pixel, and makes the stage "result". */
gboolean hl_job_launch_pixels (const HlJob *job, HlLaunch launch, GError **error);

/* Launches a tuned kernel on image objects that writes its pixels with WRITE_COLUMN. */
gboolean hl_job_launch_columns (const HlJob *job, HlLaunch launch, GError **error);

/* Launches a kernel on buffers as a few work-items, each in a group of its own and with
 * @scratch_bytes of memory: a CPU thread is fastest on a long loop. The kernel shares @tasks out
 * among them, and takes the scratch memory, if any, as its last argument. */
gboolean hl_job_launch_workers (const HlJob *job,
                                HlLaunch launch,
                                int tasks,
                                gsize scratch_bytes,
                                GError **error);

/* Whether the job's input holds floats. */
static inline gboolean
hl_job_is_deep (const HlJob *job)
{
  return hl_surface_get_pixel_type (job->input) == HL_PIXELS_FLOATS;
}

static inline gboolean
hl_job_makes_bytes (const HlJob *job)
{
  return hl_surface_get_pixel_type (job->output) == HL_PIXELS_BYTES;
}

/* A surface like the job's input. */
HlSurface *hl_job_new_scratch (const HlJob *job);

/* The input with its colour times its alpha, as a sampler's linear filter needs it. */
HlSurface *hl_job_premultiply (const HlJob *job, GError **error);

/* For a descriptor's `is_opaque`. */
gboolean hl_job_always_opaque (const HlJob *job);
gboolean hl_job_opaque_before_result (const HlJob *job);

/* What to add before rounding, in levels: for the output's pixel (x, y) at 4(y % 4) + x % 4. It is
 * under half a level, and all 0 unless the job dithers. */
void hl_job_get_dither (const HlJob *job, float dither[16]);
