/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-captions.h"
#include "app/hl-window.h"
#include "app/timings/hl-timings.h"
#include "io/hl-save.h"

/* What the name of a saved picture adds to that of its source. */
#define HL_RESULT_SUFFIX "-halation"

struct _HlWindow
{
  AdwApplicationWindow parent_instance;

  GtkWidget *header, *open_button, *history_buttons, *editor_buttons, *back_button;
  AdwWindowTitle *title;
  GtkWidget *notice_bar;
  GtkLabel *notice, *zoom, *tool_title;
  AdwToastOverlay *toasts;
  GtkStack *pages, *tools;
  GtkWidget *tool_pane;
  GtkBox *strips;
  HlCanvas *canvas;
  HlCaptions *captions;
  HlTimings *timings;
  HlSidebar *sidebar;
  AdwBin *presented;

  HlLayout *layout;
  GSettings *settings;
  HlDocument *document;
  HlPreview *preview;
  guint peek_key; /* the code of the key that is held for the original, or 0 */

  GCancellable *loading;      /* the newest load's, while it runs */
  GQueue exports;             /* the first is under way */
  GTask *after_exports;       /* of hl_window_keep_work(), while it waits for them */
  HlSaveOptions save_options; /* what the user chose in the last Save As */
};

/* hl-window.c. A watch calls @callback on @object's @signal, for as long as the window lives. */
void hl_window_watch (HlWindow *self,
                      gpointer object,
                      const char *signal,
                      void (*callback) (HlWindow *));
void hl_window_take_typed_value (HlWindow *self);

/* hl-window-layout.c */
void hl_window_init_layout (HlWindow *self);
void hl_window_update_layout (HlWindow *self);

/* hl-window-keys.c. An overriding shortcut comes before the focused widget's own. */
void hl_window_init_keys (HlWindow *self);
void hl_window_add_overriding_shortcut (HlWindow *self,
                                        const char *trigger,
                                        const char *detailed_action);

/* hl-window-target.c */
void hl_window_init_target (HlWindow *self);

/* hl-window-messages.c */
#define hl_window_toast_remarks(w, r) hl_toast_with_remarks (GTK_WINDOW (w), NULL, r)

/* hl-window-actions.c */
void hl_window_init_actions (HlWindow *self);
gboolean hl_window_is_on (HlWindow *self, const char *toggle);

#define hl_window_choose_target_with(w, c, n, f, d)                                                \
  hl_choose_target_with (GTK_WINDOW (w), (w)->document, c, n, (HlTargetFunc) (f), d)
#define hl_window_remember_folder(w, p) hl_choosers_remember_folder (p)

/* hl-window-open.c */
void hl_window_init_opening (HlWindow *self);

/* hl-window-export.c. Exports take turns, so that a later save never lands before an earlier one.
 * Of @options, the user's choices and the backup count. With a NULL @path the picture goes to the
 * clipboard. */
void
hl_window_export (HlWindow *self, HlStageId stage, const char *path, const HlSaveOptions *options);

/* Saves where the last save went, but asks first if another program has changed that file. */
void hl_window_export_again (HlWindow *self);

/* Takes over @task (nullable), and gives it its HlWork when the exports next come to an end. */
void hl_window_await_exports (HlWindow *self, GTask *task);

typedef enum
{
  HL_WORK_HELD,     /* the user has cancelled, or a save has failed */
  HL_WORK_RELEASED, /* the picture may be let go of */
  HL_WORK_SAVED,    /* but it may have been edited meanwhile, so ask again */
} HlWork;

/* hl-window-save.c. Waits for a save that is under way or, if there are unsaved changes, asks
 * whether to save them. The task's integer result is an HlWork. */
void hl_window_init_saving (HlWindow *self);
void hl_window_keep_work (HlWindow *self, GAsyncReadyCallback callback, gpointer data);

/* Takes over such a @task (nullable). */
void hl_window_save_as (HlWindow *self, GTask *task);

/* hl-window-recipe.c */
void hl_window_init_recipes (HlWindow *self);
void hl_window_open_recipe (HlWindow *self, const char *path, gpointer unused);
