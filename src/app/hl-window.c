/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/canvas/hl-canvas-input.h"
#include "app/course/hl-check-panel.h"
#include "app/course/hl-coursework-dialog.h"
#include "app/hl-classroom.h"
#include "app/hl-recovery.h"
#include "app/model/hl-settings.h"
#include "app/shell/hl-title.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (HlWindow, hl_window, ADW_TYPE_APPLICATION_WINDOW)

static void
add_panels (HlWindow *self)
{
  hl_classroom_add_to (self);
  hl_coursework_dialog_add_to (GTK_WINDOW (self), self->document,
                               hl_profile_page_add_to (self->layout, self->preview));
  g_signal_connect_object (self, "files-dropped", G_CALLBACK (hl_check_panel_take_files),
                           hl_check_panel_add_to (self->layout, self->preview, self->canvas),
                           G_CONNECT_SWAPPED);
  hl_recovery_add_to (self);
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
  hl_widget_set_css_class (GTK_WIDGET (self), "high-contrast",
                           adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
}

static void
on_notice_closed (HlWindow *self)
{
  gtk_widget_set_visible (self->notice_bar, FALSE);
}

static void
finish_closing (GObject *window, GAsyncResult *result, gpointer data)
{
  HlWindow *self = HL_WINDOW (window);
  HlWork work = (HlWork) g_task_propagate_int (G_TASK (result), NULL);
  int width, height;

  if (work == HL_WORK_SAVED)
    gtk_window_close (GTK_WINDOW (self));
  if (work != HL_WORK_RELEASED)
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
  hl_window_keep_work (HL_WINDOW (window), finish_closing, NULL);
  return GDK_EVENT_STOP;
}

static void
hl_window_finalize (GObject *object)
{
  HlWindow *self = HL_WINDOW (object);

  g_object_unref (self->layout);
  g_object_unref (self->preview);
  g_object_unref (self->document);
  g_object_unref (self->settings);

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

void
hl_window_watch (HlWindow *self, gpointer object, const char *signal, void (*callback) (HlWindow *))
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

  gtk_widget_init_template (GTK_WIDGET (self));
  hl_canvas_set_preview (self->canvas, self->preview);
  hl_canvas_input_add_to (self->canvas);
  hl_captions_set_preview (self->captions, self->preview);
  hl_sidebar_set_preview (self->sidebar, self->preview);
  hl_timings_set_preview (self->timings, self->preview);

  hl_window_watch (self, self->preview, "devices-changed", on_devices_changed);
  hl_window_watch (self, adw_style_manager_get_default (), "notify::high-contrast",
                   follow_contrast);
  follow_contrast (self);

  hl_toasts_set_overlay (GTK_WINDOW (self), self->toasts);
  self->layout = hl_layout_new (
      GTK_WINDOW (self), self->document,
      &(HlLayoutWidgets){ self->header, self->back_button, self->open_button, self->history_buttons,
                          self->editor_buttons, self->pages, GTK_WIDGET (self->canvas),
                          GTK_WIDGET (self->sidebar), GTK_WIDGET (self->timings), self->tool_pane,
                          self->tool_title, self->tools, self->strips, self->presented });
  hl_title_follow (self->title, self->document, self->pages);
  hl_window_init_keys (self);
  hl_window_init_actions (self);
  hl_window_init_target (self);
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

HlLayout *
hl_window_get_layout (HlWindow *self)
{
  return self->layout;
}
