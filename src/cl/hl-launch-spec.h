/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"

/* What a launch of one of Halation's own kernels is to be. */

typedef enum
{
  HL_ARG_END,
  HL_ARG_VALUE,
  HL_ARG_TABLE,
  HL_ARG_SCRATCH,
  HL_ARG_READ,
  HL_ARG_WRITE,
  HL_ARG_WRITE_CLEARED,
} HlArgKind;

typedef struct
{
  HlArgKind kind;
  const void *data;
  gsize size;
  HlSurface *surface;
  HlStorage storage;
  GBytes *bytes;
} HlArg;

/* clang-format off */
#define HL_INT(value)          { HL_ARG_VALUE, &(gint32){ (value) }, sizeof (gint32) }
#define HL_FLOAT(value)        { HL_ARG_VALUE, &(float){ (float) (value) }, sizeof (float) }
#define HL_VALUE(variable)     { HL_ARG_VALUE, &(variable), sizeof (variable) }
#define HL_SCRATCH(size)       { HL_ARG_SCRATCH, NULL, (size) } /* global memory, not cleared */
#define HL_READ_IMAGE(s)       { HL_ARG_READ, NULL, 0, (s), HL_STORAGE_IMAGES }
#define HL_WRITE_IMAGE(s)      { HL_ARG_WRITE, NULL, 0, (s), HL_STORAGE_IMAGES }
#define HL_READ_BUFFER(s)      { HL_ARG_READ, NULL, 0, (s), HL_STORAGE_BUFFERS }
#define HL_WRITE_BUFFER(s)     { HL_ARG_WRITE, NULL, 0, (s), HL_STORAGE_BUFFERS }

/* A read-only buffer with a copy of the data. A large table comes as GBytes, which the host need
 * not copy or compare again. */
#define HL_TABLE(data, size)   { HL_ARG_TABLE, (data), (size) }
#define HL_SHARED_TABLE(b)     { HL_ARG_TABLE, g_bytes_get_data (b, NULL), g_bytes_get_size (b), \
                                 .bytes = (b) }
/* clang-format on */

#define HL_MAX_ARGS 24

/* A compiler option that gives a kernel the macro @name. @value must expand to an integer literal,
 * which reads the same in every locale. Options written side by side join into one string. */
#define HL_DEFINE(name, value) " -D" name "=" G_STRINGIFY (value)

typedef struct
{
  const char *program; /* such as "textbook/bloom.cl", or a name given to hl_program_add() */
  const char *options; /* made with HL_DEFINE(), or NULL; each set is built once */
  const char *kernel;
  const char *name;   /* for its timing, interned; NULL for the kernel's */
  const char *stage;  /* as in HlTiming */
  HlSize range;       /* work-items; a height of 0 makes it 1-D. It is rounded up to whole groups,
                       * so the kernel checks its bounds */
  HlSize group;       /* 0 × 0 to have one chosen; one past the device's limits is refused */
  HlSize usual_group; /* the one to choose if it fits; 0 × 0 for no preference */
  HlArg args[HL_MAX_ARGS];
} HlLaunch;
