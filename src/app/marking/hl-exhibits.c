/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-exhibits.h"

#include "app/widgets/hl-widgets.h"

#define MAX_SIDE 768

struct _HlExhibits
{
  GtkBox parent_instance;

  GtkPicture *pictures[HL_N_EXHIBITS];
  GtkLabel *captions[HL_N_EXHIBITS];
  GCancellable *preparing;
};

G_DEFINE_FINAL_TYPE (HlExhibits, hl_exhibits, GTK_TYPE_BOX)

enum
{
  PROP_CAPTIONS = 1,
};

/* An empty one keeps the place of a picture that the verdict lacks. */
static GdkPaintable *
make_paintable (const HlVerdict *verdict, HlExhibit exhibit)
{
  HlImage *image = hl_verdict_get_exhibit (verdict, exhibit, MAX_SIDE);
  g_autoptr (GBytes) bytes = NULL;

  if (image == NULL)
    return gdk_paintable_new_empty (0, 0);
  bytes = g_bytes_new_with_free_func (image->pixels, hl_image_get_byte_count (image),
                                      (GDestroyNotify) hl_image_unref, image);
  return GDK_PAINTABLE (gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8A8,
                                                bytes, 4 * (gsize) image->width));
}

static void
prepare_in_thread (GTask *task, gpointer unused, gpointer verdict, GCancellable *cancellable)
{
  GPtrArray *paintables = g_ptr_array_new_with_free_func (g_object_unref);

  for (HlExhibit exhibit = 0; exhibit < HL_N_EXHIBITS; exhibit++)
    g_ptr_array_add (paintables, make_paintable (verdict, exhibit));
  g_task_return_pointer (task, paintables, (GDestroyNotify) g_ptr_array_unref);
}

/* @self may be gone if the task was cancelled. */
static void
on_prepared (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GPtrArray) paintables = g_task_propagate_pointer (G_TASK (result), NULL);
  const HlVerdict *verdict = g_task_get_task_data (G_TASK (result));
  HlExhibits *self = data;

  for (HlExhibit exhibit = 0; paintables != NULL && exhibit < HL_N_EXHIBITS; exhibit++)
    {
      gboolean exists = GDK_IS_TEXTURE (paintables->pdata[exhibit]);
      g_autofree char *caption = hl_verdict_get_caption (verdict, exhibit);

      gtk_picture_set_paintable (self->pictures[exhibit], paintables->pdata[exhibit]);
      hl_widget_set_accessible_label (GTK_WIDGET (self->pictures[exhibit]), exists ? caption : "");
      gtk_label_set_text (self->captions[exhibit], exists ? caption : "");
    }
}

static void
stop_preparing (HlExhibits *self)
{
  g_cancellable_cancel (self->preparing);
  g_clear_object (&self->preparing);
}

void
hl_exhibits_set_verdict (HlExhibits *self, HlVerdict *verdict)
{
  g_autoptr (GTask) task = NULL;

  stop_preparing (self);
  if (verdict == NULL)
    {
      for (HlExhibit exhibit = 0; exhibit < HL_N_EXHIBITS; exhibit++)
        {
          gtk_picture_set_paintable (self->pictures[exhibit], NULL);
          gtk_label_set_text (self->captions[exhibit], "");
        }
      return;
    }
  self->preparing = g_cancellable_new ();
  task = g_task_new (NULL, self->preparing, on_prepared, self);
  g_task_set_task_data (task, hl_verdict_ref (verdict), (GDestroyNotify) hl_verdict_unref);
  g_task_run_in_thread (task, prepare_in_thread);
}

static void
hl_exhibits_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  for (HlExhibit exhibit = 0; exhibit < HL_N_EXHIBITS; exhibit++)
    gtk_widget_set_visible (GTK_WIDGET (HL_EXHIBITS (object)->captions[exhibit]),
                            g_value_get_boolean (value));
}

static void
hl_exhibits_dispose (GObject *object)
{
  stop_preparing (HL_EXHIBITS (object));

  G_OBJECT_CLASS (hl_exhibits_parent_class)->dispose (object);
}

static void
hl_exhibits_class_init (HlExhibitsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = hl_exhibits_set_property;
  object_class->dispose = hl_exhibits_dispose;

  g_object_class_install_property (
      object_class, PROP_CAPTIONS,
      g_param_spec_boolean ("captions", NULL, NULL, TRUE,
                            G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "exhibits");
}

/* A picture asks for its own size, which an overlay keeps from its parent. */
static void
hl_exhibits_init (HlExhibits *self)
{
  gtk_box_set_homogeneous (GTK_BOX (self), TRUE);
  for (HlExhibit exhibit = 0; exhibit < HL_N_EXHIBITS; exhibit++)
    {
      GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
      GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "vexpand", TRUE, NULL);

      self->pictures[exhibit] = GTK_PICTURE (gtk_picture_new ());
      self->captions[exhibit] =
          g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_overlay_add_overlay (GTK_OVERLAY (frame), GTK_WIDGET (self->pictures[exhibit]));
      gtk_box_append (GTK_BOX (column), frame);
      gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->captions[exhibit]));
      gtk_box_append (GTK_BOX (self), column);
    }
}
