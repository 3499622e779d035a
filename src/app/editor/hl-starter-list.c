/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/editor/hl-starter-list.h"

#include "app/model/hl-drafts.h"
#include "app/widgets/hl-widgets.h"
#include "steps/kernel/hl-starters.h"

#define MAX_DRAFTS 12

struct _HlStarterList
{
  AdwBin parent_instance;

  GtkFlowBox *examples, *textbook, *drafts;
  GtkWidget *drafts_heading;
};

G_DEFINE_FINAL_TYPE (HlStarterList, hl_starter_list, ADW_TYPE_BIN)

static void
add_button (GtkFlowBox *box, const char *label, const char *action, GVariant *target)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  hl_button_set_ellipsize (button, PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_flow_box_append (box, button);
  gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
}

static void
hl_starter_list_map (GtkWidget *widget)
{
  HlStarterList *self = HL_STARTER_LIST (widget);
  g_autoptr (GPtrArray) paths = hl_drafts_list ();
  GtkFlowBoxChild *child;

  while ((child = gtk_flow_box_get_child_at_index (self->drafts, 0)) != NULL)
    gtk_flow_box_remove (self->drafts, GTK_WIDGET (child));
  for (guint i = 0; i < MIN (paths->len, MAX_DRAFTS); i++)
    {
      g_autofree char *name = g_filename_display_basename (paths->pdata[i]);

      add_button (self->drafts, name, "win.add-kernel", g_variant_new_bytestring (paths->pdata[i]));
    }
  gtk_widget_set_visible (self->drafts_heading, paths->len > 0);
  GTK_WIDGET_CLASS (hl_starter_list_parent_class)->map (widget);
}

static gboolean
hl_starter_list_grab_focus (GtkWidget *widget)
{
  GtkFlowBoxChild *first = gtk_flow_box_get_child_at_index (HL_STARTER_LIST (widget)->examples, 0);

  return gtk_widget_grab_focus (gtk_flow_box_child_get_child (first));
}

static void
hl_starter_list_class_init (HlStarterListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = hl_starter_list_map;
  widget_class->grab_focus = hl_starter_list_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/editor/hl-starter-list.ui");
  gtk_widget_class_bind_template_child (widget_class, HlStarterList, examples);
  gtk_widget_class_bind_template_child (widget_class, HlStarterList, textbook);
  gtk_widget_class_bind_template_child (widget_class, HlStarterList, drafts);
  gtk_widget_class_bind_template_child (widget_class, HlStarterList, drafts_heading);
}

static void
hl_starter_list_init (HlStarterList *self)
{
  g_autoptr (GArray) starters = hl_starters_list ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < starters->len; i++)
    {
      const HlStarter *starter = &g_array_index (starters, HlStarter, i);

      add_button (starter->title != NULL ? self->examples : self->textbook,
                  starter->title != NULL ? starter->title : starter->name, "win.new-kernel",
                  g_variant_new_string (starter->name));
    }
}
