/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step-type.h"
#include "steps/kernel/source/hl-listing.h"
#include "steps/kernel/source/hl-unit.h"
#include "steps/kernel/source/hl-usage.h"

#define HL_ENTRY_POINT "entry-point"

/* A user's file, read as far as one kernel needs, and ready for a compiler. It never changes. */
typedef struct
{
  const char *name; /* of the file, for messages; interned */
  HlUnit *unit;     /* OpenCL C, also where the file is CUDA */
  HlSyntax *syntax;
  GPtrArray *kernel_names; /* all that the file defines, interned */
  const HlSymbol *kernel;  /* the entry point */
  const char *kernel_name; /* as the user wrote it */
  HlFlow *flow;
  HlUsage usage;
  GHashTable *hints;     /* word → value, from a CUDA file's host code */
  GPtrArray *overridden; /* the interned names of the macros and constants that words have set */
  HlListing *plain;      /* the user's code alone */
  HlListing *guarded;    /* with the guarded kernel after it; NULL if there can be none */
} HlUserFile;

/* It heeds the @words for the entry point, macros and constants. No compiler runs. */
HlUserFile *
hl_user_file_new (const HlStepFile *file, const HlWord *words, guint n_words, GError **error);
void hl_user_file_free (HlUserFile *self);

/* The word for one of the kernel's parameters; interned. */
const char *hl_user_file_name_argument (const HlUserFile *self, const HlSymbol *parameter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlUserFile, hl_user_file_free)
