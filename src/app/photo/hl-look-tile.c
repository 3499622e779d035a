/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-look-tile.h"

#include "app/widgets/hl-widgets.h"
#include "lab/photo/hl-look-library.h"
#include "lab/photo/hl-starting-steps.h"

#include <glib/gi18n.h>

struct _HlLookTile
{
  GtkToggleButton parent_instance;

  GtkPicture *thumbnail;
  GtkWidget *frame, *warning;
  GtkLabel *title;

  /* These never change. */
  HlLookKind kind;
  char *name;
  const char *summary;

  HlRecipe *look;
};

G_DEFINE_FINAL_TYPE (HlLookTile, hl_look_tile, GTK_TYPE_TOGGLE_BUTTON)

static void
hl_look_tile_finalize (GObject *object)
{
  HlLookTile *self = HL_LOOK_TILE (object);

  g_clear_pointer (&self->look, hl_recipe_free);
  g_free (self->name);

  G_OBJECT_CLASS (hl_look_tile_parent_class)->finalize (object);
}

static void
hl_look_tile_class_init (HlLookTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_look_tile_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/photo/hl-look-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, HlLookTile, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, HlLookTile, frame);
  gtk_widget_class_bind_template_child (widget_class, HlLookTile, warning);
  gtk_widget_class_bind_template_child (widget_class, HlLookTile, title);
}

static void
hl_look_tile_init (HlLookTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (self->frame, HL_LOOK_TILE_SIDE, HL_LOOK_TILE_SIDE);
}

HlLookTile *
hl_look_tile_new (HlLookKind kind, const char *name, const char *title, const char *summary)
{
  HlLookTile *self = g_object_new (HL_TYPE_LOOK_TILE, NULL);
  /* Translators: for a screen reader. %s is a look, such as “Film”. */
  g_autofree char *label = g_strdup_printf (_ ("Look: %s"), title);

  self->kind = kind;
  self->name = g_strdup (name);
  self->summary = summary;
  gtk_label_set_text (self->title, title);
  hl_widget_set_accessible_label (GTK_WIDGET (self), label);
  hl_look_tile_show (self, NULL, NULL);
  return self;
}

HlRecipe *
hl_look_tile_load (HlLookTile *self, const HlImage *source, GError **error)
{
  if (self->kind == HL_LOOK_NAMED)
    return hl_look_library_load (self->name, error);
  return self->kind == HL_LOOK_AUTO ? hl_starting_steps_for_photo (source) : hl_recipe_new ();
}

const HlRecipe *
hl_look_tile_get_look (HlLookTile *self)
{
  return self->look;
}

void
hl_look_tile_set_look (HlLookTile *self, HlRecipe *look)
{
  g_clear_pointer (&self->look, hl_recipe_free);
  self->look = look;
}

void
hl_look_tile_show (HlLookTile *self, GdkTexture *thumbnail, const GError *error)
{
  const char *text = self->summary != NULL ? self->summary : gtk_label_get_text (self->title);
  const char *warning = error != NULL ? error->message : NULL;

  if (warning == NULL && self->look != NULL && hl_recipe_has_flags (self->look, HL_STEP_USER_CODE))
    warning = _ ("Shown without its kernel, which runs only once you agree");
  if (warning != NULL)
    text = warning;
  gtk_picture_set_paintable (self->thumbnail, GDK_PAINTABLE (thumbnail));
  gtk_widget_set_visible (self->warning, warning != NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
}
