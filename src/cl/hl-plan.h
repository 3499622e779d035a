/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-devices.h"
#include "cl/hl-event.h"

/* One launch of a user's kernel as a value: what each argument is, and the range. It has no
 * handles, so it can be made in one process and run in another. */

typedef enum
{
  HL_PLAN_VALUE,
  HL_PLAN_LOCAL,
  HL_PLAN_SAMPLER,
  HL_PLAN_BUFFER,
  HL_PLAN_IMAGE,
} HlPlanKind;

/* An image has four channels of one of these. */
typedef enum
{
  HL_TEXEL_UNORM8,
  HL_TEXEL_UINT8,
  HL_TEXEL_INT16,
  HL_TEXEL_FLOAT,
} HlTexel;

typedef enum
{
  HL_ADDRESS_EDGE,
  HL_ADDRESS_CLAMP,
  HL_ADDRESS_REPEAT,
  HL_ADDRESS_MIRROR,
} HlAddressMode;

typedef struct
{
  HlAddressMode address;
  gboolean is_linear, is_normalized;
} HlSampler;

typedef struct
{
  HlPlanKind kind;
  gsize length;        /* in bytes */
  HlSize size;         /* of an image or a picture */
  gsize pixel_length;  /* the bytes from one pixel of a picture to the next; 0 if it is none */
  gsize colour_length; /* of those, how many hold colour, before any alpha; 0 for all */
  HlTexel texel;
  HlSampler sampler;
  gboolean is_written;   /* the kernel may change it */
  gboolean is_read_back; /* after the run, `content` is what the kernel has left */
  gboolean is_unchanged; /* from the last plan, at this position; `content` is not used */
  GBytes *content;       /* owned; all `length` bytes, or NULL for zeros */
  HlEventTimes upload_times, readback_times; /* after the run */
} HlPlanArgument;

typedef struct
{
  guint dimensions;
  gsize global[3], local[3]; /* 1 along the axes past `dimensions`; whole groups */
} HlRange;

typedef struct
{
  HlRange range;
  GArray *arguments;         /* of HlPlanArgument */
  HlEventTimes launch_times; /* after the run */
} HlPlan;

HlPlan *hl_plan_new (void);
HlPlan *hl_plan_copy (const HlPlan *self);
void hl_plan_free (HlPlan *self);

/* The position of the first picture that is written or, without one, that is read; or −1. */
int hl_plan_find_result (const HlPlan *self);

static inline HlPlanArgument *
hl_plan_get_argument (const HlPlan *self, guint index)
{
  return &g_array_index (self->arguments, HlPlanArgument, index);
}

/* Runs plans on one device, and keeps the memory of the last. It lives as long as its process. */
typedef struct _HlPlanRunner HlPlanRunner;

HlPlanRunner *hl_plan_runner_new (HlDevice *device);

/* @program was given to hl_program_add(). Returns the most work-items in a group, or 0 on error. */
gsize hl_plan_runner_get_max_group (HlPlanRunner *self,
                                    const char *program,
                                    const char *kernel,
                                    GError **error);

/* Waits for the kernel, and sets @ms to its time. */
gboolean hl_plan_runner_run (HlPlanRunner *self,
                             const char *program,
                             const char *kernel,
                             HlPlan *plan,
                             double *ms,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlPlan, hl_plan_free)
