/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-layout.h"
#include "steps/kernel/hl-signature.h"

/* All that a host decides before a launch. Words come first, then guesses. */
typedef struct
{
  const HlStep *step;
  const HlSignature *signature;
  HlDeviceInfo device;
  gsize max_group; /* of this kernel on that device */
  HlSize input_size, output_size;
  gboolean has_alpha, has_colour;        /* of the input */
  HlSize sizes[HL_MAX_REGIONS];          /* of each picture */
  gboolean is_deep[HL_MAX_REGIONS];      /* whether it is of floats */
  HlPixelLayout layouts[HL_MAX_REGIONS]; /* HL_PIXELS_AUTO while only a trial run can tell */
  GArray *numbers[HL_MAX_REGIONS];       /* of each table and named buffer, as doubles; borrowed */
  char global_size[32];                  /* the guess, as a word; "" before there is one */
} HlBinding;

/* While its layout is unknown, a row has room for this many scalars a pixel. */
#define HL_TRIAL_PITCH 8

/* Sets each layout that the words or the types settle. Fails for one that the type cannot hold. */
gboolean hl_binding_guess_layouts (HlBinding *self, GError **error);

/* Whether a word has set the layout of the argument at @index. */
gboolean hl_binding_has_given_layout (const HlBinding *self, guint index);

HlPixelFormat hl_binding_get_format (const HlBinding *self, guint index);

/* Whether the argument at @index holds a deep picture in whole numbers of fewer than 16 bits. */
gboolean hl_binding_loses_depth (const HlBinding *self, guint index);

/* W, H and C for the global size. */
HlShape hl_binding_get_shape (const HlBinding *self);

/* For a kernel that has no picture: the elements of its first named buffer. Else 0. */
gsize hl_binding_count_buffer_elements (const HlBinding *self);

/* The global size that a host would pass if nothing spoke against it, as a word. */
void hl_binding_guess_global_size (HlBinding *self);

/* The range, rounded up to whole groups. @wanted (nullable) is set to the range before that. */
gboolean
hl_binding_get_range (const HlBinding *self, HlRange *range, HlExtents *wanted, GError **error);

/* The value of the HL_ROLE_MEASURE argument at @index. */
gboolean hl_binding_measure (const HlBinding *self, guint index, double *value, GError **error);

/* The word for a sampler: the given one, the host code's, or the default. */
const char *hl_binding_get_sampler (const HlBinding *self, guint index);
