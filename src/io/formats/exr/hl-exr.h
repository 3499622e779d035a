/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

gboolean hl_exr_decode (HlDecoding *self, GError **error);
gboolean hl_exr_encode (const HlEncoding *self, GError **error);
