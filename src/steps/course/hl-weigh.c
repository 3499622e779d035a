/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-weigh.h"

#include "steps/hl-job.h"

void
hl_weigh (const HlImage *input, HlImage *output, HlWeighing weighing)
{
  for (int y = 0; y < input->height; y++)
    for (int x = 0; x < input->width; x++)
      {
        const float *from = hl_image_float_pixel (input, x, y);
        float *to = hl_image_float_pixel (output, x, y);
        float sum = 0;

        for (int c = 0; c < 4; c++)
          sum += weighing.weights[c] * from[c];
        to[0] = to[1] = to[2] = sum;
        to[3] = weighing.keeps_alpha ? from[3] : 1;
      }
}

gboolean
hl_weigh_launch_on_buffers (const HlJob *job, HlWeighing weighing, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/cpu/weigh.cl",
    .kernel = "weigh_deep",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (weighing.weights),
              HL_INT (weighing.keeps_alpha) },
  };

  return hl_job_launch_workers (job, launch, job->output_rect.height, 0, error);
}
