/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-window-private.h"

#include <glib/gi18n.h>

#include "app/hl-check-panel.h"
#include "app/hl-classroom.h"
#include "app/hl-coursework-dialog.h"
#include "app/hl-figure.h"
#include "app/hl-settings.h"

G_DEFINE_FINAL_TYPE (HlWindow, hl_window, ADW_TYPE_APPLICATION_WINDOW)

static void
add_panels (HlWindow *self)
{
  hl_classroom_add_to (self);
  hl_coursework_dialog_add_to (self, hl_profile_page_add_to (self));
  hl_check_panel_add_to (self);
}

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
  return hl_figure_size (size);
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
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (gtk_widget_get_parent (self->tool_pane));

  gtk_widget_set_visible (self->tool_pane, visible);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_DRAG (controller))
        gtk_event_controller_set_propagation_phase (controller,
                                                    visible ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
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
  show_tool_pane (self, !presenting && tool != NULL);
  update_title (self);
}

/* A value that is typed but not yet entered is taken when its field loses the focus. */
void
hl_window_take_typed_value (HlWindow *self)
{
  if (GTK_IS_TEXT (gtk_root_get_focus (GTK_ROOT (self))))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_zoom_changed (HlWindow *self)
{
  /* Translators: the zoom, as a percentage. */
  g_autofree char *text = g_strdup_printf (_ ("%.0f%%"), 100 * hl_canvas_get_zoom (self->canvas));

  gtk_label_set_text (self->zoom, text);
}

static void
on_devices_changed (HlWindow *self)
{
  const char *notices = hl_preview_get_notices (self->preview);

  gtk_label_set_text (self->notice, notices);
  gtk_widget_set_visible (self->notice_bar, *notices != '\0');
}

static void
follow_contrast (HlWindow *self)
{
  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    gtk_widget_add_css_class (GTK_WIDGET (self), "high-contrast");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "high-contrast");
}

static void
on_notice_closed (HlWindow *self)
{
  gtk_widget_set_visible (self->notice_bar, FALSE);
}

static void
on_source_changed (HlWindow *self)
{
  gboolean first = shows_page (self, "start");

  for (guint i = 0; i < self->picture_actions->len; i++)
    g_simple_action_set_enabled (self->picture_actions->pdata[i], TRUE);
  g_ptr_array_set_size (self->picture_actions, 0);

  if (first)
    hl_window_show_page (self, "editor");
  update_title (self);
}

static void
finish_closing (GObject *window, GAsyncResult *result, gpointer data)
{
  HlWindow *self = HL_WINDOW (window);
  int width, height;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  g_cancellable_cancel (self->loading);
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
hl_window_close_request (GtkWindow *window)
{
  HlWindow *self = HL_WINDOW (window);

  if (g_queue_is_empty (&self->exports))
    hl_window_keep_work (self, finish_closing, NULL);
  else
    self->close_when_exported = TRUE;
  return GDK_EVENT_STOP;
}

static void
hl_window_finalize (GObject *object)
{
  HlWindow *self = HL_WINDOW (object);

  g_clear_weak_pointer (&self->last_toast);
  g_object_unref (self->preview);
  g_object_unref (self->document);
  g_object_unref (self->settings);
  g_ptr_array_unref (self->picture_actions);

  G_OBJECT_CLASS (hl_window_parent_class)->finalize (object);
}

static void
hl_window_class_init (HlWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = hl_window_close_request;

  g_signal_new ("files-dropped", HL_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);

  g_type_ensure (HL_TYPE_CANVAS);
  g_type_ensure (HL_TYPE_CAPTIONS);
  g_type_ensure (HL_TYPE_SIDEBAR);
  g_type_ensure (HL_TYPE_TIMINGS);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/halation/Halation/hl-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HlWindow, header);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, editor_buttons);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, title);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, captions);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, zoom);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, tool_title);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, tools);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, tool_pane);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, strips);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, timings);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, presented);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_notice_closed);
}

static void
watch (HlWindow *self, gpointer object, const char *signal, void (*callback) (HlWindow *))
{
  g_signal_connect_object (object, signal, G_CALLBACK (callback), self, G_CONNECT_SWAPPED);
}

static void
hl_window_init (HlWindow *self)
{
  int width, height;

  self->settings = hl_settings_new ();
  self->document = hl_document_new ();
  self->preview = hl_preview_new (self->document);
  self->picture_actions = g_ptr_array_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  hl_canvas_set_preview (self->canvas, self->preview);
  hl_captions_set_preview (self->captions, self->preview);
  hl_sidebar_set_preview (self->sidebar, self->preview);
  hl_timings_set_preview (self->timings, self->preview);

  watch (self, self->document, "source-changed", on_source_changed);
  watch (self, self->document, "recipe-changed", update_title);
  watch (self, self->document, "saved", update_title);
  watch (self, self->preview, "devices-changed", on_devices_changed);
  watch (self, adw_style_manager_get_default (), "notify::high-contrast", follow_contrast);
  follow_contrast (self);

  hl_window_init_actions (self);
  hl_window_init_opening (self);
  hl_window_init_saving (self);
  hl_window_init_recipes (self);

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

HlWindow *
hl_window_new (GtkApplication *application)
{
  HlWindow *self = g_object_new (HL_TYPE_WINDOW, "application", application, NULL);

  add_panels (self);
  show_only (self->pages, gtk_stack_get_child_by_name (self->pages, "start"));
  hl_window_update_layout (self);
  return self;
}

HlDocument *
hl_window_get_document (HlWindow *self)
{
  return self->document;
}

HlPreview *
hl_window_get_preview (HlWindow *self)
{
  return self->preview;
}

HlCanvas *
hl_window_get_canvas (HlWindow *self)
{
  return self->canvas;
}

HlSidebar *
hl_window_get_sidebar (HlWindow *self)
{
  return self->sidebar;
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
  show_only (self->pages, page);
  hl_window_update_layout (self);
  if (shows_page (self, "editor"))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

void
hl_window_add_tool (HlWindow *self, const char *name, const char *title, GtkWidget *tool)
{
  gtk_stack_add_titled (self->tools, tool, name, title);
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
  adw_bin_set_child (self->presented, controls);
  if (controls != NULL)
    {
      hl_window_show_page (self, "editor");
      gtk_widget_add_css_class (GTK_WIDGET (self), "presenting");
    }
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "presenting");
  hl_window_update_layout (self);
}
