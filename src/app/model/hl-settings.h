/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Finds the schema in the build folder and under any prefix too. */
GSettings *hl_settings_new (void);
