/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "app/shell/hl-layout.h"
#include "lab/hl-coursework.h"

/* The page "profile", on which kernels are benchmarked. Among its actions:
 *   win.sweep (s)      hl_profile_page_sweep(), from the current folder and without trust
 *   win.against-copy   a toggle for the chart of a sweep */
#define HL_TYPE_PROFILE_PAGE (hl_profile_page_get_type ())
G_DECLARE_FINAL_TYPE (HlProfilePage, hl_profile_page, HL, PROFILE_PAGE, AdwBin)

/* Adds the page and its actions to the window, which owns the result. */
HlProfilePage *hl_profile_page_add_to (HlLayout *layout, HlPreview *preview);

/* Shows the page, and writes the coursework in place of any running benchmark. */
void hl_profile_page_export_coursework (HlProfilePage *self, const HlCourseworkOptions *options);

/* Shows the page, and starts the sweep that @words describe as the command line does:
 * "'STEPS'… --over 'NAME=…' [--runs N] [--against-copy]". Kernel files are named from @folder
 * (nullable) on. Unless they are @trusted, it asks before it runs one that the document does not.
 */
void hl_profile_page_sweep (HlProfilePage *self,
                            const char *words,
                            const char *folder,
                            gboolean trusted);

/* Such words for the sweep that is filled in; NULL if another race is chosen. */
char *hl_profile_page_get_sweep (HlProfilePage *self);

/* Cancels a race or a sweep, but not the coursework that is being written. */
void hl_profile_page_stop_timing (HlProfilePage *self);
