/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

/* Turns the image of @decoding upright. */
gboolean hl_orientation_apply (HlDecoding *decoding, GError **error);
