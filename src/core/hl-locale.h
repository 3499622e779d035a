/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Takes up the user's locale and finds the translations. A program calls this first. */
void hl_locale_init (void);
