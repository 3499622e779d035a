/* SPDX-License-Identifier: GPL-3.0-or-later */

/* NVIDIA's NPP as a peer of bench/run: RGBA in pitched device memory, timed by CUDA events. Where
 * NPP has several ways to do a step, the fastest counts. */

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

#include <npp.h>

#define CHECK(call) check ((int) (call), #call)

using Job = std::function<void ()>;

static void
check (int status, const char *call)
{
  if (status == 0)
    return;
  fprintf (stderr, "%s gave %d\n", call, status);
  exit (EXIT_FAILURE);
}

struct Image
{
  NppiSize size;
  Npp8u *pixels;
  int pitch;

  Image (int width, int height, int channels = 4) : size{ width, height }
  {
    pixels = nppiMalloc_8u_C1 (width * channels, height, &pitch);
    CHECK (pixels == nullptr);
  }

  NppiRect
  rect () const
  {
    return { 0, 0, size.width, size.height };
  }
};

static Image
load_ppm (const char *path)
{
  FILE *file = fopen (path, "rb");
  int width, height;

  CHECK (file == nullptr || fscanf (file, "P6 %d %d 255%*c", &width, &height) != 2);

  std::vector<Npp8u> rgb (3 * (size_t) width * height), rgba (4 * (size_t) width * height, 255);
  Image image (width, height);

  CHECK (fread (rgb.data (), rgb.size (), 1, file) != 1);
  fclose (file);
  for (size_t i = 0; i < rgb.size (); i++)
    rgba[i / 3 * 4 + i % 3] = rgb[i];
  CHECK (cudaMemcpy2D (image.pixels, image.pitch, rgba.data (), 4 * width, 4 * width, height,
                       cudaMemcpyHostToDevice));
  return image;
}

static NppStreamContext
make_context ()
{
  NppStreamContext context = {};
  cudaDeviceProp device;

  CHECK (cudaGetDeviceProperties (&device, 0));
  context.nMultiProcessorCount = device.multiProcessorCount;
  context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  context.nSharedMemPerBlock = device.sharedMemPerBlock;
  context.nCudaDevAttrComputeCapabilityMajor = device.major;
  context.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return context;
}

/* The full window, and a pass along each axis. */
static std::vector<Job>
make_blurs (Image in, Image out, int sigma, NppStreamContext context)
{
  const int radius = 3 * sigma, count = 2 * radius + 1;
  const NppiPoint origin = { 0, 0 };
  const Image between (in.size.width, in.size.height);
  std::vector<float> taps;
  float *weights;

  for (int k = -radius; k <= radius; k++)
    taps.push_back (expf (-0.5f * k * k / (sigma * sigma)) / (2.5066f * sigma));
  CHECK (cudaMalloc (&weights, count * sizeof (float)));
  CHECK (cudaMemcpy (weights, taps.data (), count * sizeof (float), cudaMemcpyHostToDevice));

  std::vector<Job> jobs = { [=] {
    CHECK (nppiFilterRowBorder32f_8u_C4R_Ctx (in.pixels, in.pitch, in.size, origin, between.pixels,
                                              between.pitch, in.size, weights, count, radius,
                                              NPP_BORDER_REPLICATE, context));
    CHECK (nppiFilterColumnBorder32f_8u_C4R_Ctx (between.pixels, between.pitch, in.size, origin,
                                                 out.pixels, out.pitch, in.size, weights, count,
                                                 radius, NPP_BORDER_REPLICATE, context));
  } };
  if (sigma == 1)
    jobs.push_back ([=] {
      CHECK (nppiFilterGaussBorder_8u_C4R_Ctx (in.pixels, in.pitch, in.size, origin, out.pixels,
                                               out.pitch, in.size, NPP_MASK_SIZE_7_X_7,
                                               NPP_BORDER_REPLICATE, context));
    });
  return jobs;
}

static std::vector<Job>
make_blooms (Image in, Image out, int threshold, NppStreamContext context)
{
  const NppiSize size = in.size;
  const Image grey (size.width, size.height, 1), mask (size.width, size.height, 1);
  const Image bright (size.width, size.height), glow (size.width, size.height);
  std::vector<Job> jobs;

  for (const Job &blur : make_blurs (bright, glow, 1, context))
    jobs.push_back ([=] {
      CHECK (nppiRGBToGray_8u_AC4C1R_Ctx (in.pixels, in.pitch, grey.pixels, grey.pitch, size,
                                          context));
      CHECK (nppiCompareC_8u_C1R_Ctx (grey.pixels, grey.pitch, threshold, mask.pixels, mask.pitch,
                                      size, NPP_CMP_GREATER, context));
      CHECK (cudaMemsetAsync (bright.pixels, 0, (size_t) bright.pitch * size.height));
      CHECK (nppiCopy_8u_C4MR_Ctx (in.pixels, in.pitch, bright.pixels, bright.pitch, size,
                                   mask.pixels, mask.pitch, context));
      blur ();
      CHECK (nppiAdd_8u_C4RSfs_Ctx (in.pixels, in.pitch, glow.pixels, glow.pitch, out.pixels,
                                    out.pitch, size, 0, context));
    });
  return jobs;
}

static Job
make_resize (Image in, int width, int method, NppStreamContext context)
{
  const Image out (width, (int) lround ((double) in.size.height * width / in.size.width));

  return [=] {
    CHECK (nppiResize_8u_C4R_Ctx (in.pixels, in.pitch, in.size, in.rect (), out.pixels, out.pitch,
                                  out.size, out.rect (), method, context));
  };
}

/* NPP leaves the corners as they were, so it is spared clearing them. */
static Job
make_rotate (Image in, Image out, double degrees, NppStreamContext context)
{
  const double c = cos (degrees * M_PI / 180), s = sin (degrees * M_PI / 180);
  const double x = in.size.width / 2.0, y = in.size.height / 2.0;

  return [=] {
    CHECK (nppiRotate_8u_C4R_Ctx (in.pixels, in.size, in.pitch, in.rect (), out.pixels, out.pitch,
                                  out.rect (), -degrees, x - c * x + s * y, y - s * x - c * y,
                                  NPPI_INTER_LINEAR, context));
  };
}

static std::vector<Job>
make_jobs (Image in, const char *step)
{
  const NppStreamContext context = make_context ();
  const Image out (in.size.width, in.size.height), grey (in.size.width, in.size.height, 1);
  int value = 1;

  if (strcmp (step, "blur") == 0 || sscanf (step, "blur sigma=%d", &value) == 1)
    return make_blurs (in, out, value, context);
  if (sscanf (step, "bloom threshold=%d", &value) == 1)
    return make_blooms (in, out, value, context);
  if (sscanf (step, "rotate angle=%d", &value) == 1)
    return { make_rotate (in, out, value, context) };
  /* NPP has no area filter for enlarging. */
  if (sscanf (step, "resize width=%d", &value) == 1)
    return { make_resize (in, value,
                          strstr (step, "linear") || value >= in.size.width ? NPPI_INTER_LINEAR
                                                                            : NPPI_INTER_SUPER,
                          context) };
  if (strcmp (step, "enlarge") == 0)
    return { make_resize (in, 2 * in.size.width, NPPI_INTER_NN, context) };
  if (strcmp (step, "flip") == 0)
    return { [=] {
      CHECK (nppiMirror_8u_C4R_Ctx (in.pixels, in.pitch, out.pixels, out.pitch, in.size,
                                    NPP_VERTICAL_AXIS, context));
    } };
  if (strcmp (step, "grey") == 0)
    return { [=] {
      CHECK (nppiRGBToGray_8u_AC4C1R_Ctx (in.pixels, in.pitch, grey.pixels, grey.pitch, in.size,
                                          context));
      CHECK (nppiDup_8u_C1C4R_Ctx (grey.pixels, grey.pitch, out.pixels, out.pitch, in.size,
                                   context));
    } };
  return {};
}

static float
time_job (const Job &job)
{
  std::vector<float> times (61);
  cudaEvent_t start, end;

  CHECK (cudaEventCreate (&start));
  CHECK (cudaEventCreate (&end));
  for (float &ms : times)
    {
      CHECK (cudaEventRecord (start));
      job ();
      CHECK (cudaEventRecord (end));
      CHECK (cudaEventSynchronize (end));
      CHECK (cudaEventElapsedTime (&ms, start, end));
    }
  std::sort (times.begin (), times.end ());
  return times[times.size () / 2];
}

int
main (int argc, char **argv)
{
  float best = INFINITY;

  if (argc != 3)
    {
      printf ("NPP %d.%d\n", nppGetLibVersion ()->major, nppGetLibVersion ()->minor);
      return EXIT_SUCCESS;
    }
  for (const Job &job : make_jobs (load_ppm (argv[1]), argv[2]))
    best = std::min (best, time_job (job));
  if (std::isfinite (best))
    printf ("%f\n", best);
  return EXIT_SUCCESS;
}
