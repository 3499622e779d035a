/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"
#include "steps/kernel/source/hl-token.h"

typedef enum
{
  HL_FINDING_OUT_OF_BOUNDS,
  HL_FINDING_UNWRITTEN,
  HL_FINDING_RACE,
  HL_FINDING_DIVERGENT_BARRIER,
  HL_FINDING_UNINITIALISED,
  HL_FINDING_SAMPLER,
  HL_FINDING_NOT_A_NUMBER,
  HL_FINDING_WARNING,
} HlFindingKind;

/* One kind of fault on one line of a kernel. Reference-counted. */
typedef struct
{
  HlFindingKind kind;
  int step; /* its place in the recipe */
  HlPlace place;
  char *message;    /* what happened, and the usual cure */
  guint dimensions; /* of `item`; 0 if it is about no one work-item */
  gsize item[3];    /* the global id of the first that it was seen in */
  HlSize size;      /* of the picture that `pixels` is about */
  guint8 *pixels;   /* a bit for each that it affects; or NULL */
  gboolean is_hint; /* a warning that any other finding on its line makes needless */
} HlFinding;

HlFinding *hl_finding_new (HlFindingKind kind, HlPlace place);
HlFinding *hl_finding_ref (HlFinding *self);
void hl_finding_unref (HlFinding *self);

/* @index counts along the rows. */
void hl_finding_add_pixel (HlFinding *self, gsize index);

static inline gboolean
hl_finding_has_pixel (const HlFinding *self, gsize index)
{
  return self->pixels != NULL && self->pixels[index / 8] >> index % 8 & 1;
}

/* The name is for the command line and JSON; the title is translated. */
const char *hl_finding_kind_get_name (HlFindingKind kind);
const char *hl_finding_kind_get_title (HlFindingKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlFinding, hl_finding_unref)
