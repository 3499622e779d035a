/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "io/hl-file.h"

#include <gtk/gtk.h>

/* File choosers. They start in the last folder used, and hold a reference to their window. */

/* The one for opening also offers "All Files". */
GtkFileChooserNative *hl_chooser_new_for_opening (const char *title, GtkFileFilter *filter);
GtkFileChooserNative *hl_chooser_new_for_saving (const char *title);
GtkFileChooserNative *hl_chooser_new_for_folder (const char *title, const char *accept_label);

GtkFileFilter *hl_filter_new_for_pictures (void);

/* Takes @chooser over. @chosen is called only if a local file or folder was chosen. */
typedef void (*HlChosenFunc) (GtkWindow *window, const char *path, gpointer data);
void
hl_choose (GtkWindow *window, GtkFileChooserNative *chooser, HlChosenFunc chosen, gpointer data);

/* Asks where to write a file, and proposes @name, whose extension also completes a name that has
 * none. @backup says whether the user has agreed to lose a file that is there; that is never so for
 * @document's own file. */
typedef void (*HlTargetFunc) (GtkWindow *window, const char *path, HlBackup backup, gpointer data);
void hl_choose_target (GtkWindow *window,
                       HlDocument *document,
                       const char *title,
                       const char *name,
                       HlTargetFunc chosen,
                       gpointer data);

/* The same with a @chooser that has extra controls, which @chosen can still read. @chosen is always
 * called, with a NULL path if nothing was chosen. */
void hl_choose_target_with (GtkWindow *window,
                            HlDocument *document,
                            GtkFileChooserNative *chooser,
                            const char *name,
                            HlTargetFunc chosen,
                            gpointer data);

/* Makes the next chooser start in the folder that holds @path. */
void hl_choosers_remember_folder (const char *path);
