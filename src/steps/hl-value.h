/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"
#include "steps/hl-param.h"

/* A file that a parameter names, as it was read. It never changes, so copies of a step share it. */
typedef struct
{
  char *path;            /* absolute */
  char *text, *checksum; /* the checksum stands for the text when files are compared */
} HlStepFile;

/* What a parameter is set to. `kind` is the parameter's, and says which member holds the value. */
typedef struct
{
  HlParamKind kind;
  gboolean is_given; /* someone has set it, if only to its default */
  union
  {
    double real;
    gint64 integer;
    guint choice;
    struct
    {
      HlSize size; /* 0 × 0 if none is given */
      int depth;   /* its third side; 0 if none is given */
    };
    char *text;       /* a GRefString; NULL for "" */
    HlStepFile *file; /* owned; NULL if none is given */
  };
} HlValue;

/* @param's default. It owns nothing. */
HlValue hl_value_new_default (const HlParam *param);

/* For a scalar @kind. */
HlValue hl_value_new_number (HlParamKind kind, double number);
HlValue hl_value_new_file (const char *path, const char *text);
HlValue hl_value_copy (const HlValue *self);
void hl_value_clear (HlValue *self);
gboolean hl_value_equal (const HlValue *self, const HlValue *other);

/* A scalar of any kind, as a slider or a list takes it. */
double hl_value_get_number (const HlValue *self);

/* Replaces the value by what @text says. @param is not a file, which has to be read instead. Fails
 * with HL_ERROR_USAGE, and then changes nothing. */
gboolean hl_value_parse (HlValue *self, const HlParam *param, const char *text, GError **error);

/* The value as hl_value_parse() reads it, in any locale. */
char *hl_value_format (const HlValue *self, const HlParam *param);

/* "16x8", "16 × 8", "16, 8", "64" for 64 × 1, or nothing for 0 × 0. */
gboolean hl_value_parse_size (const char *text, HlSize *size);
