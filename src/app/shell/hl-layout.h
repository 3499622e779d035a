/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <adwaita.h>

/* What a window shows where: its pages, the tool beside the canvas, the strips under it, and the
 * panels that can be hidden. It owns these actions:
 *   win.page (s)               shows the page of that name
 *   win.tool (s)               opens or closes the tool of that name; "" closes any
 *   win.sidebar, win.timings   toggles, which are remembered
 *
 * Signal, without arguments:
 *   changed   the page or the tool that is open */
#define HL_TYPE_LAYOUT (hl_layout_get_type ())
G_DECLARE_FINAL_TYPE (HlLayout, hl_layout, HL, LAYOUT, GObject)

/* The widgets that it arranges, which the window's template makes and owns. */
typedef struct
{
  GtkWidget *header, *back_button, *open_button, *history_buttons, *editor_buttons;
  GtkStack *pages; /* with the pages "start" and "editor" */
  GtkWidget *canvas, *sidebar, *timings;
  GtkWidget *tool_pane, *tool_header;
  GtkLabel *tool_title;
  GtkStack *tools;
  GMenuModel *tools_menu;
  GtkBox *strips;
  GtkBox *main_column;   /* the tool and the picture's room, then the timings */
  GtkBox *picture_room;  /* the canvas's column, then `presented` */
  GtkBox *canvas_column; /* the canvas, then the strips */
  GtkBox *presented;     /* in a presentation: its controls, the strips and the timings */
  AdwBin *presented_bar;
} HlLayoutWidgets;

HlLayout *hl_layout_new (GtkWindow *window, HlDocument *document, const HlLayoutWidgets *widgets);

GtkWindow *hl_layout_get_window (HlLayout *self);
GMenuModel *hl_layout_get_tools_menu (HlLayout *self);

/* The titles of the added page and of the tool that are open, or NULL. */
const char *hl_layout_get_page_title (HlLayout *self);
const char *hl_layout_get_tool_title (HlLayout *self);

/* Applies a value that is typed into a field but not yet entered, by moving the focus to the
 * canvas. */
void hl_layout_commit_typing (HlLayout *self);

/* A page takes the editor's place, with a way back. */
void hl_layout_add_page (HlLayout *self, const char *name, const char *title, GtkWidget *page);
void hl_layout_show_page (HlLayout *self, const char *name);
gboolean hl_layout_shows_page (HlLayout *self, const char *name);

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

/* Gives the picture's room to the open tool too, or takes it back. A wide tool must give it back
 * when it is unmapped. */
void hl_layout_set_tool_wide (HlLayout *self, gboolean wide);

/* Puts @strip under the canvas. */
void hl_layout_add_strip (HlLayout *self, GtkWidget *strip);

/* Adds the one strip that takes the place of the timings while it is visible. */
void hl_layout_set_footer (HlLayout *self, GtkWidget *footer);

/* Shows @bar in the header bar's place. In the sidebar's, @controls, the strips and the timings
 * form a column, or a row under the picture while a tool is open. The window has
 * the style class "presenting" meanwhile. NULLs go back. */
void hl_layout_set_presenting (HlLayout *self, GtkWidget *bar, GtkWidget *controls);
gboolean hl_layout_is_presenting (HlLayout *self);

/* -1 is as wide as they need, and 0 hides them. */
void hl_layout_set_controls_width (HlLayout *self, int width, gboolean large_type);
