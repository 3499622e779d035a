/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* What takes the header bar's place in a presentation: the ways back and on, and a scene's words.
 */
#define HL_TYPE_PRESENTATION_BAR (hl_presentation_bar_get_type ())
G_DECLARE_FINAL_TYPE (HlPresentationBar, hl_presentation_bar, HL, PRESENTATION_BAR, GtkBox)

/* A scene as the audience reads it. */
typedef struct
{
  const char *title, *caption;
  const char *problem; /* why it cannot run, or NULL */
  guint number, count;
} HlSceneText;

HlPresentationBar *hl_presentation_bar_new (GMenuModel *tools_menu);

/* @page and @tool are the titles of those that are open, or NULL. */
void hl_presentation_bar_set_place (HlPresentationBar *self, const char *page, const char *tool);
void hl_presentation_bar_set_scene (HlPresentationBar *self, const HlSceneText *text);
