/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-kernel.h"

#include "steps/kernel/hl-host.h"
#include "steps/kernel/hl-layout.h"
#include "steps/kernel/hl-signature.h"

#include <glib/gi18n-lib.h>

#define BINDING (HL_PARAM_OPTIONAL | HL_PARAM_BINDING)

static const HlChoice alpha_choices[] = {
  [HL_ALPHA_AUTO] = { "auto", N_ ("Automatic") },
  [HL_ALPHA_KEEP] = { "keep", N_ ("Keep") },
  [HL_ALPHA_OPAQUE] = { "opaque", N_ ("Opaque") },
  { NULL },
};

/* Those after the file have a hyphen, so none is an argument's name. */
static const HlParam params[] = {
  [HL_KERNEL_FILE] = { "file", .kind = HL_PARAM_FILE, .max = 1 },
  [HL_KERNEL_ENTRY_POINT] = { HL_ENTRY_POINT, N_ ("Kernel"), N_ ("Entry point"),
                              .kind = HL_PARAM_TEXT, .flags = BINDING | HL_PARAM_DECLARES },
  [HL_KERNEL_INPUT_LAYOUT] = { "input-layout", N_ ("Input layout"), N_ ("Input layout"),
                               .kind = HL_PARAM_CHOICE, .flags = BINDING,
                               .choices = hl_layout_choices },
  [HL_KERNEL_OUTPUT_LAYOUT] = { "output-layout", N_ ("Output layout"), N_ ("Output layout"),
                                .kind = HL_PARAM_CHOICE, .flags = BINDING,
                                .choices = hl_layout_choices },
  [HL_KERNEL_OUTPUT_SIZE] = { "output-size", N_ ("Output size"), N_ ("Output size"),
                              .kind = HL_PARAM_TEXT, .flags = BINDING },
  [HL_KERNEL_GLOBAL_SIZE] = { "global-size", N_ ("Global size"), N_ ("Global size"),
                              .kind = HL_PARAM_TEXT, .flags = BINDING },
  [HL_KERNEL_OUTPUT_ALPHA] = { "output-alpha", N_ ("Alpha"), N_ ("Output alpha"),
                               .kind = HL_PARAM_CHOICE, .flags = BINDING,
                               .choices = alpha_choices },
  [HL_KERNEL_FULL_SCALE] = { "full-scale", N_ ("Full scale"), N_ ("The value of white in a buffer"),
                             .kind = HL_PARAM_REAL, .flags = BINDING, .max = G_MAXUINT16 },
  { NULL },
};

static gboolean
read_output_size (const HlStep *step, HlSize input, HlSize *size, GError **error)
{
  const char *text = hl_step_get_text (step, HL_KERNEL_OUTPUT_SIZE);
  const char *name = params[HL_KERNEL_OUTPUT_SIZE].name;
  HlExtents extents;

  *size = input;
  if (*text == '\0' && hl_signature_of (step)->clues.swaps_sides)
    text = "HxW";
  if (*text == '\0' || hl_signature_of (step)->n_outputs == 0)
    return TRUE;
  if (!hl_words_read_extents (name, text, (HlShape){ input, 1 }, 2, &extents, error))
    return FALSE;
  *size = (HlSize){ (int) extents.sides[0], (int) extents.sides[1] };
  return TRUE;
}

static HlSize
get_size (const HlStep *step, HlSize input)
{
  HlSize size;

  /* Past what a number holds, it is past the limit too. */
  return read_output_size (step, input, &size, NULL) ? size : (HlSize){ G_MAXINT, G_MAXINT };
}

static gboolean
check_argument (const HlStep *step, const HlArgument *argument, GError **error)
{
  const char *text =
      argument->role != HL_ROLE_SLIDER ? hl_step_get_text (step, argument->param) : "";
  HlExtents extents;
  HlSampler sampler;
  HlTable table;

  if (*text == '\0')
    return TRUE;
  if (argument->role == HL_ROLE_SAMPLER)
    return hl_words_read_sampler (argument->name, text, &sampler, error);
  if (argument->role == HL_ROLE_LOCAL)
    return hl_words_read_extents (argument->name, text, (HlShape){ { 1, 1 }, 1 }, 2, &extents,
                                  error);
  if (argument->role == HL_ROLE_OUTPUT && !(argument->usage.mode & HL_ACCESS_WRITE))
    return hl_fail (error, HL_ERROR_USAGE, _ ("The kernel does not write to “%s”"), argument->name);
  if (argument->role == HL_ROLE_TABLE && argument->type->is_write_only)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("%s is an image, and takes @input, @source or a step’s number such as @1"),
                    argument->name);
  if (argument->role != HL_ROLE_TABLE && argument->role != HL_ROLE_VECTOR)
    return TRUE;
  if (!hl_words_read_table (argument->name, text, &table, error))
    return FALSE;
  g_array_unref (table.numbers);
  return TRUE;
}

static gboolean
check (const HlStep *step, GError **error)
{
  const HlSignature *signature = hl_signature_of (step);
  const char *global_size = hl_step_get_text (step, HL_KERNEL_GLOBAL_SIZE);
  HlExtents extents;
  HlSize size;

  for (guint i = 0; i < signature->n_arguments; i++)
    if (!check_argument (step, &signature->arguments[i], error))
      return FALSE;
  return read_output_size (step, (HlSize){ 1, 1 }, &size, error)
         && (*global_size == '\0'
             || hl_words_read_extents (params[HL_KERNEL_GLOBAL_SIZE].name, global_size,
                                       (HlShape){ { 1, 1 }, 1 }, 3, &extents, error));
}

static gboolean
is_opaque (const HlJob *job)
{
  return FALSE;
}

const GPtrArray *
hl_kernel_get_entry_points (const HlStep *step)
{
  return hl_signature_of (step)->file->kernel_names;
}

const GPtrArray *
hl_kernel_get_headers (const HlStep *step)
{
  return hl_signature_of (step)->file->unit->header_paths;
}

const HlStepType hl_step_kernel = {
  .name = "kernel",
  .title = N_ ("Kernel"),
  .summary = N_ ("Runs your own OpenCL or CUDA kernel"),
  .flags = HL_STEP_USER_CODE,
  .params = params,
  .examples = (const HlExample[]){ { NULL } },
  .declare = hl_signature_declare,
  .check = check,
  .get_size = get_size,
  .is_opaque = is_opaque,
  .textbook = hl_host_run,
};
