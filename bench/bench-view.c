/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Usage: bench-view DEVICE IMAGE
 *
 * What a move of the first slider costs the window's worker: bloom and rotation of every pixel,
 * the shrink to a 1920 × 1080 view, and its read-back. Then what the whole picture costs to move.
 */

#include "bench-support.h"

typedef struct
{
  HlPipeline *pipeline;
  HlRecipe *recipe;
} Frame;

typedef struct
{
  HlTarget target;
  HlImage *image;
  gboolean is_read_back;
} Transfer;

static double
draw (gpointer data)
{
  const Frame *self = data;
  const HlQuery query = { .stage = HL_STAGE_FINAL, .shrink_to = { 1920, 1080 } };
  g_autoptr (GError) error = NULL;
  g_autoptr (HlImage) view = NULL;

  hl_step_set_number (hl_recipe_edit (self->recipe, 0), 0,
                      hl_step_get_number (hl_recipe_edit (self->recipe, 0), 0) + 1);
  view = hl_pipeline_query (self->pipeline, self->recipe, &query, NULL, &error);
  bench_check (error);
  return 0;
}

/* The pool has the memory from the time before. */
static double
transfer (gpointer data)
{
  const Transfer *self = data;
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&self->target, self->image);
  g_autoptr (HlRecipe) recipe = bench_parse ("flip");
  g_autoptr (GError) error = NULL;
  g_autoptr (HlImage) result = hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, &error);
  const HlReport *report = hl_pipeline_get_report (pipeline);

  bench_check (error);
  return self->is_read_back ? report->readback_ms : report->upload_ms;
}

static void
measure (const char *device, const char *path)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) image = bench_load (path);
  g_autoptr (HlRecipe) recipe = bench_parse ("bloom threshold=128 rotate angle=30");
  HlTarget target = bench_open (devices, device);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, image);
  double ms = bench_time (draw, &(Frame){ pipeline, recipe });
  const HlReport *report = hl_pipeline_get_report (pipeline);

  g_print ("Bloom, rotation and a full-HD view read back: %.2f ms by the wall clock, of which "
           "the two steps take %.2f and the read-back %.2f.\n",
           ms, hl_report_get_kernel_ms (report), report->readback_ms);
  g_print ("The whole picture: %.2f ms to upload, %.2f ms to read back.\n",
           bench_time (transfer, &(Transfer){ target, image, FALSE }),
           bench_time (transfer, &(Transfer){ target, image, TRUE }));
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      g_printerr ("Usage: bench-view DEVICE IMAGE\n");
      return EXIT_FAILURE;
    }
  measure (argv[1], argv[2]);
  return EXIT_SUCCESS;
}
