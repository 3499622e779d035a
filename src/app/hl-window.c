/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-window.h"

#include "app/canvas/hl-canvas-input.h"
#include "app/canvas/hl-captions.h"
#include "app/canvas/hl-pixel-grid.h"
#include "app/course/hl-coursework-dialog.h"
#include "app/crop/hl-crop-tool.h"
#include "app/editor/hl-edit-button.h"
#include "app/editor/hl-editor.h"
#include "app/examine/hl-compare-panel.h"
#include "app/examine/hl-examine-tool.h"
#include "app/files/hl-drop-and-paste.h"
#include "app/files/hl-kernel-actions.h"
#include "app/files/hl-step-files.h"
#include "app/hl-about.h"
#include "app/hl-device-actions.h"
#include "app/hl-step-actions.h"
#include "app/hl-view-actions.h"
#include "app/host/hl-host-page.h"
#include "app/inspect/hl-inspector.h"
#include "app/inspect/hl-side-by-side.h"
#include "app/inspect/hl-source-view.h"
#include "app/inspect/hl-stages.h"
#include "app/marking/hl-marking-tools.h"
#include "app/model/hl-settings.h"
#include "app/photo/hl-browser.h"
#include "app/photo/hl-folder-export.h"
#include "app/photo/hl-look-panel.h"
#include "app/photo/hl-look-saver.h"
#include "app/present/hl-lessons.h"
#include "app/present/hl-scene-dialog.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-messages.h"
#include "app/shell/hl-title.h"
#include "app/sidebar/hl-histogram.h"
#include "app/sidebar/hl-kernel-panel.h"
#include "app/timings/hl-timings.h"
#include "app/widgets/hl-activity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlWindow
{
  AdwApplicationWindow parent_instance;

  /* From the template. */
  AdwWindowTitle *title;
  GtkWidget *notice_bar;
  GtkLabel *notice, *zoom;
  AdwToastOverlay *toasts;
  GtkBox *activities;
  GtkStack *pages;
  HlCanvas *canvas;
  HlCaptions *captions;
  HlBrowser *browser;
  HlSideBySide *side_by_side;
  HlTimings *timings;
  HlSidebar *sidebar;
  GtkFlowBox *lesson_list;
  GMenu *lesson_menu;

  GSettings *settings;
  HlDocument *document;
  HlPreview *preview;
  HlKernels *kernels;
  HlExaminer *examiner;

  /* These borrow the window, the models and each other. One that waits for an answer or a thread
   * holds a reference to the window meanwhile, which keeps all of them alive. */
  HlLayout *layout;
  HlSaver *saver;
  HlKernelActions *kernel_actions;
  HlKernelQuestions *kernel_questions;
  HlRecipeFiles *recipes;
  HlOpener *opener;
  HlRecovery *recovery;
  HlFolderExport *folder_export;
  HlPresentation *presentation;
  HlPlayer *player;
  HlLessons *lessons;
};

G_DEFINE_FINAL_TYPE (HlWindow, hl_window, ADW_TYPE_APPLICATION_WINDOW)

static void
on_zoom_changed (HlWindow *self)
{
  /* Translators: the zoom, as a percentage. */
  g_autofree char *text = g_strdup_printf (_ ("%.0f%%"), 100 * hl_canvas_get_zoom (self->canvas));

  gtk_label_set_text (self->zoom, text);
}

static void
show_notices (HlWindow *self)
{
  const char *notices = hl_preview_get_notices (self->preview);

  gtk_label_set_text (self->notice, notices);
  gtk_widget_set_visible (self->notice_bar, *notices != '\0');
}

static void
on_notice_closed (HlWindow *self)
{
  gtk_widget_set_visible (self->notice_bar, FALSE);
}

static void
follow_contrast (HlWindow *self)
{
  hl_widget_set_css_class (GTK_WIDGET (self), "high-contrast",
                           adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_about_show (data, HL_WINDOW (data)->preview);
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/halation/Halation/help.ui");
  GtkWindow *help = GTK_WINDOW (gtk_builder_get_object (builder, "help"));

  gtk_window_set_transient_for (help, data);
  gtk_window_present (help);
}

static void
add_layout (HlWindow *self)
{
#define CHILD(id)                                                                                  \
  ((gpointer) gtk_widget_get_template_child (GTK_WIDGET (self), HL_TYPE_WINDOW, #id))
  const HlLayoutWidgets widgets = {
    .header = CHILD (header),
    .back_button = CHILD (back_button),
    .open_button = CHILD (open_button),
    .history_buttons = CHILD (history_buttons),
    .editor_buttons = CHILD (editor_buttons),
    .pages = CHILD (pages),
    .canvas = CHILD (canvas),
    .sidebar = CHILD (sidebar),
    .timings = CHILD (timings),
    .tool_pane = CHILD (tool_pane),
    .tool_title = CHILD (tool_title),
    .tools = CHILD (tools),
    .strips = CHILD (strips),
    .presented = CHILD (presented),
    .presented_bar = CHILD (presented_bar),
    .main_column = CHILD (main_column),
    .picture_room = CHILD (picture_room),
    .canvas_column = CHILD (canvas_column),
    .tool_header = CHILD (tool_header),
    .tools_menu = CHILD (tools_menu),
  };
#undef CHILD

  hl_toasts_set_overlay (GTK_WINDOW (self), self->toasts);
  hl_activities_set_list (GTK_WINDOW (self), self->activities);
  self->layout = hl_layout_new (GTK_WINDOW (self), self->document, &widgets);
  hl_title_follow (self->title, self->document, self->pages);
}

static void
add_actions (HlWindow *self)
{
  static const GActionEntry actions[] = {
    { "about", on_about },
    { "help", on_help },
  };
  GtkWindow *window = GTK_WINDOW (self);

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "F1", "win.help");
  hl_shortcut_add (window, "<Control>n", "app.new-window");
  hl_shortcut_add (window, "<Control>q", "app.quit");
  hl_shortcut_add (window, "<Control>w", "window.close");
  hl_step_actions_add (window, self->document, self->sidebar);
  hl_view_actions_add (window, self->preview, self->canvas);
  hl_device_actions_add (window, self->preview);
  hl_inspector_add_actions (window);
  hl_source_view_add_actions (window);
}

static void
find_file_for_step (HlWindow *self, const HlStepType *type)
{
  if (type->flags & HL_STEP_USER_CODE)
    hl_kernel_actions_offer_starters (self->kernel_actions);
  else
    hl_step_files_choose (GTK_WINDOW (self), self->document, type);
}

static void
add_files (HlWindow *self)
{
  GtkWindow *window = GTK_WINDOW (self);

  self->saver = hl_saver_new (self->layout, self->preview);
  self->kernel_actions = hl_kernel_actions_new (self->layout, self->preview, self->kernels);
  self->kernel_questions = hl_kernel_questions_new (window, self->document, self->kernels);
  self->recipes =
      hl_recipe_files_new (self->layout, self->preview, self->saver, self->kernel_questions);
  self->opener =
      hl_opener_new (window, self->document, self->saver, self->recipes, self->kernel_actions);
  self->recovery = hl_recovery_new (window, self->document, self->kernels, self->opener);

  g_signal_connect_object (self->sidebar, "attach-step", G_CALLBACK (find_file_for_step), self,
                           G_CONNECT_SWAPPED);
}

static void
add_kernel_panel (HlWindow *self, GtkBox *card, guint step)
{
  hl_kernel_panel_add_to (card, self->preview, self->kernels, step);
}

static void
add_panels (HlWindow *self)
{
  hl_canvas_set_preview (self->canvas, self->preview);
  hl_canvas_input_add_to (self->canvas);
  hl_captions_set_preview (self->captions, self->preview);
  hl_side_by_side_set_preview (self->side_by_side, GTK_WINDOW (self), self->preview);
  hl_timings_set_preview (self->timings, self->preview);
  hl_sidebar_set_preview (self->sidebar, self->preview);
  g_signal_connect_object (self->sidebar, "card-added", G_CALLBACK (add_kernel_panel), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "card-added", G_CALLBACK (hl_edit_button_add_to),
                           self->document, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "card-added", G_CALLBACK (hl_crop_button_add_to),
                           self->document, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "card-added", G_CALLBACK (hl_step_files_add_button),
                           self->document, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidebar, "row-added", G_CALLBACK (hl_histogram_add_to),
                           self->preview, G_CONNECT_SWAPPED);
  hl_stages_add_to (self->layout, self->preview, self->canvas);
  hl_pixel_grid_add_to (self->canvas);
}

static void
add_looks (HlWindow *self)
{
  hl_sidebar_set_top (self->sidebar, hl_look_panel_new (self->preview, self->kernel_questions));
  hl_look_saver_add_to (self->layout, self->document, self->kernel_questions);
  hl_browser_join (self->browser, self->layout, self->document, self->opener);
  self->folder_export = hl_folder_export_new (self->layout, self->preview, self->saver);
}

static GtkWidget *
create_inspector (gpointer data)
{
  HlWindow *self = data;

  return hl_inspector_new (self->preview, self->canvas);
}

static GtkWidget *
create_source_view (gpointer data)
{
  HlWindow *self = data;

  return hl_source_view_new (self->layout, self->preview);
}

static GtkWidget *
create_editor (gpointer data)
{
  HlWindow *self = data;

  return hl_editor_new (self->preview, self->kernels, self->examiner);
}

static void
add_tools (HlWindow *self)
{
  hl_layout_add_lazy_tool (self->layout, "inspector", _ ("Pixel Inspector"), "<Control>i",
                           create_inspector, self);
  hl_layout_add_lazy_tool (self->layout, "source", _ ("Kernel Source"), "<Control>u",
                           create_source_view, self);
  hl_layout_add_lazy_tool (self->layout, "editor", _ ("Kernel Editor"), "<Control>k", create_editor,
                           self);
  hl_crop_tool_add_to (self->layout, self->preview, self->canvas);
  hl_examine_tool_add_to (self->layout, self->preview, self->examiner, self->canvas);
  hl_compare_panel_add_to (self->layout, self->preview, self->canvas);
}

static void
add_lessons (HlWindow *self, HlProfilePage *profile)
{
  const HlStaging staging = { self->layout, self->preview, self->canvas, self->kernels, profile };

  self->presentation =
      hl_presentation_new (self->layout, self->preview, self->canvas, self->kernels, self->timings);
  self->player = hl_player_new (&staging, self->presentation);
  self->lessons =
      hl_lessons_new (GTK_WINDOW (self), self->document, self->opener, self->saver, self->player);
  hl_lessons_offer (self->lesson_list, self->lesson_menu);
  hl_scene_dialog_add_to (&staging, self->kernel_questions);
}

static void
add_course (HlWindow *self)
{
  hl_host_page_add_to (self->layout, self->preview);
  HlProfilePage *profile = hl_profile_page_add_to (self->layout, self->preview);

  add_lessons (self, profile);
  hl_coursework_dialog_add_to (GTK_WINDOW (self), self->document, profile);
  hl_drop_and_paste_add_to (GTK_WINDOW (self), self->opener,
                            (HlTakeFilesFunc) hl_marking_tools_take_files,
                            hl_marking_tools_add_to (self->layout, self->preview, self->canvas));
}

static void
restore_size (HlWindow *self)
{
  int width, height;

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static void
remember_size (HlWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
}

static void
finish_closing (GObject *window, GAsyncResult *result, gpointer data)
{
  HlWindow *self = HL_WINDOW (window);
  HlWork work = hl_saver_keep_work_finish (result);

  if (work == HL_WORK_SAVED)
    gtk_window_close (GTK_WINDOW (self));
  if (work != HL_WORK_RELEASED)
    return;

  hl_opener_cancel (self->opener);
  remember_size (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

/* Parts with unsaved work of their own connect to "close-request", and so ask before this. */
static gboolean
hl_window_close_request (GtkWindow *window)
{
  hl_saver_keep_work_async (HL_WINDOW (window)->saver, finish_closing, NULL);
  return GDK_EVENT_STOP;
}

static void
hl_window_finalize (GObject *object)
{
  HlWindow *self = HL_WINDOW (object);

  g_object_unref (self->lessons);
  g_object_unref (self->player);
  g_object_unref (self->presentation);
  g_object_unref (self->folder_export);
  g_object_unref (self->recovery);
  g_object_unref (self->opener);
  g_object_unref (self->recipes);
  g_object_unref (self->kernel_questions);
  g_object_unref (self->kernel_actions);
  g_object_unref (self->saver);
  g_object_unref (self->layout);
  g_object_unref (self->examiner);
  g_object_unref (self->kernels);
  g_object_unref (self->preview);
  g_object_unref (self->document);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (hl_window_parent_class)->finalize (object);
}

static void
hl_window_class_init (HlWindowClass *klass)
{
  static const char *const layout_children[] = { "header",          "back_button",    "open_button",
                                                 "history_buttons", "editor_buttons", "tool_pane",
                                                 "tool_title",      "tools",          "strips",
                                                 "presented",       "presented_bar",  "main_column",
                                                 "picture_room",    "canvas_column",  "tool_header",
                                                 "tools_menu" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = hl_window_close_request;

  g_type_ensure (HL_TYPE_BROWSER);
  g_type_ensure (HL_TYPE_CANVAS);
  g_type_ensure (HL_TYPE_CAPTIONS);
  g_type_ensure (HL_TYPE_SIDEBAR);
  g_type_ensure (HL_TYPE_SIDE_BY_SIDE);
  g_type_ensure (HL_TYPE_TIMINGS);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/halation/Halation/hl-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HlWindow, title);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, zoom);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, activities);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, captions);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, browser);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, side_by_side);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, timings);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, lesson_list);
  gtk_widget_class_bind_template_child (widget_class, HlWindow, lesson_menu);
  for (gsize i = 0; i < G_N_ELEMENTS (layout_children); i++)
    gtk_widget_class_bind_template_child_full (widget_class, layout_children[i], FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_notice_closed);
}

static void
hl_window_init (HlWindow *self)
{
  self->settings = hl_settings_new ();
  self->document = hl_document_new ();
  self->preview = hl_preview_new (self->document);
  self->kernels = hl_kernels_new (self->document);
  self->examiner = hl_examiner_new (self->preview);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->preview, "notify::notices", G_CALLBACK (show_notices), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (follow_contrast), self, G_CONNECT_SWAPPED);
  follow_contrast (self);
  restore_size (self);

  add_layout (self);
  add_actions (self);
  add_files (self);
  add_panels (self);
  add_looks (self);
  add_tools (self);
  add_course (self);
}

HlWindow *
hl_window_new (GtkApplication *application)
{
  return g_object_new (HL_TYPE_WINDOW, "application", application, NULL);
}

void
hl_window_open (HlWindow *self, GFile *file)
{
  hl_opener_open (self->opener, file);
}

gboolean
hl_window_is_empty (HlWindow *self)
{
  return !hl_opener_is_busy (self->opener) && hl_document_get_source (self->document) == NULL;
}

HlRecovery *
hl_window_get_recovery (HlWindow *self)
{
  return self->recovery;
}
