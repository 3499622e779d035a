/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/shell/hl-layout.h"

#include "app/model/hl-settings.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"

struct _HlLayout
{
  GObject parent_instance;

  GtkWindow *window; /* which owns it */
  HlLayoutWidgets widgets;
  GSettings *settings;
  GtkWidget *footer; /* or NULL */
};

typedef struct
{
  HlToolFunc create;
  gpointer data;
} LazyTool;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HlLayout, hl_layout, G_TYPE_OBJECT)

static gboolean
is_on (HlLayout *self, const char *toggle)
{
  g_autoptr (GVariant) state =
      g_action_get_state (G_ACTION (hl_actions_get (self->window, toggle)));

  return g_variant_get_boolean (state);
}

gboolean
hl_layout_shows_page (HlLayout *self, const char *name)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->widgets.pages), name) == 0;
}

static gboolean
shows_added_page (HlLayout *self)
{
  return !hl_layout_shows_page (self, "start") && !hl_layout_shows_page (self, "editor");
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
show_tool_pane (HlLayout *self, gboolean visible)
{
  gtk_widget_set_visible (self->widgets.tool_pane, visible);
  hl_widget_set_controller_phase (gtk_widget_get_parent (self->widgets.tool_pane),
                                  GTK_TYPE_GESTURE_DRAG,
                                  visible ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
}

static GtkWidget *
get_tool (HlLayout *self)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->window), "tool");

  return gtk_stack_get_child_by_name (self->widgets.tools, g_variant_get_string (state, NULL));
}

static const char *
get_title (GtkStack *stack, GtkWidget *child)
{
  return child != NULL ? gtk_stack_page_get_title (gtk_stack_get_page (stack, child)) : NULL;
}

const char *
hl_layout_get_page_title (HlLayout *self)
{
  return get_title (self->widgets.pages, gtk_stack_get_visible_child (self->widgets.pages));
}

const char *
hl_layout_get_tool_title (HlLayout *self)
{
  return get_title (self->widgets.tools, get_tool (self));
}

/* A tool takes half of a slide, which leaves room for the controls only under the picture. */
static void
arrange_presented (HlLayout *self, gboolean in_row)
{
  GtkBox *presented = self->widgets.presented;

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->widgets.picture_room),
                                  in_row ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (presented),
                                  in_row ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_box_set_homogeneous (presented, in_row);
  gtk_widget_set_visible (GTK_WIDGET (self->widgets.strips), !in_row);
}

gboolean
hl_layout_is_presenting (HlLayout *self)
{
  return adw_bin_get_child (self->widgets.presented_bar) != NULL;
}

static void
update (HlLayout *self)
{
  const gboolean presenting = hl_layout_is_presenting (self);
  const gboolean shows_footer = self->footer != NULL && gtk_widget_get_visible (self->footer);
  GtkWidget *tool = get_tool (self);

  gtk_widget_set_visible (self->widgets.header, !presenting);
  gtk_widget_set_visible (self->widgets.back_button, shows_added_page (self));
  gtk_widget_set_visible (self->widgets.open_button, !shows_added_page (self));
  gtk_widget_set_visible (self->widgets.history_buttons, hl_layout_shows_page (self, "editor"));
  gtk_widget_set_visible (self->widgets.editor_buttons, hl_layout_shows_page (self, "editor"));

  gtk_widget_set_visible (GTK_WIDGET (self->widgets.presented_bar), presenting);
  gtk_widget_set_visible (GTK_WIDGET (self->widgets.presented), presenting);
  gtk_widget_set_visible (self->widgets.tool_header, !presenting);
  gtk_widget_set_visible (self->widgets.sidebar, !presenting && is_on (self, "sidebar"));
  gtk_widget_set_visible (self->widgets.timings,
                          presenting || (is_on (self, "timings") && !shows_footer));
  arrange_presented (self, presenting && tool != NULL);

  if (tool != NULL)
    {
      show_only (self->widgets.tools, tool);
      gtk_label_set_text (self->widgets.tool_title, hl_layout_get_tool_title (self));
    }
  show_tool_pane (self, tool != NULL);
  g_signal_emit (self, changed_signal, 0);
}

void
hl_layout_add_page (HlLayout *self, const char *name, const char *title, GtkWidget *page)
{
  gtk_stack_add_titled (self->widgets.pages, page, name, title);
  gtk_widget_set_visible (page, FALSE);
}

void
hl_layout_show_page (HlLayout *self, const char *name)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->widgets.pages, name);

  if (page == NULL || hl_layout_shows_page (self, name))
    return;
  /* If the focused widget were hidden, GTK would move the focus on after the next paint, away from
   * where the new page has put it. */
  gtk_root_set_focus (GTK_ROOT (self->window), NULL);
  show_only (self->widgets.pages, page);
  update (self);
  if (hl_layout_shows_page (self, "editor"))
    gtk_widget_grab_focus (self->widgets.canvas);
}

void
hl_layout_add_tool (HlLayout *self,
                    const char *name,
                    const char *title,
                    const char *trigger,
                    GtkWidget *tool)
{
  g_autofree char *action = g_strconcat ("win.tool::", name, NULL);

  gtk_stack_add_titled (self->widgets.tools, tool, name, title);
  hl_shortcut_add_overriding (self->window, trigger, action);
}

static void
on_tool_mapped (GtkViewport *holder)
{
  const LazyTool *tool = g_object_get_data (G_OBJECT (holder), "hl-lazy-tool");

  if (gtk_viewport_get_child (holder) == NULL)
    gtk_viewport_set_child (holder, tool->create (tool->data));
  hl_focus_firmly (gtk_viewport_get_child (holder));
}

void
hl_layout_add_lazy_tool (HlLayout *self,
                         const char *name,
                         const char *title,
                         const char *trigger,
                         HlToolFunc create,
                         gpointer data)
{
  const LazyTool tool = { create, data };
  GObject *holder = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, NULL);
  /* The tool scrolls, so that a long message in it does not make the window grow. */
  GtkWidget *frame = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "child", holder, "focusable", FALSE, NULL);

  g_object_set_data_full (holder, "hl-lazy-tool", g_memdup2 (&tool, sizeof tool), g_free);
  g_signal_connect (holder, "map", G_CALLBACK (on_tool_mapped), NULL);
  hl_layout_add_tool (self, name, title, trigger, frame);
}

void
hl_layout_show_tool (HlLayout *self, const char *name)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self->window));

  if (*name != '\0')
    hl_layout_show_page (self, "editor");
  if (*name == '\0' && focus != NULL && gtk_widget_is_ancestor (focus, self->widgets.tool_pane))
    gtk_widget_grab_focus (self->widgets.canvas);
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "tool",
                                      g_variant_new_string (name));
  update (self);
}

void
hl_layout_set_tool_wide (HlLayout *self, gboolean wide)
{
  gtk_widget_set_visible (GTK_WIDGET (self->widgets.picture_room), !wide);
}

void
hl_layout_commit_typing (HlLayout *self)
{
  if (GTK_IS_TEXT (gtk_root_get_focus (GTK_ROOT (self->window))))
    gtk_widget_grab_focus (self->widgets.canvas);
}

void
hl_layout_add_strip (HlLayout *self, GtkWidget *strip)
{
  gtk_box_append (self->widgets.strips, strip);
}

void
hl_layout_set_footer (HlLayout *self, GtkWidget *footer)
{
  self->footer = footer;
  hl_layout_add_strip (self, footer);
  g_signal_connect_object (footer, "notify::visible", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
move_to (GtkWidget *widget, GtkBox *box)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);

  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (held)), held);
  gtk_box_append (box, held);
}

void
hl_layout_set_presenting (HlLayout *self, GtkWidget *bar, GtkWidget *controls)
{
  GtkBox *presented = self->widgets.presented;
  const gboolean presenting = bar != NULL;

  if (presenting)
    gtk_box_append (presented, controls);
  else
    {
      gtk_widget_grab_focus (self->widgets.canvas);
      gtk_box_remove (presented, gtk_widget_get_first_child (GTK_WIDGET (presented)));
    }
  move_to (GTK_WIDGET (self->widgets.strips), presenting ? presented : self->widgets.canvas_column);
  move_to (self->widgets.timings, presenting ? presented : self->widgets.main_column);
  adw_bin_set_child (self->widgets.presented_bar, bar);

  /* While presenting, these toggles would change a setting with no visible effect. */
  g_simple_action_set_enabled (hl_actions_get (self->window, "sidebar"), !presenting);
  g_simple_action_set_enabled (hl_actions_get (self->window, "timings"), !presenting);
  hl_widget_set_css_class (GTK_WIDGET (self->window), "presenting", presenting);
  update (self);
}

void
hl_layout_set_controls_width (HlLayout *self, int width, gboolean large_type)
{
  hl_widget_set_css_class (GTK_WIDGET (self->widgets.presented), "large", large_type);
  gtk_widget_set_size_request (GTK_WIDGET (self->widgets.presented), width, -1);
  gtk_widget_set_visible (GTK_WIDGET (self->widgets.presented), width != 0);
}

/* A panel's action and its setting have the same name. */
static void
restore_panel (HlLayout *self, const char *name)
{
  g_autoptr (GVariant) shown = g_settings_get_value (self->settings, name);

  g_simple_action_set_state (hl_actions_get (self->window, name), shown);
}

static void
change_panel (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  g_settings_set_value (HL_LAYOUT (data)->settings, g_action_get_name (G_ACTION (action)), state);
  update (data);
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  hl_layout_show_page (data, g_variant_get_string (name, NULL));
}

static void
on_tool (GSimpleAction *action, GVariant *name, gpointer data)
{
  g_autoptr (GVariant) open = g_action_get_state (G_ACTION (action));

  hl_layout_show_tool (data, g_variant_equal (open, name) ? "" : g_variant_get_string (name, NULL));
}

static void
leave_start_page (HlLayout *self)
{
  if (hl_layout_shows_page (self, "start"))
    hl_layout_show_page (self, "editor");
}

static void
hl_layout_finalize (GObject *object)
{
  g_object_unref (HL_LAYOUT (object)->settings);

  G_OBJECT_CLASS (hl_layout_parent_class)->finalize (object);
}

static void
hl_layout_class_init (HlLayoutClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_layout_finalize;
  changed_signal = g_signal_new ("changed", HL_TYPE_LAYOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
hl_layout_init (HlLayout *self)
{
  self->settings = hl_settings_new ();
}

HlLayout *
hl_layout_new (GtkWindow *window, HlDocument *document, const HlLayoutWidgets *widgets)
{
  static const GActionEntry actions[] = {
    { "timings", NULL, NULL, "true", change_panel },
    { "sidebar", NULL, NULL, "true", change_panel },
    { "page", on_page, "s" },
    { "tool", on_tool, "s", "''" },
  };
  HlLayout *self = g_object_new (HL_TYPE_LAYOUT, NULL);

  self->window = window;
  self->widgets = *widgets;

  hl_actions_add_for_picture (window, document, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "<Shift>F9", "win.timings");
  hl_shortcut_add (window, "F9", "win.sidebar");
  hl_shortcut_add (window, "<Alt>Left", "win.page::editor");
  restore_panel (self, "timings");
  restore_panel (self, "sidebar");

  g_signal_connect_object (document, "source-changed", G_CALLBACK (leave_start_page), self,
                           G_CONNECT_SWAPPED);
  show_only (widgets->pages, gtk_stack_get_child_by_name (widgets->pages, "start"));
  update (self);
  return self;
}

GtkWindow *
hl_layout_get_window (HlLayout *self)
{
  return self->window;
}

GMenuModel *
hl_layout_get_tools_menu (HlLayout *self)
{
  return self->widgets.tools_menu;
}
