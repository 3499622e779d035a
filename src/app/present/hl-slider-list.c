/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/present/hl-slider-list.h"

#include "app/sidebar/hl-histogram.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlSliderList
{
  AdwBin parent_instance;

  GtkBox *rows, *presets;

  HlPreview *preview;
  GArray *chosen; /* of HlSlider, or NULL */
};

G_DEFINE_FINAL_TYPE (HlSliderList, hl_slider_list, ADW_TYPE_BIN)

typedef struct
{
  guint step, param;
} Place;

static const HlRecipe *
get_recipe (HlSliderList *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

/* A second step of a kind, such as a quarter turn, would only repeat a label. */
static void
find_main (const HlRecipe *recipe, GArray *places)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);
      const gboolean shown =
          step->enabled
          && (g_hash_table_add (seen, (gpointer) step->type) || hl_step_get_code (step) != NULL);
      guint count;
      const HlParam *params = hl_step_get_params (step, &count);

      for (guint j = 0; j < count && shown; j++)
        if (params[j].flags & HL_PARAM_MAIN)
          g_array_append_vals (places, &(Place){ i, j }, 1);
    }
}

/* The steps may have been edited since the sliders were chosen. */
static void
find_chosen (const HlRecipe *recipe, const GArray *chosen, GArray *places)
{
  for (guint i = 0; i < chosen->len; i++)
    {
      const HlSlider *slider = &g_array_index (chosen, HlSlider, i);
      const int param = hl_slider_find (slider, recipe);

      if (param >= 0)
        g_array_append_vals (places, &(Place){ slider->step, (guint) param }, 1);
    }
}

static gboolean
has_rows (HlSliderList *self, const GArray *places)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->rows));

  for (guint i = 0; i < places->len; i++, child = gtk_widget_get_next_sibling (child))
    if (child == NULL || hl_param_row_is_stale (HL_PARAM_ROW (child))
        || hl_param_row_get_step (HL_PARAM_ROW (child)) != g_array_index (places, Place, i).step
        || hl_param_row_get_index (HL_PARAM_ROW (child)) != g_array_index (places, Place, i).param)
      return FALSE;
  return child == NULL;
}

static void
empty (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

static void
add_presets (HlSliderList *self, guint step)
{
  const HlPreset *presets = hl_recipe_get (get_recipe (self), step)->type->presets;

  for (guint i = 0; presets != NULL && presets[i].title != NULL; i++)
    {
      GtkWidget *button = gtk_button_new_with_label (_ (presets[i].title));

      hl_button_set_ellipsize (button, PANGO_ELLIPSIZE_END);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(uu)", step, i);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.preset");
      gtk_box_append (self->presets, button);
    }
}

static void
update (HlSliderList *self)
{
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (Place));

  if (self->chosen != NULL)
    find_chosen (get_recipe (self), self->chosen, places);
  else
    find_main (get_recipe (self), places);
  gtk_widget_set_visible (GTK_WIDGET (self), places->len > 0);
  if (has_rows (self, places))
    return;

  empty (self->rows);
  empty (self->presets);
  for (guint i = 0; i < places->len; i++)
    {
      const Place *place = &g_array_index (places, Place, i);
      GtkWidget *row = hl_param_row_new (self->preview, place->step, place->param);

      hl_param_row_use_long_label (HL_PARAM_ROW (row));
      hl_histogram_add_to (self->preview, HL_PARAM_ROW (row));
      gtk_box_append (self->rows, row);
      if (gtk_widget_get_first_child (GTK_WIDGET (self->presets)) == NULL)
        add_presets (self, place->step);
    }
}

/* Focuses the first row's slider, its last child, so that the arrow keys work at once. */
static gboolean
hl_slider_list_grab_focus (GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (HL_SLIDER_LIST (widget)->rows));

  return row != NULL && gtk_widget_grab_focus (gtk_widget_get_last_child (row));
}

static void
hl_slider_list_finalize (GObject *object)
{
  g_clear_pointer (&HL_SLIDER_LIST (object)->chosen, g_array_unref);
  G_OBJECT_CLASS (hl_slider_list_parent_class)->finalize (object);
}

static void
hl_slider_list_class_init (HlSliderListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_slider_list_finalize;
  widget_class->grab_focus = hl_slider_list_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/present/hl-slider-list.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSliderList, rows);
  gtk_widget_class_bind_template_child (widget_class, HlSliderList, presets);
}

static void
hl_slider_list_init (HlSliderList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

HlSliderList *
hl_slider_list_new (HlPreview *preview)
{
  HlSliderList *self = g_object_new (HL_TYPE_SLIDER_LIST, NULL);

  self->preview = preview;
  g_signal_connect_object (hl_preview_get_document (preview), "recipe-changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}

void
hl_slider_list_choose (HlSliderList *self, GArray *sliders)
{
  g_clear_pointer (&self->chosen, g_array_unref);
  self->chosen = sliders != NULL ? g_array_ref (sliders) : NULL;
  gtk_widget_set_visible (GTK_WIDGET (self->presets), sliders == NULL);
  update (self);
}
