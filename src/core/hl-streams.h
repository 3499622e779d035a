/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Makes a closed or abandoned standard stream harmless: writing to it fails, and nothing else
 * happens. Call it before any file is opened. */
void hl_streams_init (void);
