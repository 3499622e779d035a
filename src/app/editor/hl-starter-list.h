/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* What the editor offers while it has no file: the examples, the textbook kernels, the drafts and
 * a file of the user's. It uses the actions of hl-kernel-actions.h. */
#define HL_TYPE_STARTER_LIST (hl_starter_list_get_type ())
G_DECLARE_FINAL_TYPE (HlStarterList, hl_starter_list, HL, STARTER_LIST, AdwBin)
