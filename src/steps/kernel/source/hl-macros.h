/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-token.h"

/* The macros that are defined at some point of a file. */
typedef struct _HlMacros HlMacros;

/* The text of the tokens that they make goes into @strings, which outlives them. */
HlMacros *hl_macros_new (GStringChunk *strings);
void hl_macros_free (HlMacros *self);

/* @tokens are the @count that follow "#define"; there is at least one. */
gboolean hl_macros_define (HlMacros *self, const HlToken *tokens, gsize count, GError **error);
void hl_macros_undefine (HlMacros *self, const char *name);
gboolean hl_macros_has (const HlMacros *self, const char *name);

/* Appends @count tokens to @output, with the macros among them expanded. */
gboolean hl_macros_expand (HlMacros *self,
                           const HlToken *tokens,
                           gsize count,
                           GArray *output,
                           GError **error);

/* The names of the macros without parameters that have been expanded, in that order. */
const GPtrArray *hl_macros_get_used (const HlMacros *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlMacros, hl_macros_free)
