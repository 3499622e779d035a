/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GEGL as a peer of bench/run, from memory into memory. It works in floats, and its bloom is a wide
 * one, so that stands against soft-bloom. Each run has a new graph, or it would come from a cache.
 */

#include "bench-support.h"

#include <gegl.h>

typedef struct
{
  GeglBuffer *input;
  const HlRecipe *recipe;
  HlImage *output;
} Job;

static GeglNode *
add_step (GeglNode *graph, const HlRecipe *recipe, const GeglRectangle *input, HlSize output)
{
  if (bench_is (recipe, "blur"))
    return gegl_node_new_child (graph, "operation", "gegl:gaussian-blur", "std-dev-x",
                                bench_get (recipe, "sigma"), "std-dev-y",
                                bench_get (recipe, "sigma"), NULL);
  if (bench_is (recipe, "soft-bloom"))
    return gegl_node_new_child (graph, "operation", "gegl:bloom", "radius", input->width / 40.0,
                                NULL);
  if (bench_is (recipe, "rotate"))
    return gegl_node_new_child (graph, "operation", "gegl:rotate", "degrees",
                                bench_get (recipe, "angle"), "origin-x", input->width / 2.0,
                                "origin-y", input->height / 2.0, NULL);
  if (bench_is (recipe, "resize") || bench_is (recipe, "enlarge"))
    return gegl_node_new_child (
        graph, "operation", "gegl:scale-size", "x", (double) output.width, "y",
        (double) output.height, "sampler",
        bench_is (recipe, "resize") ? GEGL_SAMPLER_LINEAR : GEGL_SAMPLER_NEAREST, NULL);
  if (bench_is (recipe, "grey"))
    return gegl_node_new_child (graph, "operation", "gegl:gray", NULL);
  exit (EXIT_SUCCESS);
}

static double
run (gpointer data)
{
  const Job *job = data;
  const HlSize size = hl_image_get_size (job->output);
  GeglNode *graph = gegl_node_new ();
  GeglNode *step = add_step (graph, job->recipe, gegl_buffer_get_extent (job->input), size);

  gegl_node_link (
      gegl_node_new_child (graph, "operation", "gegl:buffer-source", "buffer", job->input, NULL),
      step);
  gegl_node_blit (step, 1, GEGL_RECTANGLE (0, 0, size.width, size.height),
                  babl_format ("R'G'B'A u8"), job->output->pixels, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);
  g_object_unref (graph);
  return 0;
}

static double
measure (const char *path, const char *step)
{
  g_autoptr (HlImage) image = bench_load (path);
  g_autoptr (HlRecipe) recipe = bench_parse (step);
  HlSize size = hl_step_get_size (hl_recipe_get (recipe, 0), hl_image_get_size (image));
  g_autoptr (GError) error = NULL;
  g_autoptr (HlImage) output = hl_image_new (size.width, size.height, &error);
  const GeglRectangle whole = { 0, 0, image->width, image->height };
  Job job = { gegl_buffer_new (&whole, babl_format ("R'G'B'A u8")), recipe, output };

  bench_check (error);
  gegl_buffer_set (job.input, &whole, 0, NULL, image->pixels, GEGL_AUTO_ROWSTRIDE);
  return bench_time (run, &job);
}

int
main (int argc, char **argv)
{
  gegl_init (NULL, NULL);
  if (argc == 3)
    g_print ("%f\n", measure (argv[1], argv[2]));
  else
    g_print ("GEGL %d.%d.%d\n", GEGL_MAJOR_VERSION, GEGL_MINOR_VERSION, GEGL_MICRO_VERSION);
  return EXIT_SUCCESS;
}
