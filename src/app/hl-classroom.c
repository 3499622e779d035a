/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-classroom.h"

#include "app/canvas/hl-pixel-grid.h"
#include "app/course/hl-presentation.h"
#include "app/editor/hl-editor.h"
#include "app/editor/hl-kernel-actions.h"
#include "app/editor/hl-kernel-questions.h"
#include "app/inspect/hl-inspector.h"
#include "app/inspect/hl-source-view.h"
#include "app/inspect/hl-stages.h"
#include "app/sidebar/hl-histogram.h"
#include "app/widgets/hl-after-paint.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name, *title, *trigger;
  GtkWidget *(*create) (HlWindow *window);
} Tool;

static GtkWidget *
create_inspector (HlWindow *window)
{
  return hl_inspector_new (hl_window_get_preview (window), hl_window_get_canvas (window));
}

static GtkWidget *
create_source_view (HlWindow *window)
{
  return hl_source_view_new (hl_window_get_preview (window));
}

static GtkWidget *
create_editor (HlWindow *window)
{
  return hl_editor_new (hl_window_get_preview (window), hl_kernel_actions_get_kernels (window));
}

static void
save_stage (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hl_window_save_stage (window, hl_preview_get_stage (hl_window_get_preview (window)));
}

static const Tool tools[] = {
  { "inspector", N_ ("Pixel Inspector"), "<Control>i", create_inspector },
  { "source", N_ ("Kernel Source"), "<Control>u", create_source_view },
  { "editor", N_ ("Kernel Editor"), "<Control>k", create_editor },
};

/* Most windows never open a tool, and should not wait for one to be built. */
static void
on_tool_mapped (GtkViewport *holder, const Tool *tool)
{
  if (gtk_viewport_get_child (holder) == NULL)
    gtk_viewport_set_child (holder,
                            tool->create (HL_WINDOW (gtk_widget_get_root (GTK_WIDGET (holder)))));
  hl_focus_firmly (gtk_viewport_get_child (holder));
}

void
hl_classroom_add_to (HlWindow *window)
{
  static const GActionEntry actions[] = { { "save-stage", save_stage } };

  hl_window_add_actions (window, actions, G_N_ELEMENTS (actions), window);
  hl_stages_add_to (hl_window_get_layout (window), hl_window_get_preview (window),
                    hl_window_get_canvas (window));
  hl_pixel_grid_add_to (hl_window_get_canvas (window));
  hl_kernel_actions_add_to (window);
  hl_kernel_questions_add_to (window);
  hl_presentation_add_to (hl_window_get_layout (window), hl_window_get_preview (window),
                          hl_window_get_canvas (window), hl_kernel_actions_get_kernels (window));
  g_signal_connect_object (hl_window_get_sidebar (window), "row-added",
                           G_CALLBACK (hl_histogram_add_to), hl_window_get_preview (window),
                           G_CONNECT_SWAPPED);

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      GtkWidget *holder = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, NULL);
      /* A message of several lines then takes its room from the tool, and not from the window. */
      GtkWidget *frame = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "child", holder, "focusable", FALSE, NULL);

      g_signal_connect (holder, "map", G_CALLBACK (on_tool_mapped), (gpointer) &tools[i]);
      hl_window_add_tool (window, tools[i].name, _ (tools[i].title), tools[i].trigger, frame);
    }
}
