/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <gtk/gtk.h>

/* Steps that read a file which is not code, as `lut` reads its table. */

/* The step for @file, going by its name, or NULL. */
const HlStepType *hl_step_files_find_type (GFile *file);

/* Adds the step for @file, which must have one, or says why not. */
void hl_step_files_open (GtkWindow *window, HlDocument *document, GFile *file);

/* Asks for a file, and adds a step of @type with it. */
void hl_step_files_choose (GtkWindow *window, HlDocument *document, const HlStepType *type);

/* Gives the card of such a step a button that asks for another file. */
void hl_step_files_add_button (HlDocument *document, GtkBox *card, guint index);
