/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/test-engine.h"

#include "engine/hl-recipe-text.h"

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

HlRecipe *
test_recipe (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlRecipe *recipe = hl_recipe_from_text (text, -1, NULL, &error);

  g_assert_no_error (error);
  return recipe;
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

/* Textbook kernels that move pixels let a sampler mix them, and a GPU's has weights of 8 bits.
 * Elsewhere the limit is a position in floats, which is coarse beside the slopes of noise. */
double
test_get_deep_tolerance (HlTarget target, const HlStepType *type, int tolerance)
{
  const gboolean coarse = target.path == HL_PATH_TEXTBOOK && hl_step_type_moves_pixels (type)
                          && hl_device_get_info (get_shared_device ())->type != HL_DEVICE_CPU;

  return coarse && tolerance > 0 ? tolerance : TEST_DEEP_TOLERANCE;
}
