/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

gboolean hl_jxl_decode (HlDecoding *self, GError **error);
gboolean hl_jxl_encode (const HlEncoding *self, GError **error);

/* Goes through the whole file without decoding pixels: for its metadata and further frames, and to
 * see that it is not cut off. */
gboolean hl_jxl_survey (HlDecoding *self, GError **error);
