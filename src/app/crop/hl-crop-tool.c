/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/crop/hl-crop-tool.h"

#include "app/crop/hl-crop-bar.h"
#include "app/crop/hl-crop-handles.h"
#include "app/crop/hl-crop-plan.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

typedef struct
{
  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlCropping *cropping;
  gboolean has_widgets; /* they are made on first use, which keeps start-up short */
} Tool;

static void
begin (Tool *self)
{
  GtkWindow *window = hl_layout_get_window (self->layout);
  g_autoptr (GError) error = NULL;

  if (!self->has_widgets)
    {
      hl_crop_handles_add_to (self->canvas, self->cropping);
      hl_layout_set_footer (self->layout, hl_crop_bar_new (window, self->cropping, self->preview));
      self->has_widgets = TRUE;
    }
  hl_layout_commit_typing (self->layout);
  hl_layout_show_tool (self->layout, "");
  g_action_group_change_action_state (G_ACTION_GROUP (window), "split",
                                      g_variant_new_boolean (FALSE));
  if (!hl_cropping_begin (self->cropping, &error))
    hl_toast (window, error->message);
}

static void
on_apply (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tool *self = data;

  hl_layout_commit_typing (self->layout);
  hl_cropping_apply (self->cropping);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_cropping_cancel (((Tool *) data)->cropping);
}

static void
on_crop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tool *self = data;

  if (hl_cropping_get_framing (self->cropping) != NULL)
    on_apply (NULL, NULL, self);
  else if (hl_layout_shows_page (self->layout, "editor") && !hl_layout_is_presenting (self->layout))
    begin (self);
}

static void
update_actions (Tool *self)
{
  GtkWindow *window = hl_layout_get_window (self->layout);
  const gboolean is_active = hl_cropping_get_framing (self->cropping) != NULL;

  g_simple_action_set_state (hl_actions_get (window, "crop"), g_variant_new_boolean (is_active));
  g_simple_action_set_enabled (hl_actions_get (window, "apply-crop"), is_active);
  g_simple_action_set_enabled (hl_actions_get (window, "cancel-crop"), is_active);
}

/* Tools, pages and presentations show the document's own result, so they end the cropping. */
static void
on_layout_changed (Tool *self)
{
  if (hl_layout_get_tool_title (self->layout) != NULL
      || !hl_layout_shows_page (self->layout, "editor") || hl_layout_is_presenting (self->layout))
    hl_cropping_apply (self->cropping);
}

static void
free_tool (gpointer data)
{
  Tool *self = data;

  g_signal_handlers_disconnect_by_data (self->cropping, self);
  g_object_unref (self->cropping);
  g_free (self);
}

void
hl_crop_tool_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas)
{
  static const GActionEntry toggle[] = { { "crop", on_crop, NULL, "false" } };
  static const GActionEntry endings[] = { { "apply-crop", on_apply },
                                          { "cancel-crop", on_cancel } };
  GtkWindow *window = hl_layout_get_window (layout);
  Tool *self = g_new (Tool, 1);

  *self = (Tool){ layout, preview, canvas, hl_cropping_new (preview) };
  g_object_set_data_full (G_OBJECT (layout), "hl-crop-tool", self, free_tool);
  hl_actions_add_for_picture (window, hl_preview_get_document (preview), toggle,
                              G_N_ELEMENTS (toggle), self);
  hl_actions_add (window, endings, G_N_ELEMENTS (endings), self);
  hl_shortcut_add (window, "c", "win.crop");
  hl_shortcut_add (window, "Return|KP_Enter|ISO_Enter", "win.apply-crop");
  hl_shortcut_add (window, "Escape", "win.cancel-crop");
  g_signal_connect_swapped (self->cropping, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (layout, "changed", G_CALLBACK (on_layout_changed), self);
  update_actions (self);
}

static void
show_aspect (GtkButton *button, HlDocument *document)
{
  const HlRecipe *recipe = hl_document_get_recipe (document);
  const guint index = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "hl-step"));
  g_autofree char *numbers = NULL, *label = NULL;
  HlAspect aspect;

  /* The card is about to go. */
  if (index >= hl_recipe_get_length (recipe) || !hl_step_is_crop (hl_recipe_get (recipe, index)))
    return;
  aspect = hl_crop_get_aspect (hl_recipe_get (recipe, index));
  numbers = hl_aspect_format (aspect);
  /* Translators: %s is an aspect ratio such as 4:5. */
  label = g_strdup_printf (_ ("Adjust the %s Frame"), numbers);
  gtk_button_set_label (button, aspect.width > 0 ? label : _ ("Adjust the Frame"));
}

void
hl_crop_button_add_to (HlDocument *document, GtkBox *card, guint index)
{
  GtkWidget *button;

  if (!hl_step_is_crop (hl_recipe_get (hl_document_get_recipe (document), index)))
    return;
  button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "action-name", "win.crop", NULL);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "sibling");
  g_object_set_data (G_OBJECT (button), "hl-step", GUINT_TO_POINTER (index));
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (show_aspect), button,
                           G_CONNECT_SWAPPED);
  show_aspect (GTK_BUTTON (button), document);
  gtk_box_append (card, button);
}
