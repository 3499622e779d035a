/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

#include <gtk/gtk.h>

/* For as long as it lives, keeps a realized window's type at a fortieth of its screen's height,
 * which the back row can read. Code and sums can be made larger still.
 *
 * Signal, without arguments:
 *   changed   any of its sizes */
#define HL_TYPE_TYPE_SIZE (hl_type_size_get_type ())
G_DECLARE_FINAL_TYPE (HlTypeSize, hl_type_size, HL, TYPE_SIZE, GObject)

HlTypeSize *hl_type_size_new (GtkWindow *window);

/* The screen's size and the type's, in pixels. */
HlSize hl_type_size_get_screen (HlTypeSize *self);
int hl_type_size_get_em (HlTypeSize *self);

/* Plus, minus and 0 set the size of code and sums. Returns whether @key is one of them. */
gboolean hl_type_size_take_key (HlTypeSize *self, guint key);
gboolean hl_type_size_is_enlarged (HlTypeSize *self);
