/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-token.h"

/* A file, and what it includes, may have this many bytes. */
#define HL_UNIT_MAX_LENGTH (4 << 20)

typedef enum
{
  HL_LANGUAGE_OPENCL,
  HL_LANGUAGE_CUDA,
} HlLanguage;

HlLanguage hl_language_tell (const char *text);

/* A user's file after preprocessing, which Halation does itself: it has to see every kernel and
 * every access before any compiler may run. */
typedef struct
{
  HlLanguage language;
  GStringChunk *strings;      /* holds the text of all that follows */
  GArray *tokens;             /* of HlToken: no comment, and at last the end */
  GArray *comments;           /* of HlToken, in the order of the files */
  GHashTable *words;          /* every word in the files, also where a condition hides it */
  GHashTable *constants;      /* each macro without parameters that was used → what it yields */
  GPtrArray *missing_headers; /* the quoted names of those that were passed over */
  GPtrArray *header_paths;    /* where it has looked for each quoted header, found or not */
} HlUnit;

/* Reads @text as the file at @path, with the headers beside it; its language is told by its
 * content. @macros (nullable) maps names to texts, and wins over the file's own definitions. */
HlUnit *hl_unit_new (const char *path, const char *text, GHashTable *macros, GError **error);
void hl_unit_free (HlUnit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlUnit, hl_unit_free)
