/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-history.h"

/* An assignment that allows images at half size does not say how to halve them, or how to enlarge
 * them again. These list the usual ways. */

/* Rounded either way. */
gboolean hl_size_is_half_of (HlSize half, HlSize whole);

/* Adds to @histories what @history becomes if its pictures have the size @half from the first stage
 * on, or only at the last. */
gboolean hl_half_size_list_histories (const HlHistory *history,
                                      HlSize half,
                                      GPtrArray *histories,
                                      GError **error);

/* Adds to @images the enlargements of @image to the size @whole. */
gboolean hl_half_size_list_enlargements (const HlImage *image,
                                         HlSize whole,
                                         GPtrArray *images,
                                         GError **error);
