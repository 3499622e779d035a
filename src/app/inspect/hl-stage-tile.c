/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-stage-tile.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlStageTile
{
  GtkToggleButton parent_instance;

  GtkPicture *thumbnail;
  GtkLabel *title, *time;
};

G_DEFINE_FINAL_TYPE (HlStageTile, hl_stage_tile, GTK_TYPE_TOGGLE_BUTTON)

static void
hl_stage_tile_class_init (HlStageTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/inspect/hl-stage-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, HlStageTile, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, HlStageTile, title);
  gtk_widget_class_bind_template_child (widget_class, HlStageTile, time);
}

static void
hl_stage_tile_init (HlStageTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hl_stage_tile_set_title (HlStageTile *self, const char *title)
{
  g_autofree char *label = NULL;

  if (g_str_equal (title, gtk_label_get_text (self->title)))
    return;
  /* Translators: for a screen reader. %s is a stage, such as “Bright”. */
  label = g_strdup_printf (_ ("Stage: %s"), title);
  gtk_label_set_text (self->title, title);
  hl_stage_tile_set_time (self, "");
  hl_widget_set_accessible_label (GTK_WIDGET (self), label);
}

void
hl_stage_tile_set_time (HlStageTile *self, const char *time)
{
  if (g_str_equal (time, gtk_label_get_text (self->time)))
    return;
  gtk_label_set_text (self->time, time);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, time,
                                  -1);
}

gboolean
hl_stage_tile_has_thumbnail (HlStageTile *self)
{
  return gtk_picture_get_paintable (self->thumbnail) != NULL;
}

void
hl_stage_tile_set_thumbnail (HlStageTile *self, GdkPaintable *thumbnail)
{
  gtk_picture_set_paintable (self->thumbnail, thumbnail);
}
