/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/test-engine.h"

#include "engine/hl-recipe-text.h"
#include "steps/hl-registry.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

static HlDevice *
open_default (HlDevices *devices)
{
  g_autoptr (GError) error = NULL;
  HlDevice *device = hl_devices_open (devices, NULL, NULL, &error);

  g_assert_no_error (error);
  return device;
}

static HlDevice *
get_shared_device (void)
{
  static HlDevices *devices;

  if (devices == NULL)
    devices = hl_devices_new ();
  return open_default (devices);
}

HlTarget
test_target (HlPath path)
{
  return (HlTarget){ path == HL_PATH_REFERENCE ? NULL : get_shared_device (), path };
}

HlTarget
test_target_like (HlDevices *devices,
                  HlPath path,
                  HlDeviceType type,
                  int max_group,
                  int local_memory,
                  int max_image_side)
{
  HlDeviceInfo info = *hl_device_get_info (get_shared_device ());
  g_autofree char *index = g_strdup_printf ("%d", info.index);
  g_autoptr (GError) error = NULL;
  HlTarget target = { .path = path };

  info.type = type;
  info.emulates_gpu = FALSE;
  info.shares_memory = type == HL_DEVICE_CPU;
  if (max_group > 0)
    {
      info.max_group = (gsize) max_group;
      info.max_group_size = (HlSize){ max_group, max_group };
    }
  if (local_memory > 0)
    info.local_memory = (guint64) local_memory;
  if (max_image_side > 0)
    info.max_image = (HlSize){ max_image_side, max_image_side };
  hl_devices_restrict (devices, &info);
  target.device = hl_devices_open (devices, index, NULL, &error);
  g_assert_no_error (error);
  return target;
}

void
test_add_on_paths (const TestOnPaths *tests)
{
  for (const TestOnPaths *test = tests; test->name != NULL; test++)
    for (guint path = 0; path < HL_N_PATHS; path++)
      {
        g_autofree char *name = g_strdup_printf ("/%s/%s", test->name, hl_path_get_name (path));

        g_test_add_data_func (name, GUINT_TO_POINTER (path), test->run);
      }
}

const HlStepType *
test_find_type (const char *name)
{
  const HlStepType *type = hl_registry_find (name, NULL);

  g_assert_nonnull (type);
  return type;
}

static char *cube_paths[2];

static void
remove_cubes (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cube_paths); i++)
    g_remove (cube_paths[i]);
}

/* A smooth table in which no axis is like another. */
static char *
write_cube (const char *header, int n_curves, int side)
{
  g_autoptr (GString) text = g_string_new (header);
  char *path;

  for (int i = 0; i < n_curves; i++)
    g_string_append_printf (text, "%f %f %f\n", pow (i / (n_curves - 1.0), 1.3),
                            i / (n_curves - 1.0), 0.1 + 0.8 * i / (n_curves - 1.0));
  for (int b = 0; b < side; b++)
    for (int g = 0; g < side; g++)
      for (int r = 0; r < side; r++)
        g_string_append_printf (text, "%f %f %f\n", (double) r * g / side / side,
                                (g + 0.3 * b) / side, sin (2.0 * (b - r) / side));
  close (g_file_open_tmp ("halation-XXXXXX.cube", &path, NULL));
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));
  return path;
}

const HlExample *
test_list_examples (const HlStepType *type)
{
  static HlExample tables[3];

  if (!g_str_equal (type->name, "lut"))
    return type->examples;
  if (tables[0].words == NULL)
    {
      cube_paths[0] = write_cube ("LUT_3D_SIZE 5\n", 0, 5);
      cube_paths[1] = write_cube ("LUT_1D_SIZE 9\nLUT_1D_INPUT_RANGE 0 1.5\nLUT_3D_SIZE 2\n", 9, 2);
      tables[0] = (HlExample){ g_strdup_printf ("file=%s", cube_paths[0]), 1 };
      tables[1] = (HlExample){ g_strdup_printf ("file=%s amount=0.6", cube_paths[1]), 1 };
      g_assert_cmpint (atexit (remove_cubes), ==, 0);
    }
  return tables;
}

HlRecipe *
test_recipe (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlRecipe *recipe = hl_recipe_from_text (text, -1, NULL, &error);

  g_assert_no_error (error);
  return recipe;
}

HlImage *
test_ask (HlPipeline *pipeline, const char *text, HlQuery query)
{
  g_autoptr (HlRecipe) recipe = test_recipe (text);
  g_autoptr (GError) error = NULL;
  HlImage *result;

  query.stage = HL_STAGE_FINAL;
  result = hl_pipeline_query (pipeline, recipe, &query, NULL, &error);
  g_assert_no_error (error);
  return result;
}

HlImage *
test_render (HlTarget target, HlImage *source, const char *text)
{
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlRecipe) recipe = test_recipe (text);
  g_autoptr (GError) error = NULL;
  HlImage *result = hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, &error);

  g_assert_no_error (error);
  return result;
}

/* A sampler mixes a glow, and the pixels that textbook kernels move; a GPU's has weights of 8 bits.
 * Elsewhere the limit is a position in floats, which is coarse beside the slopes of noise. */
double
test_get_deep_tolerance (HlTarget target, const HlStepType *type, int tolerance)
{
  const gboolean coarse = hl_device_get_info (get_shared_device ())->type != HL_DEVICE_CPU;

  if (coarse && type->summarise != NULL)
    return MAX (tolerance, TEST_DEEP_TOLERANCE);
  return coarse && target.path == HL_PATH_TEXTBOOK && hl_step_type_moves_pixels (type)
                 && tolerance > 0
             ? tolerance
             : TEST_DEEP_TOLERANCE;
}
