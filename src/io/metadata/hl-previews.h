/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Puts zeros in place of every JPEG file inside @data, wherever a maker has put it. */
void hl_previews_erase (guint8 *data, gsize length);

/* Empties the entries of a maker @note that point to a preview. Nothing moves. */
void hl_previews_erase_pointers (guint8 *note, gsize length);
