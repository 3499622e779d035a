/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-kernel-chooser.h"

#include "app/widgets/hl-widgets.h"
#include "steps/kernel/hl-user-file.h"

#include <glib/gi18n.h>

struct _HlKernelChooser
{
  GtkBox parent_instance;

  GtkMenuButton *button;
  GtkLabel *name, *problem;

  HlKernels *kernels;
  guint step;
  const char *path; /* of its file; interned */
};

G_DEFINE_FINAL_TYPE (HlKernelChooser, hl_kernel_chooser, GTK_TYPE_BOX)

static void
on_chosen (GtkWidget *widget, const char *action, GVariant *name)
{
  g_autoptr (HlKernelChooser) self = g_object_ref (HL_KERNEL_CHOOSER (widget));
  g_autoptr (GError) error = NULL;

  hl_label_show_text (self->problem, NULL);
  if (!hl_kernels_set_word (self->kernels, self->step, HL_ENTRY_POINT,
                            g_variant_get_bytestring (name), &error))
    hl_label_show_text (self->problem, error->message);
}

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  HlKernelChooser *self = data;
  g_auto (GStrv) names = hl_kernels_list_entry_points (self->kernels, self->step);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) passes = g_menu_new ();

  for (char **name = names; *name != NULL; name++)
    hl_menu_append_plain (menu, *name, "chooser.choose", g_variant_new_bytestring (*name));
  hl_menu_append_plain (passes, _ ("Add Another Pass"), "win.add-kernel",
                        g_variant_new_bytestring (self->path));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (passes));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
hl_kernel_chooser_update (HlKernelChooser *self, const HlStep *step)
{
  const char *current = hl_step_get_title (step);
  g_auto (GStrv) names = hl_kernels_list_entry_points (self->kernels, self->step);
  const gboolean is_listed = g_strv_contains ((const char *const *) names, current);

  self->path = g_intern_string (hl_step_get_code (step)->path);
  gtk_widget_set_visible (GTK_WIDGET (self), g_strv_length (names) > 1);
  gtk_label_set_text (self->name, is_listed ? current : _ ("Choose a Kernel"));
}

static void
hl_kernel_chooser_class_init (HlKernelChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_install_action (widget_class, "chooser.choose", "ay", on_chosen);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/sidebar/hl-kernel-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, HlKernelChooser, button);
  gtk_widget_class_bind_template_child (widget_class, HlKernelChooser, name);
  gtk_widget_class_bind_template_child (widget_class, HlKernelChooser, problem);
}

static void
hl_kernel_chooser_init (HlKernelChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, fill_menu, self, NULL);
  hl_widget_set_accessible_label (gtk_widget_get_first_child (GTK_WIDGET (self->button)),
                                  _ ("Kernel to run"));
}

HlKernelChooser *
hl_kernel_chooser_new (HlKernels *kernels, guint step)
{
  HlKernelChooser *self = g_object_new (HL_TYPE_KERNEL_CHOOSER, NULL);

  self->kernels = kernels;
  self->step = step;
  return self;
}
