/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Usage: bench-edit DEVICE IMAGE
 *
 * How long the window's worker takes for a new picture after an edit of a user's kernel, and after
 * a move of its slider. With POCL_CACHE_DIR set to an empty folder, it also counts the files that
 * PoCL compiles during the moves. */

#include "bench-support.h"
#include "core/hl-stats.h"
#include "steps/hl-registry.h"
#include "steps/kernel/sandbox/hl-sandbox-child.h"

#define N_EDITS 9
#define N_MOVES 51

/* Each is a 3 × 3 box blur. EDIT is a number that no cache has seen. */
static const struct
{
  const char *name, *text;
} kernels[] = {
  { "OpenCL, images",
    "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;"
    "kernel void blur (read_only image2d_t in, write_only image2d_t out,"
    "                  float gain /* 0..2 = 1 */) {"
    "  int2 at = (int2) (get_global_id (0), get_global_id (1)); float4 sum = 1.0f / EDIT;"
    "  for (int k = 0; k < 9; k++)"
    "    sum += read_imagef (in, edge, at + (int2) (k % 3 - 1, k / 3 - 1));"
    "  write_imagef (out, at, (float4) (gain * sum.xyz / 9, 1)); }" },
  { "OpenCL, buffers",
    "kernel void blur (global const uchar4 *in, global uchar4 *out, int w, int h,"
    "                  float gain /* 0..2 = 1 */) {"
    "  int x = get_global_id (0), y = get_global_id (1); float4 sum = 1.0f / EDIT;"
    "  for (int k = 0; k < 9; k++)"
    "    sum += convert_float4 (in[clamp (y + k / 3 - 1, 0, h - 1) * w"
    "                              + clamp (x + k % 3 - 1, 0, w - 1)]);"
    "  out[y * w + x] = convert_uchar4_sat (gain * sum / 9); }" },
  { "CUDA, RGB",
    "__global__ void blur (const unsigned char *in, unsigned char *out, int w, int h,"
    "                      float gain /* 0..2 = 1 */) {"
    "  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;"
    "  for (int c = 0; c < 3 && x < w && y < h; c++) { float sum = 1.0f / EDIT;"
    "    for (int k = 0; k < 9; k++)"
    "      sum += in[3 * (min (max (y + k / 3 - 1, 0), h - 1) * w"
    "                     + min (max (x + k % 3 - 1, 0), w - 1)) + c];"
    "    out[3 * (y * w + x) + c] = fminf (gain * sum / 9, 255); } }" },
};

static guint
count_files (const char *path)
{
  g_autoptr (GDir) folder = path != NULL ? g_dir_open (path, 0, NULL) : NULL;
  guint count = 0;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);

      count += 1 + count_files (inner);
    }
  return count;
}

static void
draw (HlPipeline *pipeline, const HlRecipe *recipe)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlImage) view =
      hl_pipeline_query (pipeline, recipe, &(HlQuery){ .stage = HL_STAGE_FINAL }, NULL, &error);

  bench_check (error);
}

static double
time_edit (HlPipeline *pipeline, HlRecipe *recipe, const char *text)
{
  g_autofree char *edited =
      g_strdup_printf ("#define EDIT %d\n%s", g_random_int_range (1000, G_MAXINT32), text);
  const double started = hl_now_ms ();
  g_autoptr (GError) error = NULL;

  hl_step_set_file (hl_recipe_edit (recipe, 0), "/blur.cl", edited, &error);
  bench_check (error);
  draw (pipeline, recipe);
  return hl_now_ms () - started;
}

static double
time_move (HlPipeline *pipeline, HlRecipe *recipe, double gain)
{
  HlStep *step = hl_recipe_edit (recipe, 0);
  const double started = hl_now_ms ();

  hl_step_set_number (step, (guint) hl_step_find_param (step, "gain"), gain);
  draw (pipeline, recipe);
  return hl_now_ms () - started;
}

static void
measure (HlPipeline *pipeline, const char *name, const char *text)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  g_auto (HlStep) step = { 0 };
  double edits[N_EDITS], moves[N_MOVES];
  guint n_files, n_compiled;

  hl_step_init (&step, hl_registry_find ("kernel", NULL));
  hl_recipe_insert (recipe, 0, &step);
  time_edit (pipeline, recipe, text);
  n_files = count_files (g_getenv ("POCL_CACHE_DIR"));
  for (int i = 0; i < N_EDITS; i++)
    edits[i] = time_edit (pipeline, recipe, text);
  n_compiled = count_files (g_getenv ("POCL_CACHE_DIR")) - n_files;
  for (int i = 0; i < N_MOVES; i++)
    moves[i] = time_move (pipeline, recipe, 2.0 * i / N_MOVES);
  g_print ("| %s | %.0f | %u | %.1f | %u |\n", name, hl_stats_of (edits, N_EDITS).median,
           n_compiled / N_EDITS, hl_stats_of (moves, N_MOVES).median,
           count_files (g_getenv ("POCL_CACHE_DIR")) - n_files - n_compiled);
}

static void
measure_all (const char *device, const char *path)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) image = bench_load (path);
  const HlTarget target = bench_open (devices, device);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, image);

  g_print ("| Kernel | An edit | Files compiled | A move | Files compiled in %d |\n"
           "|---|--:|--:|--:|--:|\n",
           N_MOVES);
  for (gsize i = 0; i < G_N_ELEMENTS (kernels); i++)
    measure (pipeline, kernels[i].name, kernels[i].text);
}

int
main (int argc, char **argv)
{
  hl_sandbox_child_take_over (argc, argv);
  if (argc != 3)
    {
      g_printerr ("Usage: bench-edit DEVICE IMAGE\n");
      return EXIT_FAILURE;
    }
  measure_all (argv[1], argv[2]);
  return EXIT_SUCCESS;
}
