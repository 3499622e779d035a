/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "lab/profile/hl-sweep-request.h"

#include <adwaita.h>

/* The fields in which a sweep is described: its lines, and what it goes over. */
#define HL_TYPE_SWEEP_FORM (hl_sweep_form_get_type ())
G_DECLARE_FINAL_TYPE (HlSweepForm, hl_sweep_form, HL, SWEEP_FORM, GtkBox)

/* Relative names of kernel files start at @folder (nullable). */
void hl_sweep_form_fill (HlSweepForm *self,
                         const char *const *lines,
                         const char *over,
                         const char *folder);

/* Proposes a sweep of @document's steps over size, unless someone has filled the form in. */
void hl_sweep_form_suggest (HlSweepForm *self, HlDocument *document);

/* A kernel that @document runs has the text that it has there, saved or not. After a mistake this
 * returns NULL, and the form shows why. */
HlSweepRequest *hl_sweep_form_read (HlSweepForm *self, HlDocument *document, const HlWish *wish);

/* Its fields as the command line takes them. */
char *hl_sweep_form_get_words (HlSweepForm *self);

/* The kernel files that @request would run and @document does not, each after a line break. */
char *hl_sweep_form_list_strange_files (const HlSweepRequest *request, HlDocument *document);
