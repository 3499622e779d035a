/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-side-by-side.h"

#include "app/model/hl-live-query.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-widgets.h"
#include "lab/hl-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#define CAPTION_LINES 1.6

/* A saved figure is this many times as large as the screen's, for print. */
#define PRINT_SCALE 2

struct _HlSideBySide
{
  GtkWidget parent_instance;

  HlPreview *preview;
  HlLiveQuery *query;
  HlFigure *figure;
};

G_DEFINE_FINAL_TYPE (HlSideBySide, hl_side_by_side, GTK_TYPE_WIDGET)

typedef struct
{
  HlFigure *figure;
  char *path;
  HlBackup backup;
} Saving;

static HlFigure *
make_figure (HlSideBySide *self, int scale)
{
  HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (PangoLayout) line = gtk_widget_create_pango_layout (GTK_WIDGET (self), "");
  HlView *view = &request.view;
  int height;

  pango_layout_get_pixel_size (line, NULL, &height);
  view->size = (HlSize){ scale * view->size.width, scale * view->size.height };
  view->zoom *= scale;
  view->checker_size *= scale;
  return hl_figure_new (
      request.recipe, request.stage, hl_image_get_size (request.source), view,
      (int) (CAPTION_LINES * scale * height * hl_widget_get_screen_scale (GTK_WIDGET (self))),
      request.colours);
}

/* The tiles are exact, which would hold up a drag's drafts. Until it has been laid out, the view's
 * size may be about to change. */
static gpointer
prepare_figure (GtkWidget *widget, int first_changed)
{
  HlSideBySide *self = HL_SIDE_BY_SIDE (widget);

  if (!hl_preview_is_settled (self->preview) || gtk_widget_get_width (widget) == 0)
    return NULL;
  return make_figure (self, 1);
}

static gboolean
render_tile (gpointer figure, const HlWorkspace *workspace, GError **error)
{
  return hl_figure_render_next (figure, workspace->pipeline, error);
}

static void
show_figure (GtkWidget *widget, gpointer figure)
{
  HlSideBySide *self = HL_SIDE_BY_SIDE (widget);
  g_autofree char *captions = hl_figure_describe (figure);

  g_clear_pointer (&self->figure, hl_figure_unref);
  self->figure = hl_figure_ref (figure);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  captions, -1);
  /* Until now, the canvas has shown through. */
  gtk_widget_add_css_class (widget, "filled");
  gtk_widget_queue_draw (widget);
}

static void
free_saving (gpointer data)
{
  Saving *saving = data;

  hl_figure_unref (saving->figure);
  g_free (saving->path);
  g_free (saving);
}

static gboolean
render_and_save (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  const Saving *saving = data;
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  GError *error = NULL;

  if (render_tile (saving->figure, workspace, &error))
    return G_SOURCE_CONTINUE;
  if (error == NULL
      && hl_figure_save (saving->figure, saving->path, saving->backup, remarks, &error))
    g_task_return_pointer (task, g_strv_builder_end (remarks), (GDestroyNotify) g_strfreev);
  else
    g_task_return_error (task, error);
  return G_SOURCE_REMOVE;
}

static void
on_saved (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWindow) window = data;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) remarks = g_task_propagate_pointer (G_TASK (result), &error);

  if (remarks != NULL)
    hl_toast_with_remarks (window, _ ("Saved the figure"), (const char *const *) remarks);
  else
    hl_show_error (window, _ ("Could Not Save"), error);
}

static void
save (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  HlSideBySide *self = data;
  const HlRequest request = hl_preview_get_request (self->preview);
  const Saving saving = { make_figure (self, PRINT_SCALE), g_strdup (path), backup };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_saved, g_object_ref (window));

  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, render_and_save,
                      g_memdup2 (&saving, sizeof saving), free_saving);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlDocument *document = hl_preview_get_document (HL_SIDE_BY_SIDE (data)->preview);
  g_autofree char *name = hl_document_derive_name (document, "-stages", "png");

  hl_choose_target (GTK_WINDOW (gtk_widget_get_root (data)), document, _ ("Save Figure"), name,
                    save, data);
}

static void
change_visibility (GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (data, g_variant_get_boolean (state));
  if (g_variant_get_boolean (state))
    return;
  g_clear_pointer (&HL_SIDE_BY_SIDE (data)->figure, hl_figure_unref);
  gtk_widget_remove_css_class (data, "filled");
}

static void
hl_side_by_side_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (HL_SIDE_BY_SIDE (widget)->figure == NULL)
    hl_live_query_wake (HL_SIDE_BY_SIDE (widget)->query);
}

static void
hl_side_by_side_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlSideBySide *self = HL_SIDE_BY_SIDE (widget);
  const float scale = hl_widget_get_screen_scale (widget);
  const float width = (float) gtk_widget_get_width (widget);
  const float height = (float) gtk_widget_get_height (widget);
  const GdkRGBA colour = hl_widget_get_colour (widget);
  cairo_t *cr;
  HlSize size;

  if (self->figure == NULL)
    return;
  size = hl_figure_get_size (self->figure);
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  cairo_scale (cr, 1 / scale, 1 / scale);
  cairo_translate (cr, floor ((scale * width - size.width) / 2.0),
                   floor ((scale * height - size.height) / 2.0));
  gdk_cairo_set_source_rgba (cr, &colour);
  hl_figure_draw (self->figure, cr);
  cairo_destroy (cr);
}

static void
hl_side_by_side_dispose (GObject *object)
{
  HlSideBySide *self = HL_SIDE_BY_SIDE (object);

  g_clear_pointer (&self->query, hl_live_query_free);
  g_clear_pointer (&self->figure, hl_figure_unref);
  G_OBJECT_CLASS (hl_side_by_side_parent_class)->dispose (object);
}

static void
hl_side_by_side_class_init (HlSideBySideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_side_by_side_dispose;
  widget_class->size_allocate = hl_side_by_side_size_allocate;
  widget_class->snapshot = hl_side_by_side_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sidebyside");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
hl_side_by_side_init (HlSideBySide *self)
{
}

void
hl_side_by_side_set_preview (HlSideBySide *self, GtkWindow *window, HlPreview *preview)
{
  static const HlLiveQueryFuncs funcs = { prepare_figure, render_tile, show_figure,
                                          (GDestroyNotify) hl_figure_unref };
  static const GActionEntry actions[] = {
    { "side-by-side", .state = "false", .change_state = change_visibility },
    { "save-figure", on_save },
  };

  self->preview = preview;
  self->query = hl_live_query_new (GTK_WIDGET (self), preview, &funcs);
  hl_actions_add_for_picture (window, hl_preview_get_document (preview), actions,
                              G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "<Control><Shift>t", "win.side-by-side");
}
