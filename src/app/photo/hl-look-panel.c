/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-look-panel.h"

#include "app/model/hl-watch.h"
#include "app/photo/hl-look-tile.h"
#include "app/photo/hl-thumbnailer.h"
#include "lab/photo/hl-look-library.h"
#include "lab/photo/hl-look.h"

#include <glib/gi18n.h>

#define COLUMNS 4

struct _HlLookPanel
{
  GtkBox parent_instance;

  GtkToggleButton *fold;
  GtkGrid *grid;

  HlPreview *preview;
  HlDocument *document;
  HlKernelQuestions *questions;
  HlWatch *watch;
  GPtrArray *tiles;
  gboolean was_photo;

  /* Thumbnails are made while the picture is at rest. They depend on its frame, and on no other
   * step. */
  HlRecipe *frame;
  gboolean is_outdated;
  GCancellable *running; /* cancelled once its thumbnails are outdated */
};

G_DEFINE_FINAL_TYPE (HlLookPanel, hl_look_panel, GTK_TYPE_BOX)

typedef struct
{
  HlLookTile *tile;
  HlRecipe *look;
  GdkTexture *thumbnail;
  GError *error;
} Result;

typedef struct
{
  GArray *results; /* one for each tile */
  guint n_made;
} Job;

static void update_thumbnails (HlLookPanel *self);

static void
mark_current (HlLookPanel *self)
{
  for (guint i = 0; i < self->tiles->len; i++)
    {
      const HlRecipe *look = hl_look_tile_get_look (self->tiles->pdata[i]);

      gtk_toggle_button_set_active (
          self->tiles->pdata[i],
          look != NULL && hl_look_equal (look, hl_document_get_recipe (self->document)));
    }
}

static void
clear_result (gpointer data)
{
  Result *result = data;

  g_object_unref (result->tile);
  g_clear_pointer (&result->look, hl_recipe_free);
  g_clear_object (&result->thumbnail);
  g_clear_error (&result->error);
}

/* The workspace's recipe is the frame. */
static gboolean
make_next_thumbnail (GTask *task, const HlWorkspace *workspace, gpointer thumbnailer)
{
  Job *job = g_task_get_task_data (task);
  Result *result = &g_array_index (job->results, Result, job->n_made++);
  g_autoptr (HlRecipe) recipe = NULL;

  result->look = hl_look_tile_load (result->tile, workspace->source, &result->error);
  if (result->look != NULL)
    {
      recipe = hl_look_apply (result->look, workspace->recipe);
      result->thumbnail = hl_thumbnailer_make (thumbnailer, workspace, recipe, &result->error);
    }
  if (job->n_made < job->results->len)
    return G_SOURCE_CONTINUE;
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static void
on_thumbnails_made (GObject *object, GAsyncResult *task, gpointer data)
{
  HlLookPanel *self = HL_LOOK_PANEL (object);
  g_autofree Job *job = data;
  g_autoptr (GArray) results = job->results;
  const gboolean are_made = g_task_propagate_boolean (G_TASK (task), NULL);

  for (guint i = 0; are_made && i < results->len; i++)
    {
      Result *result = &g_array_index (results, Result, i);

      hl_look_tile_set_look (result->tile, g_steal_pointer (&result->look));
      hl_look_tile_show (result->tile, result->thumbnail, result->error);
    }
  g_clear_object (&self->running);
  mark_current (self);
  update_thumbnails (self);
}

static void
update_thumbnails (HlLookPanel *self)
{
  HlRequest request = hl_preview_get_request (self->preview);
  const int side = HL_LOOK_TILE_SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (self->running != NULL || !self->is_outdated || self->tiles->len == 0
      || !gtk_widget_get_mapped (GTK_WIDGET (self->grid)) || !hl_preview_is_settled (self->preview))
    return;

  job = g_new0 (Job, 1);
  job->results = g_array_new (FALSE, FALSE, sizeof (Result));
  g_array_set_clear_func (job->results, clear_result);
  for (guint i = 0; i < self->tiles->len; i++)
    g_array_append_vals (job->results, &(Result){ g_object_ref (self->tiles->pdata[i]) }, 1);
  self->is_outdated = FALSE;
  self->running = g_cancellable_new ();
  task = g_task_new (self, self->running, on_thumbnails_made, job);
  g_task_set_task_data (task, job, NULL);

  request.recipe = self->frame;
  /* The fastest path will do, whichever is being shown. */
  request.wish.has_path = FALSE;
  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, make_next_thumbnail,
                      hl_thumbnailer_new (&request, side), (GDestroyNotify) hl_thumbnailer_free);
}

static void
outdate_thumbnails (HlLookPanel *self)
{
  g_cancellable_cancel (self->running);
  self->is_outdated = TRUE;
}

static void
on_recipe_changed (HlLookPanel *self)
{
  g_autoptr (HlRecipe) no_look = hl_recipe_new ();
  g_autoptr (HlRecipe) before = self->frame;

  self->frame = hl_document_try_look (self->document, no_look);
  if (!hl_recipe_equal (before, self->frame))
    outdate_thumbnails (self);
  mark_current (self);
}

/* The file is read afresh, since its kernel or its table may have changed. */
static void
on_tile_clicked (HlLookPanel *self, HlLookTile *tile)
{
  g_autoptr (GError) error = NULL;
  HlRecipe *look = hl_look_tile_load (tile, hl_document_get_source (self->document), &error);
  g_autoptr (HlRecipe) recipe = look != NULL ? hl_document_try_look (self->document, look) : NULL;

  hl_look_tile_set_look (tile, look);
  if (recipe != NULL)
    hl_kernel_questions_open_recipe (self->questions, recipe);
  else
    hl_show_error (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                   _ ("Could Not Open the Look"), error);
  mark_current (self);
}

static void
add_tile (HlLookPanel *self, HlLookTile *tile)
{
  const int place = (int) self->tiles->len;

  g_signal_connect_swapped (tile, "clicked", G_CALLBACK (on_tile_clicked), self);
  gtk_grid_attach (self->grid, GTK_WIDGET (tile), place % COLUMNS, place / COLUMNS, 1, 1);
  g_ptr_array_add (self->tiles, tile);
}

static void
list_looks (HlLookPanel *self)
{
  g_autoptr (GArray) looks = hl_look_library_list ();

  while (self->tiles->len > 0)
    gtk_grid_remove (self->grid, g_ptr_array_steal_index (self->tiles, self->tiles->len - 1));
  add_tile (self, hl_look_tile_new (HL_LOOK_NONE, NULL, C_ ("look", "None"),
                                    _ ("The picture as it is, cropped and turned")));
  add_tile (self, hl_look_tile_new (HL_LOOK_AUTO, NULL, C_ ("look", "Auto"),
                                    _ ("A glow that suits each photo’s light")));
  for (guint i = 0; i < looks->len; i++)
    {
      const HlNamedLook *look = &g_array_index (looks, HlNamedLook, i);

      add_tile (self, hl_look_tile_new (HL_LOOK_NAMED, look->name, look->title, look->summary));
    }
  outdate_thumbnails (self);
  update_thumbnails (self);
}

/* Someone who never unfolds the card pays nothing for it. */
static void
on_grid_mapped (HlLookPanel *self)
{
  g_autofree char *folder = hl_look_library_get_folder ();

  if (self->watch == NULL)
    {
      self->watch = hl_watch_new_for_folder (folder, hl_look_library_accepts);
      g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (list_looks), self);
      list_looks (self);
    }
  update_thumbnails (self);
}

static void
on_source_changed (HlLookPanel *self)
{
  for (guint i = 0; i < self->tiles->len; i++)
    hl_look_tile_show (self->tiles->pdata[i], NULL, NULL);
  outdate_thumbnails (self);
  on_recipe_changed (self);
  if (self->was_photo != hl_document_is_photo (self->document))
    gtk_toggle_button_set_active (self->fold, hl_document_is_photo (self->document));
  self->was_photo = hl_document_is_photo (self->document);
}

static void
hl_look_panel_dispose (GObject *object)
{
  HlLookPanel *self = HL_LOOK_PANEL (object);

  g_cancellable_cancel (self->running);
  g_clear_object (&self->watch);
  g_ptr_array_set_size (self->tiles, 0);

  G_OBJECT_CLASS (hl_look_panel_parent_class)->dispose (object);
}

static void
hl_look_panel_finalize (GObject *object)
{
  HlLookPanel *self = HL_LOOK_PANEL (object);

  hl_recipe_free (self->frame);
  g_ptr_array_unref (self->tiles);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_look_panel_parent_class)->finalize (object);
}

static void
hl_look_panel_class_init (HlLookPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_look_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = hl_look_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/photo/hl-look-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HlLookPanel, fold);
  gtk_widget_class_bind_template_child (widget_class, HlLookPanel, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_grid_mapped);
}

static void
hl_look_panel_init (HlLookPanel *self)
{
  self->tiles = g_ptr_array_new ();
  self->frame = hl_recipe_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
hl_look_panel_new (HlPreview *preview, HlKernelQuestions *questions)
{
  HlLookPanel *self = g_object_new (HL_TYPE_LOOK_PANEL, NULL);

  self->preview = g_object_ref (preview);
  self->document = hl_preview_get_document (preview);
  self->questions = questions;
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "recipe-changed", G_CALLBACK (on_recipe_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::state", G_CALLBACK (update_thumbnails), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
