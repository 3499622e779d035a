/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The reader of .cube files: colour look-up tables, as Resolve, Adobe and G'MIC write them. */

#include "core/hl-error.h"

#define HL_CUBE_MAX_1D_SIZE 65536
#define HL_CUBE_MAX_3D_SIZE 129

/* For the `max` of a file parameter: room for the largest cube with 16 decimals. */
#define HL_CUBE_MAX_MEBIBYTES 128

typedef struct
{
  int size;             /* entries along each axis: at least 2, or 0 if there is no such table */
  float min[3], max[3]; /* the inputs at the first and the last entry; min is below max */
  float *rgb;           /* `size` finite triples, or size³ with red changing fastest, then green */
} HlCubeTable;

/* It has at least one of its tables. With both, a colour goes through `curves` first. Tables for
 * video's levels have been scaled, so that black is 0 and white is 1. */
typedef struct
{
  HlCubeTable curves;  /* the 1-D table */
  HlCubeTable lattice; /* the 3-D table */
} HlCube;

/* Reads @text the same in every locale. Fails with HL_ERROR_DAMAGED or HL_ERROR_TOO_LARGE, in a
 * message that starts with the line. */
HlCube *hl_cube_parse (const char *text, GError **error);
void hl_cube_free (HlCube *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCube, hl_cube_free)
