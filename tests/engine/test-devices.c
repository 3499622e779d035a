/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drivers with faults. The linker sends some OpenCL calls here, and they lie about a real one. */

#include "engine/hl-dispatch.h"
#include "support/test-engine.h"

#include <CL/cl.h>

/* While it has a version, each platform lists a graphics card before its own devices. */
static struct
{
  const char *version;
  cl_bool has_images;
  cl_device_id behind;
} card;
static gboolean clock_stands_still;
static const char *platform_name;

#define CARD_ID ((cl_device_id) &card)
#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
WRAP (clGetDeviceIDs);
WRAP (clGetDeviceInfo);
WRAP (clGetEventProfilingInfo);
WRAP (clGetPlatformInfo);

cl_int
__wrap_clGetDeviceIDs (cl_platform_id platform,
                       cl_device_type type,
                       cl_uint room,
                       cl_device_id *ids,
                       cl_uint *count)
{
  cl_int status;

  if (card.version == NULL)
    return __real_clGetDeviceIDs (platform, type, room, ids, count);
  status = __real_clGetDeviceIDs (platform, type, room - 1, ids + 1, count);
  if (status == CL_SUCCESS)
    {
      ids[0] = CARD_ID;
      card.behind = ids[1];
      (*count)++;
    }
  return status;
}

cl_int
__wrap_clGetDeviceInfo (cl_device_id id,
                        cl_device_info name,
                        size_t room,
                        void *value,
                        size_t *size)
{
  if (id != CARD_ID)
    return __real_clGetDeviceInfo (id, name, room, value, size);
  if (name == CL_DEVICE_NAME || name == CL_DEVICE_VERSION)
    g_strlcpy (value, name == CL_DEVICE_NAME ? "Old card" : card.version, room);
  else if (name == CL_DEVICE_TYPE)
    *(cl_device_type *) value = CL_DEVICE_TYPE_GPU;
  else if (name == CL_DEVICE_HOST_UNIFIED_MEMORY || name == CL_DEVICE_IMAGE_SUPPORT)
    *(cl_bool *) value = name == CL_DEVICE_IMAGE_SUPPORT && card.has_images;
  else if (name == CL_DEVICE_MAX_COMPUTE_UNITS)
    *(cl_uint *) value = 9999;
  else
    return __real_clGetDeviceInfo (card.behind, name, room, value, size);
  return CL_SUCCESS;
}

cl_int
__wrap_clGetEventProfilingInfo (cl_event event,
                                cl_profiling_info name,
                                size_t room,
                                void *value,
                                size_t *size)
{
  if (!clock_stands_still)
    return __real_clGetEventProfilingInfo (event, name, room, value, size);
  *(cl_ulong *) value = name - CL_PROFILING_COMMAND_QUEUED;
  return CL_SUCCESS;
}

cl_int
__wrap_clGetPlatformInfo (cl_platform_id platform,
                          cl_platform_info name,
                          size_t room,
                          void *value,
                          size_t *size)
{
  if (platform_name == NULL || name != CL_PLATFORM_NAME)
    return __real_clGetPlatformInfo (platform, name, room, value, size);
  g_strlcpy (value, platform_name, room);
  return CL_SUCCESS;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void
assert_passed_over (const char *version, cl_bool has_images, const char *pattern)
{
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (HlDevices) devices = NULL;
  HlDevice *chosen;

  card.version = version;
  card.has_images = has_images;
  devices = hl_devices_new ();
  card.version = NULL;

  chosen = hl_devices_open (devices, NULL, notices, NULL);
  g_assert_cmpstr (hl_device_get_info (chosen)->name, !=, "Old card");
  g_assert_true (g_pattern_match_simple (pattern, notices->str));
  g_assert_true (g_pattern_match_simple (pattern, hl_devices_get_fault (devices, 0)));
  g_assert_null (hl_devices_open (devices, "0", NULL, &error));
  g_assert_true (g_pattern_match_simple (pattern, error->message));
}

static void
test_too_old (void)
{
  assert_passed_over ("OpenCL 1.1 Mesa 22.3.6", CL_TRUE, "*Old card*OpenCL 1.1*need OpenCL 1.2*");
}

static void
test_without_images (void)
{
  assert_passed_over ("OpenCL 3.0", CL_FALSE, "*Old card*no image objects*");
}

static void
test_clock (gconstpointer stands_still)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (HlImage) source = test_image_noise (300, 500, FALSE, 1);
  g_autoptr (HlRecipe) recipe = test_recipe ("flip grey");
  g_autoptr (GCancellable) in_bands = g_cancellable_new ();
  g_autoptr (HlPipeline) pipeline = NULL;
  HlTarget target = { .path = HL_PATH_TEXTBOOK };
  const HlReport *report;

  clock_stands_still = GPOINTER_TO_INT (stands_still);
  target.device = hl_devices_open (devices, NULL, notices, NULL);
  pipeline = hl_pipeline_new (&target, source);
  hl_image_unref (hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, in_bands, NULL));
  report = hl_pipeline_get_report (pipeline);

  g_assert_cmpint (report->device.timed_by_host, ==, clock_stands_still);
  g_assert_cmpint (strstr (notices->str, "wall clock") != NULL, ==, clock_stands_still);
  g_assert_cmpuint (report->timings->len, ==, 2);
  /* The clock that stands still would give a nanosecond for each band. */
  for (guint i = 0; i < report->timings->len; i++)
    g_assert_cmpfloat (g_array_index (report->timings, HlTiming, i).ms, >, 1e-4);
  clock_stands_still = FALSE;
}

static HlStorage
get_tuned_storage (const char *platform)
{
  g_autoptr (HlDevices) devices = NULL;

  platform_name = platform;
  devices = hl_devices_new ();
  platform_name = NULL;
  return hl_dispatch_get_storage (
      &(HlTarget){ hl_devices_open (devices, "cpu", NULL, NULL), HL_PATH_TUNED }, (HlSize){ 9, 9 });
}

static void
test_emulated_gpu (void)
{
  g_assert_cmpint (get_tuned_storage ("rusticl"), ==, HL_STORAGE_IMAGES);
  g_assert_cmpint (get_tuned_storage ("another"), ==, HL_STORAGE_BUFFERS);
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/too-old", test_too_old);
  g_test_add_func ("/without-images", test_without_images);
  g_test_add_data_func ("/clock/runs", GINT_TO_POINTER (FALSE), test_clock);
  g_test_add_data_func ("/clock/stands-still", GINT_TO_POINTER (TRUE), test_clock);
  g_test_add_func ("/emulated-gpu", test_emulated_gpu);
  return g_test_run ();
}
