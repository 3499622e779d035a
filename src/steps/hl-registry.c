/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-registry.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

/* One line a step. Each names a descriptor, hl_step_NAME, in that step's own file. */
/* clang-format off */
#define STEPS(X) \
  X (bloom) \
  X (adjust) \
  X (soft_bloom) \
  X (halation) \
  X (streaks) \
  X (vignette) \
  X (grain) \
  X (lut) \
  X (sharpen) \
  X (rotate) \
  X (blur) \
  X (flip) \
  X (grey) \
  X (channel) \
  X (enlarge) \
  X (resize) \
  X (crop) \
  X (kernel)
/* clang-format on */

#define DECLARE(name) extern const HlStepType hl_step_##name;
#define LIST(name) &hl_step_##name,

STEPS (DECLARE)

static const HlStepType *const types[] = { STEPS (LIST) NULL };

const HlStepType *const *
hl_registry_get_types (void)
{
  return types;
}

const HlStepType *
hl_registry_find (const char *name, GError **error)
{
  const char *names[G_N_ELEMENTS (types)] = { NULL };

  for (gsize i = 0; types[i] != NULL; i++)
    {
      if (hl_text_same_name (name, types[i]->name))
        return types[i];
      names[i] = types[i]->name;
    }
  hl_fail (error, HL_ERROR_USAGE, _ ("There is no step “%s”. Did you mean “%s”?"), name,
           hl_text_nearest (name, names));
  return NULL;
}
