/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-edit-button.h"

#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

void
hl_edit_button_add_to (HlDocument *document, GtkBox *card, guint index)
{
  const HlStep *step = hl_recipe_get (hl_document_get_recipe (document), index);
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;
  GtkWidget *button;

  if (hl_step_get_code (step) == NULL)
    return;
  name = g_filename_display_basename (hl_step_get_code (step)->path);
  /* Translators: %s is the name of a kernel's file. */
  label = g_strdup_printf (_ ("Edit %s"), name);
  button = gtk_button_new_with_label (label);
  hl_button_set_ellipsize (button, PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "sibling");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "^ay", hl_step_get_code (step)->path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.edit-kernel");
  gtk_box_append (card, button);
  /* A new kernel's sliders may be below the visible part of the sidebar. */
  hl_after_paint (GTK_WIDGET (card), hl_widget_scroll_into_view);
}
