/* SPDX-License-Identifier: GPL-3.0-or-later */

/* libvips as a peer of bench/run: three channels, from memory into memory that is made beforehand,
 * with integer convolution. Its cache is off, or it would not compute anything twice. */

#include "bench-support.h"

#include <vips/vips.h>

typedef struct
{
  VipsImage *input;
  const HlRecipe *recipe;
  guint8 *output;
} Job;

static int
blur (VipsImage *input, VipsImage **output, double sigma)
{
  /* The least amplitude that gives a radius of 3σ. */
  return vips_gaussblur (input, output, sigma, "min_ampl", 0.011, NULL);
}

/* Builds the step from t[1] on, with its result in t[0]; that stays NULL for an unknown step. */
static int
build (VipsImage *in, const HlRecipe *recipe, VipsImage **t)
{
  if (bench_is (recipe, "blur"))
    return blur (in, t, bench_get (recipe, "sigma"));
  if (bench_is (recipe, "flip"))
    return vips_flip (in, t, VIPS_DIRECTION_HORIZONTAL, NULL);
  if (bench_is (recipe, "enlarge"))
    return vips_zoom (in, t, 2, 2, NULL);
  if (bench_is (recipe, "resize"))
    return vips_resize (in, t, bench_get (recipe, "width") / in->Xsize, "kernel",
                        VIPS_KERNEL_LINEAR, NULL);
  if (bench_is (recipe, "grey"))
    return vips_colourspace (in, t, VIPS_INTERPRETATION_B_W, NULL);
  if (bench_is (recipe, "rotate"))
    return vips_rotate (in, &t[1], bench_get (recipe, "angle"), NULL)
           || vips_gravity (t[1], t, VIPS_COMPASS_DIRECTION_CENTRE, in->Xsize, in->Ysize, NULL);
  if (!bench_is (recipe, "bloom"))
    return 0;
  t[1] = vips_image_new_matrixv (3, 1, 0.299, 0.587, 0.114);
  return vips_recomb (in, &t[2], t[1], NULL)
         || vips_more_const1 (t[2], &t[3], bench_get (recipe, "threshold"), NULL)
         || vips_andimage (in, t[3], &t[4], NULL) || blur (t[4], &t[5], 1)
         || vips_add (in, t[5], &t[6], NULL) || vips_cast_uchar (t[6], t, NULL);
}

static double
run (gpointer data)
{
  const Job *job = data;
  VipsImage *owner = vips_image_new ();
  VipsImage **t = (VipsImage **) vips_object_local_array (VIPS_OBJECT (owner), 8);

  if (build (job->input, job->recipe, t) != 0)
    vips_error_exit (NULL);
  if (t[0] == NULL)
    exit (EXIT_SUCCESS);
  t[7] = vips_image_new_from_memory (job->output, VIPS_IMAGE_SIZEOF_IMAGE (t[0]), t[0]->Xsize,
                                     t[0]->Ysize, t[0]->Bands, t[0]->BandFmt);
  if (t[7] == NULL || vips_image_write (t[0], t[7]) != 0)
    vips_error_exit (NULL);
  g_object_unref (owner);
  return 0;
}

static double
measure (const char *path, const char *step)
{
  g_autoptr (HlRecipe) recipe = bench_parse (step);
  VipsImage *file = vips_image_new_from_file (path, NULL);
  Job job = { file != NULL ? vips_image_copy_memory (file) : NULL, recipe };
  g_autofree guint8 *output = NULL;

  if (job.input == NULL)
    vips_error_exit (NULL);
  job.output = output = g_malloc (MAX (4 * VIPS_IMAGE_SIZEOF_IMAGE (job.input), 1 << 26));
  return bench_time (run, &job);
}

int
main (int argc, char **argv)
{
  if (VIPS_INIT (argv[0]) != 0)
    vips_error_exit (NULL);
  vips_cache_set_max (0);
  if (argc == 3)
    g_print ("%f\n", measure (argv[1], argv[2]));
  else
    g_print ("libvips %d.%d.%d\n", vips_version (0), vips_version (1), vips_version (2));
  return EXIT_SUCCESS;
}
