/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-tree.h"

/* @tokens end with HL_TOKEN_KIND_END, and outlive the result. */
HlSyntax *hl_syntax_new (const HlToken *tokens);
void hl_syntax_free (HlSyntax *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSyntax, hl_syntax_free)
