/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-layout.h"
#include "app/shell/hl-messages.h"
#include "app/sidebar/hl-sidebar.h"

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

HlLayout *hl_window_get_layout (HlWindow *self);

#define hl_window_toast(w, ...) hl_toast (GTK_WINDOW (w), __VA_ARGS__)
#define hl_window_show_error(w, ...) hl_show_error (GTK_WINDOW (w), __VA_ARGS__)
#define hl_window_toast_with_remarks(w, ...) hl_toast_with_remarks (GTK_WINDOW (w), __VA_ARGS__)
#define hl_window_get_action(w, ...) hl_actions_get (GTK_WINDOW (w), __VA_ARGS__)
#define hl_window_add_shortcut(w, ...) hl_shortcut_add (GTK_WINDOW (w), __VA_ARGS__)
#define hl_window_add_page(w, ...) hl_layout_add_page (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_show_page(w, ...) hl_layout_show_page (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_add_tool(w, ...) hl_layout_add_tool (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_show_tool(w, ...) hl_layout_show_tool (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_add_strip(w, ...) hl_layout_add_strip (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_set_presenting(w, ...)                                                           \
  hl_layout_set_presenting (hl_window_get_layout (w), __VA_ARGS__)
#define hl_window_ask(w, q, f, d) hl_ask (GTK_WINDOW (w), q, (HlAnsweredFunc) (f), d)
#define hl_window_show_remarks(w, h, r, f, d)                                                      \
  hl_show_remarks (GTK_WINDOW (w), h, r, (HlAnsweredFunc) (f), d)
#define hl_window_choose(w, c, f, d) hl_choose (GTK_WINDOW (w), c, (HlChosenFunc) (f), d)
#define hl_window_choose_target(w, t, n, f, d)                                                     \
  hl_choose_target (GTK_WINDOW (w), hl_window_get_document (w), t, n, (HlTargetFunc) (f), d)
#define hl_window_add_actions(w, ...)                                                              \
  hl_actions_add_for_picture (GTK_WINDOW (w), hl_window_get_document (w), __VA_ARGS__)
