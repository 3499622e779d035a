/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-device-private.h"

/* Fails unless @device builds and runs a small kernel correctly. It also finds out whether the host
 * has to time the device's kernels. */
gboolean hl_self_test_run (HlDevice *device, GError **error);
