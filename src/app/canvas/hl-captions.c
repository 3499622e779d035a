/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-captions.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define PATIENCE_MS 600

struct _HlCaptions
{
  GtkBox parent_instance;

  GtkLabel *caption, *problem;

  HlPreview *preview;
  guint patience_id;
  gboolean late;
};

G_DEFINE_FINAL_TYPE (HlCaptions, hl_captions, GTK_TYPE_BOX)

static void
update (HlCaptions *self)
{
  const GError *error = hl_preview_get_error (self->preview);
  const HlFrame *frame = hl_preview_get_frame (self->preview);
  g_autofree char *shown = hl_preview_describe (self->preview);
  /* A compiler's further errors would cover the picture; the editor lists them. */
  g_autofree char *problem =
      error != NULL ? g_strndup (error->message, strcspn (error->message, "\n")) : NULL;

  /* Words and no spinner, whose frames would take time from a CPU device. */
  if (error == NULL && frame != NULL && frame->kind == HL_FRAME_PREPARING)
    hl_label_show_text (self->caption, _ ("Building the kernels…"));
  else
    hl_label_show_text (self->caption, self->late ? _ ("Working…") : shown);
  hl_label_show_text (self->problem, problem);
}

static gboolean
on_late (gpointer data)
{
  HlCaptions *self = data;

  self->patience_id = 0;
  self->late = TRUE;
  update (self);
  return G_SOURCE_REMOVE;
}

static void
start_waiting (HlCaptions *self)
{
  if (self->patience_id == 0 && !hl_preview_is_settled (self->preview))
    self->patience_id = g_timeout_add (PATIENCE_MS, on_late, self);
}

static void
on_frame (HlCaptions *self)
{
  g_clear_handle_id (&self->patience_id, g_source_remove);
  self->late = FALSE;
  start_waiting (self);
  update (self);
}

static void
hl_captions_dispose (GObject *object)
{
  HlCaptions *self = HL_CAPTIONS (object);

  g_clear_handle_id (&self->patience_id, g_source_remove);
  g_clear_object (&self->preview);

  G_OBJECT_CLASS (hl_captions_parent_class)->dispose (object);
}

static void
hl_captions_class_init (HlCaptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_captions_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/canvas/hl-captions.ui");
  gtk_widget_class_bind_template_child (widget_class, HlCaptions, caption);
  gtk_widget_class_bind_template_child (widget_class, HlCaptions, problem);
}

static void
hl_captions_init (HlCaptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hl_captions_set_preview (HlCaptions *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  g_signal_connect_object (preview, "notify::state", G_CALLBACK (start_waiting), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "frame", G_CALLBACK (on_frame), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "stage-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
