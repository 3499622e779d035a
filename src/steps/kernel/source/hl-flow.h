/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-syntax.h"

/* A set of regions, one bit each. A region is a kernel's argument, by its position, or an array
 * that some pointer is made to point into. */
typedef guint64 HlRegions;

#define HL_MAX_REGIONS 63
/* The pointer may also lead somewhere that is no region. */
#define HL_REGION_UNKNOWN ((HlRegions) 1 << HL_MAX_REGIONS)

typedef enum
{
  HL_ACCESS_READ = 1 << 0,
  HL_ACCESS_WRITE = 1 << 1,
} HlAccessMode;

typedef enum
{
  HL_ACCESS_ELEMENT, /* a[i], *p or p->x */
  HL_ACCESS_ATOMIC,
  HL_ACCESS_VECTOR, /* vloadn or vstoren */
  HL_ACCESS_IMAGE,
  HL_ACCESS_UNSEEN, /* a pointer goes where it cannot be followed */
} HlAccessKind;

/* One place in the source that touches memory. */
typedef struct
{
  HlAccessKind kind;
  HlAccessMode mode;
  const HlNode *node;    /* the expression or the call */
  const HlNode *pointer; /* the pointer or the image within it */
  HlRegions regions;
  const HlSymbol *array; /* or NULL: the array that it indexes by name, in place of `regions` */
} HlAccess;

/* What one kernel runs, and where its pointers and images go. */
typedef struct
{
  const HlSyntax *syntax;
  const HlSymbol *kernel;
  GPtrArray *functions;    /* the definitions that it reaches, itself first */
  GHashTable *definitions; /* the same by name */
  GPtrArray *regions;      /* of HlSymbol */
  GArray *accesses;        /* of HlAccess, inner ones before those around them */
  gboolean is_understood;  /* if not, the accesses are incomplete */
} HlFlow;

/* @kernel has at most HL_MAX_REGIONS parameters. */
HlFlow *hl_flow_new (const HlSyntax *syntax, const HlSymbol *kernel);
void hl_flow_free (HlFlow *self);

/* The definition that a call runs, or NULL for one of OpenCL's own functions. */
const HlSymbol *hl_flow_find_callee (const HlFlow *self, const HlNode *call);

/* Calls @visit for each node of the functions that the kernel reaches. */
typedef void (*HlNodeFunc) (const HlNode *node, const HlSymbol *function, gpointer data);
void hl_flow_visit (const HlFlow *self, HlNodeFunc visit, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlFlow, hl_flow_free)
