/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-kernel-cache.h"
#include "core/hl-text.h"

#include <CL/cl_ext.h>
#include <glib/gi18n-lib.h>

#define MAX_LISTED 32

typedef struct
{
  cl_device_id id;
  HlDeviceInfo info;
  HlDevice *device; /* once it is open */
  char *fault;      /* why it is passed over, once that is known */
} Entry;

struct _HlDevices
{
  GArray *entries;
  GString *faults; /* of drivers that could not list their devices */
  gboolean has_pocl;
};

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_clear_pointer (&entry->device, hl_device_free);
  g_free (entry->fault);
}

/* Such a device may well pass the self-test, and then fail every step. */
static char *
find_shortcoming (const HlDeviceInfo *info)
{
  if (g_regex_match_simple ("^OpenCL 1\\.[01]\\b", info->version, 0, 0))
    return g_strdup_printf (_ ("“%s” was passed over: %s offers %s, and the steps need OpenCL 1.2"),
                            info->name, info->platform, info->version);
  if (hl_size_area (info->max_image) == 0)
    return g_strdup_printf (_ ("“%s” was passed over: %s offers no image objects on it"),
                            info->name, info->platform);
  return NULL;
}

/* Without its folder, PoCL would only say that it has no device. */
static gboolean
prepare_platform (HlDevices *self, cl_platform_id platform, GError **error)
{
  char name[1024];

  if (!HL_OPENCL (error, clGetPlatformInfo, platform, CL_PLATFORM_NAME, sizeof name, name, NULL))
    return FALSE;
  if (!hl_opencl_is_pocl (name))
    return TRUE;
  self->has_pocl = TRUE;
  hl_kernel_cache_tidy ();
  return hl_kernel_cache_check_room (error);
}

static gboolean
list_platform (HlDevices *self, cl_platform_id platform, GError **error)
{
  cl_device_id ids[MAX_LISTED];
  cl_uint count = 0;
  cl_int status;

  if (!prepare_platform (self, platform, error))
    return FALSE;
  status = clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, MAX_LISTED, ids, &count);
  if (status == CL_DEVICE_NOT_FOUND)
    return TRUE;
  if (!hl_opencl_check (status, "clGetDeviceIDs", error))
    return FALSE;
  for (cl_uint i = 0; i < MIN (count, MAX_LISTED); i++)
    {
      Entry entry = { .id = ids[i], .info.index = (int) self->entries->len };

      if (!hl_device_info_query (&entry.info, entry.id, error))
        return FALSE;
      entry.fault = find_shortcoming (&entry.info);
      g_array_append_val (self->entries, entry);
    }
  return TRUE;
}

static void
note_fault (HlDevices *self, const GError *error)
{
  g_string_append_printf (self->faults, _ ("An OpenCL driver was passed over: %s"), error->message);
  g_string_append_c (self->faults, '\n');
}

void
hl_devices_prepare_environment (void)
{
  g_setenv ("RUSTICL_ENABLE", "iris,radeonsi,nouveau,asahi,freedreno,panfrost", FALSE);
  /* PoCL sets this as it loads. Adding a variable then could reallocate the environment while other
   * threads read it. */
  g_setenv ("HWLOC_PLUGINS_PATH", "/dev/null", FALSE);
  hl_kernel_cache_claim ("pocl-steps");
}

HlDevices *
hl_devices_new (void)
{
  /* Some drivers race with themselves when two threads are the first to ask for their devices. */
  G_LOCK_DEFINE_STATIC (listing);
  HlDevices *self = g_new0 (HlDevices, 1);
  g_autoptr (GError) error = NULL;
  cl_platform_id platforms[MAX_LISTED];
  cl_uint count = 0;
  cl_int status;

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->faults = g_string_new (NULL);
  g_array_set_clear_func (self->entries, clear_entry);

  G_LOCK (listing);
  status = clGetPlatformIDs (MAX_LISTED, platforms, &count);
  if (status != CL_PLATFORM_NOT_FOUND_KHR && !hl_opencl_check (status, "clGetPlatformIDs", &error))
    note_fault (self, error);
  for (cl_uint i = 0; status == CL_SUCCESS && i < MIN (count, MAX_LISTED); i++)
    if (!list_platform (self, platforms[i], &error))
      {
        note_fault (self, error);
        g_clear_error (&error);
      }
  G_UNLOCK (listing);
  return self;
}

void
hl_devices_free (HlDevices *self)
{
  g_array_unref (self->entries);
  g_string_free (self->faults, TRUE);
  g_free (self);
}

guint
hl_devices_get_count (const HlDevices *self)
{
  return self->entries->len;
}

const HlDeviceInfo *
hl_devices_get_info (const HlDevices *self, guint index)
{
  return &g_array_index (self->entries, Entry, index).info;
}

const char *
hl_devices_get_fault (const HlDevices *self, guint index)
{
  return g_array_index (self->entries, Entry, index).fault;
}

void
hl_devices_restrict (HlDevices *self, const HlDeviceInfo *info)
{
  g_array_index (self->entries, Entry, info->index).info = *info;
}

/* A graphics card, then an integrated GPU, then a CPU; among equals, the most compute units. */
static int
compare_merit (gconstpointer a, gconstpointer b)
{
  const HlDeviceInfo *first = &(*(const Entry *const *) a)->info;
  const HlDeviceInfo *second = &(*(const Entry *const *) b)->info;
  static const int ranks[] = { [HL_DEVICE_GPU] = 0, [HL_DEVICE_CPU] = 1, [HL_DEVICE_OTHER] = 2 };

  if (first->type != second->type)
    return ranks[first->type] - ranks[second->type];
  if (first->shares_memory != second->shares_memory)
    return first->shares_memory - second->shares_memory;
  return (int) second->compute_units - (int) first->compute_units;
}

static gboolean
is_wanted (const HlDeviceInfo *info, const char *wanted)
{
  guint64 index;

  if (wanted == NULL || hl_text_same_name (wanted, hl_device_type_get_name (info->type)))
    return TRUE;
  return g_ascii_string_to_unsigned (wanted, 10, 0, G_MAXINT, &index, NULL)
         && (int) index == info->index;
}

static gboolean
open_entry (Entry *entry)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlDevice) device = NULL;

  if (entry->device != NULL || entry->fault != NULL)
    return entry->device != NULL;
  device = hl_device_new (entry->id, &entry->info, &error);
  if (device != NULL && hl_device_self_test (device, &error))
    entry->device = g_steal_pointer (&device);
  else
    entry->fault = g_strdup_printf (_ ("“%s” failed its self-test and was passed over: %s"),
                                    entry->info.name, error->message);
  return entry->device != NULL;
}

static void
explain_absence (const HlDevices *self, const char *wanted, const char *faults, GError **error)
{
  if (wanted != NULL && hl_text_same_name (wanted, "gpu"))
    hl_fail (error, HL_ERROR_NO_DEVICE, "%s%s", faults,
             _ ("No OpenCL GPU was found. Install your graphics card’s OpenCL driver: "
                "nvidia-opencl-icd, intel-opencl-icd or, for AMD, mesa-opencl-icd"));
  else if (wanted != NULL && g_ascii_isdigit (wanted[0]) && self->entries->len > 0)
    {
      g_autofree char *message = g_strdup_printf (
          _ ("There is no working OpenCL device %s. “halation-cli devices” lists them"), wanted);

      hl_fail (error, HL_ERROR_NO_DEVICE, "%s%s", faults, message);
    }
  else if (self->has_pocl)
    hl_fail (error, HL_ERROR_NO_DEVICE, "%s%s", faults, _ ("No OpenCL device can be used"));
  else
    hl_fail (error, HL_ERROR_NO_DEVICE, "%s%s", faults,
             wanted != NULL && hl_text_same_name (wanted, "cpu")
                 ? _ ("No OpenCL CPU device was found. Install pocl-opencl-icd")
                 : _ ("No OpenCL device was found. Install your graphics card’s OpenCL driver, or "
                      "pocl-opencl-icd, which runs on any processor"));
}

gboolean
hl_devices_check_name (const char *wanted, GError **error)
{
  return wanted == NULL || hl_text_same_name (wanted, "cpu") || hl_text_same_name (wanted, "gpu")
         || g_ascii_string_to_unsigned (wanted, 10, 0, G_MAXINT, NULL, NULL)
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("“%s” is not a device: give cpu, gpu or a number from “halation-cli "
                        "devices”"),
                     wanted);
}

HlDevice *
hl_devices_open (HlDevices *self, const char *wanted, GString *notices, GError **error)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  g_autoptr (GString) faults = g_string_new (self->faults->str);

  if (!hl_devices_check_name (wanted, error))
    return NULL;
  for (guint i = 0; i < self->entries->len; i++)
    if (is_wanted (hl_devices_get_info (self, i), wanted))
      g_ptr_array_add (candidates, &g_array_index (self->entries, Entry, i));
  g_ptr_array_sort (candidates, compare_merit);

  for (guint i = 0; i < candidates->len; i++)
    {
      Entry *entry = candidates->pdata[i];

      if (open_entry (entry))
        {
          if (notices != NULL)
            g_string_append (notices, faults->str);
          if (notices != NULL && entry->device->info.timed_by_host)
            g_string_append_printf (notices,
                                    _ ("“%s” does not time its kernels, so their times are the "
                                       "wall clock’s, and include the launch.\n"),
                                    entry->info.name);
          return entry->device;
        }
      g_string_append_printf (faults, "%s\n", entry->fault);
    }
  explain_absence (self, wanted, faults->str, error);
  return NULL;
}
