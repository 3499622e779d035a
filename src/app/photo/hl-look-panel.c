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

  /* Thumbnails are made one by one, while the picture is at rest. They depend on its frame, and on
   * no other step. */
  HlRecipe *frame;
  HlThumbnailer *thumbnailer; /* NULL while a job has it */
  guint n_fresh;              /* so many tiles, from the first on, are up to date */
  GCancellable *running;      /* cancelled once its thumbnail is outdated */
};

G_DEFINE_FINAL_TYPE (HlLookPanel, hl_look_panel, GTK_TYPE_BOX)

typedef struct
{
  HlLookTile *tile;
  HlThumbnailer *thumbnailer;
  HlRecipe *frame;

  HlRecipe *look;
  GdkTexture *thumbnail;
  GError *error;
} Job;

static void make_next_thumbnail (HlLookPanel *self);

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
work_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (HlRecipe) recipe = NULL;

  job->look =
      hl_look_tile_load (job->tile, hl_thumbnailer_get_source (job->thumbnailer), &job->error);
  if (job->look != NULL)
    {
      recipe = hl_look_apply (job->look, job->frame);
      job->thumbnail = hl_thumbnailer_make (job->thumbnailer, recipe, &job->error);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_thumbnail_made (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlLookPanel) self = data;
  g_autofree Job *job = g_task_get_task_data (G_TASK (result));

  g_clear_object (&self->running);
  if (g_task_propagate_boolean (G_TASK (result), NULL))
    {
      hl_look_tile_set_look (job->tile, g_steal_pointer (&job->look));
      hl_look_tile_show (job->tile, job->thumbnail, job->error);
      self->n_fresh++;
      mark_current (self);
    }
  if (hl_thumbnailer_get_source (job->thumbnailer) == hl_document_get_source (self->document))
    self->thumbnailer = g_steal_pointer (&job->thumbnailer);

  g_clear_pointer (&job->thumbnailer, hl_thumbnailer_free);
  g_clear_pointer (&job->look, hl_recipe_free);
  g_clear_object (&job->thumbnail);
  g_clear_error (&job->error);
  hl_recipe_free (job->frame);
  g_object_unref (job->tile);
  make_next_thumbnail (self);
}

static void
make_next_thumbnail (HlLookPanel *self)
{
  const HlRequest request = hl_preview_get_request (self->preview);
  const int side = HL_LOOK_TILE_SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (self->running != NULL || self->n_fresh >= self->tiles->len
      || !gtk_widget_get_mapped (GTK_WIDGET (self->grid)) || !hl_preview_is_settled (self->preview))
    return;

  job = g_new0 (Job, 1);
  job->tile = g_object_ref (self->tiles->pdata[self->n_fresh]);
  job->frame = hl_recipe_copy (self->frame);
  job->thumbnailer = self->thumbnailer != NULL ? g_steal_pointer (&self->thumbnailer)
                                               : hl_thumbnailer_new (&request, side);
  self->running = g_cancellable_new ();
  task = g_task_new (NULL, self->running, on_thumbnail_made, g_object_ref (self));
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

static void
outdate_thumbnails (HlLookPanel *self)
{
  g_cancellable_cancel (self->running);
  self->n_fresh = 0;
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
  make_next_thumbnail (self);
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
  make_next_thumbnail (self);
}

static void
on_source_changed (HlLookPanel *self)
{
  g_clear_pointer (&self->thumbnailer, hl_thumbnailer_free);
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

  g_clear_pointer (&self->thumbnailer, hl_thumbnailer_free);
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
  g_signal_connect_object (preview, "notify::state", G_CALLBACK (make_next_thumbnail), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
