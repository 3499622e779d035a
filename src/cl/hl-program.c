/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-program.h"

#include "cl/hl-device-private.h"
#include "cl/hl-kernel-cache.h"
#include "cl/hl-program-private.h"

#include <glib/gi18n-lib.h>

#define BUNDLE "/org/halation/Halation/kernels/"
#define PRELUDE "prelude.cl"
#define EVERY_FILE "*.cl"

char *
hl_program_get_source (const char *program)
{
  g_autofree char *path = g_strconcat (BUNDLE, program, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return text != NULL ? g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text)) : NULL;
}

/* The path that @name has, seen from the folder of @program. */
static char *
find_neighbour (const char *program, const char *name)
{
  const char *slash = strrchr (program, '/');
  g_autofree char *folder = g_strdup_printf ("/%.*s", slash ? (int) (slash - program) : 0, program);
  g_autofree char *path = g_canonicalize_filename (name, folder);

  return g_strdup (path + 1);
}

char *
hl_program_get_prelude (const char *program)
{
  g_autofree char *path = find_neighbour (program, PRELUDE);

  return hl_program_get_source (path);
}

static gboolean append_source (GString *source, const char *program, const char *name);

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Appends each file beside @program but the prelude, in an order that keeps a compiler's cache. */
static gboolean
append_folder (GString *source, const char *program)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strconcat (BUNDLE, folder, NULL);
  g_auto (GStrv) names = g_resources_enumerate_children (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  if (names == NULL)
    return FALSE;
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (guint i = 0; names[i] != NULL; i++)
    if (!g_str_equal (names[i], PRELUDE))
      append_source (source, program, names[i]);
  return TRUE;
}

/* Appends the bundled file @name, seen from @program. A compiler cannot see into the bundle, so a
 * line `#include "NAME"` is replaced here by that file. A NAME may end in EVERY_FILE. */
static gboolean
append_source (GString *source, const char *program, const char *name)
{
  static const char directive[] = "#include \"";
  g_autofree char *path = find_neighbour (program, name);
  g_autofree char *text = hl_program_get_source (path);
  g_auto (GStrv) lines = NULL;

  if (text == NULL)
    return g_str_has_suffix (path, EVERY_FILE) && append_folder (source, path);
  lines = g_strsplit (text, "\n", -1);
  g_string_append_printf (source, "#line 1 \"%s\"\n", path);
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], directive)
        && append_source (source, path, g_strdelimit (lines[i] + strlen (directive), "\"", '\0')))
      g_string_append_printf (source, "#line %u \"%s\"\n", i + 2, path);
    else
      g_string_append_printf (source, "%s\n", lines[i]);
  return TRUE;
}

static char *
assemble (const char *program)
{
  GString *source = g_string_new (NULL);

  append_source (source, program, PRELUDE);
  return g_string_free (source, !append_source (source, "", program));
}

static char *
get_log (HlDevice *device, cl_program program, GError **error)
{
  g_autofree char *log = NULL;
  size_t size;

  if (!HL_OPENCL (error, clGetProgramBuildInfo, program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL,
                  &size))
    return NULL;
  log = g_malloc0 (size + 1);
  if (!HL_OPENCL (error, clGetProgramBuildInfo, program, device->id, CL_PROGRAM_BUILD_LOG, size,
                  log, NULL))
    return NULL;
  return g_utf8_make_valid (g_strstrip (log), -1);
}

/* OpenCL C 1.2 is the default. Asking for it with -cl-std makes PoCL 7 forget its image
 * functions. */
static cl_program
build (HlDevice *device, const char *source, const char *options, GError **error)
{
  g_auto (cl_program) program = NULL;
  cl_int status;

  if (hl_opencl_is_pocl (device->info.platform) && !hl_kernel_cache_check_room (error))
    return NULL;
  program = clCreateProgramWithSource (device->context, 1, &source, NULL, &status);
  if (!hl_opencl_check (status, "clCreateProgramWithSource", error))
    return NULL;
  status = clBuildProgram (program, 1, &device->id, options, NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE)
    {
      g_autofree char *log = get_log (device, program, error);

      if (log != NULL)
        g_set_error_literal (error, HL_ERROR, HL_ERROR_KERNEL, log);
      return NULL;
    }
  return hl_opencl_check (status, "clBuildProgram", error) ? g_steal_pointer (&program) : NULL;
}

static char *
make_key (const char *program, const char *options, const char *kernel)
{
  return g_strjoin ("\n", program, options != NULL ? options : "", kernel, NULL);
}

static gboolean
has_prefix (gpointer key, gpointer value, gpointer prefix)
{
  return g_str_has_prefix (key, prefix);
}

gboolean
hl_program_add (HlDevice *device, const char *program, const char *source, GError **error)
{
  /* With 64 registers each, the largest group of an NVIDIA GPU always fits. */
  const char *options =
      hl_opencl_is_nvidia (device->info.platform) ? "-cl-nv-maxrregcount=64" : NULL;
  cl_program built = build (device, source, options, error);
  g_autofree char *kernels = make_key (program, NULL, "");

  /* Typing in the editor makes one program after another, and those that fail take room too. */
  hl_kernel_cache_tidy ();
  if (built == NULL)
    return FALSE;
  g_hash_table_foreach_remove (device->kernels, has_prefix, kernels);
  g_hash_table_replace (device->programs, make_key (program, NULL, NULL), built);
  return TRUE;
}

char *
hl_program_get_log (HlDevice *device, const char *program, GError **error)
{
  g_autofree char *key = make_key (program, NULL, NULL);

  return get_log (device, g_hash_table_lookup (device->programs, key), error);
}

/* Older drivers have not been tried with an image as an operand of inline assembly. */
static gboolean
takes_ptx (const HlDeviceInfo *info)
{
  return hl_opencl_is_nvidia (info->platform) && g_ascii_strtoll (info->driver, NULL, 10) >= 580;
}

static cl_program
get_program (HlDevice *device, const char *name, const char *options, GError **error)
{
  g_autofree char *key = make_key (name, options, NULL);
  g_autofree char *source = NULL;
  g_autofree char *quiet = NULL;
  g_autoptr (GError) fault = NULL;
  cl_program program = g_hash_table_lookup (device->programs, key);

  if (program != NULL)
    return program;
  source = assemble (name);
  g_return_val_if_fail (source != NULL, NULL);
  /* Some compilers print their warnings on the user's terminal. */
  quiet = g_strjoin (" ", takes_ptx (&device->info) ? "-w -DTAKES_PTX" : "-w", options, NULL);
  program = build (device, source, quiet, &fault);
  if (program != NULL)
    g_hash_table_insert (device->programs, g_steal_pointer (&key), program);
  else
    hl_fail (error, fault->code == HL_ERROR_KERNEL ? HL_ERROR_OPENCL : (HlError) fault->code,
             _ ("“%s” could not build %s: %s"), device->info.name, name, fault->message);
  return program;
}

cl_kernel
hl_program_get_kernel (HlDevice *device,
                       const char *program,
                       const char *options,
                       const char *name,
                       GError **error)
{
  g_autofree char *key = make_key (program, options, name);
  cl_kernel kernel = g_hash_table_lookup (device->kernels, key);
  cl_program built;
  cl_int status;

  if (kernel != NULL)
    return kernel;
  built = get_program (device, program, options, error);
  if (built == NULL)
    return NULL;
  kernel = clCreateKernel (built, name, &status);
  if (!hl_opencl_check (status, "clCreateKernel", error))
    return NULL;
  g_hash_table_insert (device->kernels, g_steal_pointer (&key), kernel);
  return kernel;
}
