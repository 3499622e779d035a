/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/sidebar/hl-sidebar.h"
#include "io/hl-file.h"

/* The editor's window. Panels add themselves to it in add_panels(), in hl-window.c, and put their
 * menu items into ui/hl-window.ui. One with unsaved work of its own connects to "close-request",
 * which runs before the window's own question.
 *
 * Signal:
 *   gboolean files-dropped (GSList *files)  of GFile; TRUE keeps them from being opened */
#define HL_TYPE_WINDOW (hl_window_get_type ())
G_DECLARE_FINAL_TYPE (HlWindow, hl_window, HL, WINDOW, AdwApplicationWindow)

HlWindow *hl_window_new (GtkApplication *application);

HlDocument *hl_window_get_document (HlWindow *self);
HlPreview *hl_window_get_preview (HlWindow *self);
HlCanvas *hl_window_get_canvas (HlWindow *self);
HlSidebar *hl_window_get_sidebar (HlWindow *self);

/* Opens a picture, or a recipe, which is known by its extension. */
void hl_window_open (HlWindow *self, GFile *file);
gboolean hl_window_is_recipe (GFile *file);

/* Whether it has no picture, and none is on its way. */
gboolean hl_window_is_empty (HlWindow *self);

/* Asks for a name, and writes that stage at full size. */
void hl_window_save_stage (HlWindow *self, HlStageId stage);

/* Messages are plain text. A toast passes; an error stays until it is read, and a cancellation is
 * not shown. */
void hl_window_toast (HlWindow *self, const char *message);
void hl_window_show_error (HlWindow *self, const char *heading, const GError *error);

/* A toast that is followed by the sentences in @remarks, and stays long enough to read them. */
void hl_window_toast_with_remarks (HlWindow *self, const char *message, const char *const *remarks);

typedef struct
{
  const char *id, *label;
  AdwResponseAppearance appearance;
} HlResponse;

/* Its texts are plain. The first response is the one that changes nothing. */
typedef struct
{
  const char *heading, *body;
  const char *default_id;
  HlResponse responses[3]; /* those that are not needed stay empty */
} HlQuestion;

/* @answered (nullable) is called exactly once, and may close the window. A dialog that is closed,
 * or goes with the window, gives the first response. */
typedef void (*HlAnsweredFunc) (HlWindow *self, const char *id, gpointer data);
void
hl_window_ask (HlWindow *self, const HlQuestion *question, HlAnsweredFunc answered, gpointer data);

/* For remarks that a toast would not show for long enough, as the window is about to close. Calls
 * @read once they have been read, which is at once if there are none. */
void hl_window_show_remarks (HlWindow *self,
                             const char *heading,
                             const char *const *remarks,
                             HlAnsweredFunc read,
                             gpointer data);

/* Shows @chooser, starting in the last folder used, and takes it over. @chosen is called only if a
 * local file or folder was chosen. */
typedef void (*HlChosenFunc) (HlWindow *self, const char *path, gpointer data);
void hl_window_choose (HlWindow *self,
                       GtkFileChooserNative *chooser,
                       HlChosenFunc chosen,
                       gpointer data);

/* Asks where to write a file, and proposes @name, whose extension also completes a name that has
 * none. @backup says whether the user has agreed to lose a file that is there. */
typedef void (*HlTargetFunc) (HlWindow *self, const char *path, HlBackup backup, gpointer data);
void hl_window_choose_target (HlWindow *self,
                              const char *title,
                              const char *name,
                              HlTargetFunc chosen,
                              gpointer data);

/* Choosers for hl_window_choose(): one that also offers "All Files", and one for a folder. */
GtkFileChooserNative *hl_chooser_new_for_opening (const char *title, GtkFileFilter *filter);
GtkFileChooserNative *hl_chooser_new_for_folder (const char *title, const char *accept_label);

/* Adds "win." actions that are enabled only while a picture is open. */
void hl_window_add_actions (HlWindow *self, const GActionEntry *entries, int count, gpointer data);

GSimpleAction *hl_window_get_action (HlWindow *self, const char *name);

/* A key for an action such as "win.page::profile". The focused widget sees the key first. */
void hl_window_add_shortcut (HlWindow *self, const char *trigger, const char *detailed_action);

/* A page takes the editor's place, with a way back; "win.page::NAME" shows it too. */
void hl_window_add_page (HlWindow *self, const char *name, const char *title, GtkWidget *page);
void hl_window_show_page (HlWindow *self, const char *name);

/* One tool at a time is open beside the canvas; @trigger and "win.tool::NAME" toggle it, and ""
 * closes it. A tool is mapped only while it is open. It should fit into 320 × 380 pixels. */
void hl_window_add_tool (HlWindow *self,
                         const char *name,
                         const char *title,
                         const char *trigger,
                         GtkWidget *tool);
void hl_window_show_tool (HlWindow *self, const char *name);

/* Puts @strip under the canvas. */
void hl_window_add_strip (HlWindow *self, GtkWidget *strip);

/* Hides the header bar, the tool and the sidebar, and shows @controls in the sidebar's place and
 * the timings whatever their setting; the window has the style class "presenting" meanwhile. NULL
 * goes back. */
void hl_window_set_presenting (HlWindow *self, GtkWidget *controls);
