/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* The formats that the desktop has a GdkPixbuf loader for, other than Halation's own. */

/* A descriptor that reads files of @content_type, or NULL. It lasts as long as the process. */
const HlFormat *hl_desktop_find_format (const char *content_type);

/* Fills the image of @decoding from a @pixbuf of the same size. */
void hl_desktop_store_pixbuf (HlDecoding *decoding, const GdkPixbuf *pixbuf);
