/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "io/hl-save.h"

#include <gtk/gtk.h>

/* What the user chooses about a saved picture. The controls are the file chooser's own, so that
 * saving takes one dialog, also through a portal. */

/* Adds only those that make a difference to this @stage of @document, set as @options has them. */
void hl_save_choices_add (GtkFileChooser *chooser,
                          HlDocument *document,
                          HlStageId stage,
                          const HlSaveOptions *options);

/* A choice that was not offered gives its default. */
HlSaveOptions hl_save_choices_read (GtkFileChooser *chooser);

/* Appends the options that ask the same of halation-cli. */
void hl_save_choices_append_words (GString *command, const HlSaveOptions *options);
