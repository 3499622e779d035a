/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

/* Makes a decoded image of floats what core/hl-image.h promises: finite, with straight alpha, and
 * with sRGB's tone curve in place of a `transfer` that is not the profile's. */
void hl_light_settle (const HlDecoding *decoding);
