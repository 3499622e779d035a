/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <adwaita.h>

/* What a window shows where: its pages, the tool beside the canvas, the strips under it, and the
 * panels that can be hidden. It owns these actions:
 *   win.page (s)               shows the page of that name
 *   win.tool (s)               opens or closes the tool of that name; "" closes any
 *   win.sidebar, win.timings   toggles, which are remembered */
#define HL_TYPE_LAYOUT (hl_layout_get_type ())
G_DECLARE_FINAL_TYPE (HlLayout, hl_layout, HL, LAYOUT, GObject)

/* The widgets that it arranges, which the window's template makes and owns. */
typedef struct
{
  GtkWidget *header, *back_button, *open_button, *history_buttons, *editor_buttons;
  GtkStack *pages; /* with the pages "start" and "editor" */
  GtkWidget *canvas, *sidebar, *timings;
  GtkWidget *tool_pane;
  GtkLabel *tool_title;
  GtkStack *tools;
  GtkBox *strips;
  AdwBin *presented;
} HlLayoutWidgets;

HlLayout *hl_layout_new (GtkWindow *window, HlDocument *document, const HlLayoutWidgets *widgets);

GtkWindow *hl_layout_get_window (HlLayout *self);

/* Applies a value that is typed into a field but not yet entered, by moving the focus to the
 * canvas. */
void hl_layout_commit_typing (HlLayout *self);

/* A page takes the editor's place, with a way back. */
void hl_layout_add_page (HlLayout *self, const char *name, const char *title, GtkWidget *page);
void hl_layout_show_page (HlLayout *self, const char *name);

/* One tool is open at a time, and @trigger toggles it. A tool is mapped only while it is open. It
 * should fit into 320 × 380 pixels. */
void hl_layout_add_tool (HlLayout *self,
                         const char *name,
                         const char *title,
                         const char *trigger,
                         GtkWidget *tool);
void hl_layout_show_tool (HlLayout *self, const char *name);

/* The same, but @create makes the tool when it is first opened, which keeps start-up short. */
typedef GtkWidget *(*HlToolFunc) (gpointer data);
void hl_layout_add_lazy_tool (HlLayout *self,
                              const char *name,
                              const char *title,
                              const char *trigger,
                              HlToolFunc create,
                              gpointer data);

/* Puts @strip under the canvas. */
void hl_layout_add_strip (HlLayout *self, GtkWidget *strip);

/* Hides the header bar, shows @controls in the sidebar's place, and shows the timings whatever
 * their setting. The window has the style class "presenting" meanwhile. NULL goes back. */
void hl_layout_set_presenting (HlLayout *self, GtkWidget *controls);
