/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the window shows where: its pages, tools and panels, and the title above them. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

static gboolean
shows_page (HlWindow *self, const char *name)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), name) == 0;
}

static gboolean
shows_added_page (HlWindow *self)
{
  return !shows_page (self, "start") && !shows_page (self, "editor");
}

static char *
make_subtitle (HlWindow *self)
{
  HlSize size = hl_image_get_size (hl_document_get_source (self->document));
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);

  if (shows_added_page (self))
    return g_strdup (gtk_stack_page_get_title (gtk_stack_get_page (self->pages, page)));
  if (!hl_recipe_get_size (hl_document_get_recipe (self->document), HL_STAGE_FINAL, size, &size,
                           NULL))
    return g_strdup ("");
  return hl_quantity_size (size);
}

static void
update_title (HlWindow *self)
{
  g_autofree char *title = NULL, *subtitle = NULL;

  if (hl_document_get_source (self->document) == NULL)
    return;

  title = g_strconcat (hl_document_is_modified (self->document) ? "• " : "",
                       hl_document_get_name (self->document), NULL);
  if (!g_str_equal (title, gtk_window_get_title (GTK_WINDOW (self))))
    gtk_window_set_title (GTK_WINDOW (self), title);
  subtitle = make_subtitle (self);
  adw_window_title_set_subtitle (self->title, subtitle);
}

/* A stack leaves its other children in a screen reader's sight unless they are hidden. */
static void
show_only (GtkStack *stack, GtkWidget *shown)
{
  gtk_widget_set_visible (shown, TRUE);
  gtk_stack_set_visible_child (stack, shown);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == shown);
}

/* GtkPaned goes on taking drags where its handle last was, even with a side hidden. */
static void
show_tool_pane (HlWindow *self, gboolean visible)
{
  gtk_widget_set_visible (self->tool_pane, visible);
  hl_widget_set_controller_phase (gtk_widget_get_parent (self->tool_pane), GTK_TYPE_GESTURE_DRAG,
                                  visible ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
}

void
hl_window_update_layout (HlWindow *self)
{
  gboolean presenting = adw_bin_get_child (self->presented) != NULL;
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self), "tool");
  GtkWidget *tool = gtk_stack_get_child_by_name (self->tools, g_variant_get_string (state, NULL));

  gtk_widget_set_visible (self->header, !presenting);
  gtk_widget_set_visible (self->back_button, shows_added_page (self));
  gtk_widget_set_visible (self->open_button, !shows_added_page (self));
  gtk_widget_set_visible (self->history_buttons, shows_page (self, "editor"));
  gtk_widget_set_visible (self->editor_buttons, shows_page (self, "editor"));

  gtk_widget_set_visible (GTK_WIDGET (self->presented), presenting);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar),
                          !presenting && hl_window_is_on (self, "sidebar"));
  gtk_widget_set_visible (GTK_WIDGET (self->timings),
                          presenting || hl_window_is_on (self, "timings"));

  if (tool != NULL)
    {
      show_only (self->tools, tool);
      gtk_label_set_text (self->tool_title,
                          gtk_stack_page_get_title (gtk_stack_get_page (self->tools, tool)));
    }
  show_tool_pane (self, tool != NULL);
  update_title (self);
}

static void
on_source_changed (HlWindow *self)
{
  if (shows_page (self, "start"))
    hl_window_show_page (self, "editor");
  update_title (self);
}

void
hl_window_init_layout (HlWindow *self)
{
  hl_window_watch (self, self->document, "source-changed", on_source_changed);
  hl_window_watch (self, self->document, "recipe-changed", update_title);
  hl_window_watch (self, self->document, "saved", update_title);
  show_only (self->pages, gtk_stack_get_child_by_name (self->pages, "start"));
  hl_window_update_layout (self);
}

void
hl_window_add_page (HlWindow *self, const char *name, const char *title, GtkWidget *page)
{
  gtk_stack_add_titled (self->pages, page, name, title);
}

void
hl_window_show_page (HlWindow *self, const char *name)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->pages, name);

  if (page == NULL || shows_page (self, name))
    return;
  /* If the focused widget were hidden, GTK would move the focus on after the next paint, away from
   * where the new page has put it. */
  gtk_root_set_focus (GTK_ROOT (self), NULL);
  show_only (self->pages, page);
  hl_window_update_layout (self);
  if (shows_page (self, "editor"))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

void
hl_window_add_tool (HlWindow *self,
                    const char *name,
                    const char *title,
                    const char *trigger,
                    GtkWidget *tool)
{
  g_autofree char *action = g_strconcat ("win.tool::", name, NULL);

  gtk_stack_add_titled (self->tools, tool, name, title);
  hl_window_add_overriding_shortcut (self, trigger, action);
}

void
hl_window_show_tool (HlWindow *self, const char *name)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));

  if (*name != '\0')
    hl_window_show_page (self, "editor");
  if (*name == '\0' && focus != NULL && gtk_widget_is_ancestor (focus, self->tool_pane))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  g_action_group_change_action_state (G_ACTION_GROUP (self), "tool", g_variant_new_string (name));
  hl_window_update_layout (self);
}

void
hl_window_add_strip (HlWindow *self, GtkWidget *strip)
{
  gtk_box_append (self->strips, strip);
}

void
hl_window_set_presenting (HlWindow *self, GtkWidget *controls)
{
  if (controls == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  adw_bin_set_child (self->presented, controls);
  /* Meanwhile they would change a setting, and nothing on screen. */
  g_simple_action_set_enabled (hl_window_get_action (self, "sidebar"), controls == NULL);
  g_simple_action_set_enabled (hl_window_get_action (self, "timings"), controls == NULL);
  if (controls != NULL)
    hl_window_show_page (self, "editor");
  hl_widget_set_css_class (GTK_WIDGET (self), "presenting", controls != NULL);
  hl_window_update_layout (self);
}
