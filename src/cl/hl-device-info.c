/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"

#include <glib/gi18n-lib.h>

const char *
hl_device_type_get_name (HlDeviceType type)
{
  static const char *const names[] = { "CPU", "GPU", "Other" };

  return names[type];
}

/* Drivers pad their names, and promise no encoding. */
static void
set_text (char field[HL_DEVICE_TEXT_SIZE], const char *text)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (text, -1));
  const char *end;

  g_strlcpy (field, valid, HL_DEVICE_TEXT_SIZE);
  g_utf8_validate (field, -1, &end);
  field[end - field] = '\0';
}

HlDeviceInfo
hl_device_info_of_host (void)
{
  HlDeviceInfo self = { .index = -1, .compute_units = 1, .shares_memory = TRUE };
  g_autoptr (GRegex) pattern = g_regex_new ("^model name\\s*:(.+)$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *processors = NULL;
  g_autofree char *model = NULL;

  if (g_file_get_contents ("/proc/cpuinfo", &processors, NULL, NULL)
      && g_utf8_validate (processors, -1, NULL) && g_regex_match (pattern, processors, 0, &match))
    model = g_match_info_fetch (match, 1);
  set_text (self.name, model != NULL ? model : _ ("This computer’s processor"));
  return self;
}

static gboolean
query_texts (HlDeviceInfo *self, cl_device_id id, GError **error)
{
  const struct
  {
    cl_device_info name;
    char *field;
  } texts[] = {
    { CL_DEVICE_NAME, self->name },
    { CL_DEVICE_VERSION, self->version },
    { CL_DRIVER_VERSION, self->driver },
  };
  cl_platform_id platform;
  char text[1024];

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      if (!HL_OPENCL (error, clGetDeviceInfo, id, texts[i].name, sizeof text, text, NULL))
        return FALSE;
      set_text (texts[i].field, text);
    }
  if (!HL_OPENCL (error, clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL)
      || !HL_OPENCL (error, clGetPlatformInfo, platform, CL_PLATFORM_NAME, sizeof text, text, NULL))
    return FALSE;
  set_text (self->platform, text);
  return TRUE;
}

static HlSize
make_size (const size_t sides[2])
{
  return (HlSize){ (int) MIN (sides[0], G_MAXINT), (int) MIN (sides[1], G_MAXINT) };
}

gboolean
hl_device_info_query (HlDeviceInfo *self, cl_device_id id, GError **error)
{
  cl_device_type type;
  cl_bool has_images, unified;
  size_t group[8], image[2];
  const struct
  {
    cl_device_info name;
    void *value;
    gsize size;
  } numbers[] = {
#define INTO(variable) &(variable), sizeof (variable)
    { CL_DEVICE_TYPE, INTO (type) },
    { CL_DEVICE_MAX_COMPUTE_UNITS, INTO (self->compute_units) },
    { CL_DEVICE_HOST_UNIFIED_MEMORY, INTO (unified) },
    { CL_DEVICE_GLOBAL_MEM_SIZE, INTO (self->memory) },
    { CL_DEVICE_MAX_MEM_ALLOC_SIZE, INTO (self->max_allocation) },
    { CL_DEVICE_LOCAL_MEM_SIZE, INTO (self->local_memory) },
    { CL_DEVICE_MAX_WORK_GROUP_SIZE, INTO (self->max_group) },
    { CL_DEVICE_MAX_WORK_ITEM_SIZES, INTO (group) },
    { CL_DEVICE_IMAGE_SUPPORT, INTO (has_images) },
    { CL_DEVICE_IMAGE2D_MAX_WIDTH, INTO (image[0]) },
    { CL_DEVICE_IMAGE2D_MAX_HEIGHT, INTO (image[1]) },
#undef INTO
  };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (!HL_OPENCL (error, clGetDeviceInfo, id, numbers[i].name, numbers[i].size, numbers[i].value,
                    NULL))
      return FALSE;

  self->type = (type & CL_DEVICE_TYPE_CPU)   ? HL_DEVICE_CPU
               : (type & CL_DEVICE_TYPE_GPU) ? HL_DEVICE_GPU
                                             : HL_DEVICE_OTHER;
  self->shares_memory = unified || self->type == HL_DEVICE_CPU;
  self->max_group_size = make_size (group);
  self->max_image = has_images ? make_size (image) : (HlSize){ 0, 0 };
  if (!query_texts (self, id, error))
    return FALSE;
  self->emulates_gpu = self->type == HL_DEVICE_CPU && g_str_equal (self->platform, "rusticl");
  return TRUE;
}
