/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-kernel-actions.h"

#include "app/model/hl-drafts.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"
#include "steps/kernel/hl-starters.h"

#include <glib/gi18n.h>

#define KERNELS_KEY "hl-kernels"

HlKernels *
hl_kernel_actions_get_kernels (HlWindow *window)
{
  return g_object_get_data (G_OBJECT (window), KERNELS_KEY);
}

static void
edit (HlWindow *window, const char *path)
{
  hl_kernels_set_current (hl_kernel_actions_get_kernels (window), path);
  hl_window_show_tool (window, "editor");
}

static void
add_file (HlWindow *window, const char *path, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (!hl_kernels_add (hl_kernel_actions_get_kernels (window), path, &error))
    {
      hl_window_show_error (window, _ ("Could Not Open the Kernel"), error);
      return;
    }
  hl_preview_set_stage (hl_window_get_preview (window), HL_STAGE_FINAL);
  edit (window, path);
}

static void
add_draft (HlWindow *window, const HlStarter *starter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = hl_drafts_create (starter->name, starter->text, &error);

  if (path != NULL)
    add_file (window, path, NULL);
  else
    hl_window_show_error (window, _ ("Could Not Save the Kernel"), error);
}

static void
new_kernel (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autoptr (GArray) starters = hl_starters_list ();

  for (guint i = 0; i < starters->len; i++)
    if (g_str_equal (g_array_index (starters, HlStarter, i).name,
                     g_variant_get_string (name, NULL)))
      {
        add_draft (window, &g_array_index (starters, HlStarter, i));
        return;
      }
  edit (window, NULL);
}

static void
add_kernel (GSimpleAction *action, GVariant *path, gpointer window)
{
  add_file (window, g_variant_get_bytestring (path), NULL);
}

static void
edit_kernel (GSimpleAction *action, GVariant *path, gpointer window)
{
  edit (window, g_variant_get_bytestring (path));
}

static void
open_kernel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("OpenCL Kernels"));
  gtk_file_filter_add_suffix (filter, "cl");
  hl_window_choose (window, hl_chooser_new_for_opening (_ ("Open Kernel"), filter), add_file, NULL);
}

static void
save_to (HlWindow *window, const char *path, HlBackup backup, gpointer data)
{
  HlKernels *kernels = hl_kernel_actions_get_kernels (window);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) remarks = NULL;
  g_autoptr (GError) error = NULL;

  if (hl_kernels_get_current (kernels) == NULL)
    return;
  if (!hl_kernels_save_as (kernels, path, backup, builder, &error))
    {
      hl_window_show_error (window, _ ("Could Not Save the Kernel"), error);
      return;
    }
  remarks = g_strv_builder_end (builder);
  hl_window_toast_with_remarks (window, _ ("Kernel saved"), (const char *const *) remarks);
}

static void
save_in_place (HlWindow *window)
{
  HlKernelFile *file = hl_kernels_get_current (hl_kernel_actions_get_kernels (window));

  if (file != NULL)
    save_to (window, hl_kernel_file_get_path (file), HL_BACKUP_UNLESS_OWN, NULL);
}

static void
on_replacing_answer (HlWindow *window, const char *id, gpointer data)
{
  if (g_str_equal (id, "replace"))
    save_in_place (window);
}

static void
save_kernel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  HlKernelFile *file = hl_kernels_get_current (hl_kernel_actions_get_kernels (window));
  const HlQuestion question = {
    .heading = _ ("Replace the Changed File?"),
    .body = _ ("Another program has changed the kernel since your edits began."),
    .default_id = "cancel",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE } },
  };

  if (file == NULL)
    return;
  hl_kernel_file_settle (file);
  if (hl_kernel_file_is_outdated (file))
    hl_window_ask (window, &question, on_replacing_answer, NULL);
  else
    save_in_place (window);
}

static void
save_kernel_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  HlKernelFile *file = hl_kernels_get_current (hl_kernel_actions_get_kernels (window));

  if (file != NULL)
    hl_window_choose_target (window, _ ("Save Kernel"), hl_kernel_file_get_path (file), save_to,
                             NULL);
}

static void
on_attach_step (HlWindow *window)
{
  edit (window, NULL);
}

static gboolean
on_files_dropped (HlWindow *window, const GSList *files)
{
  const char *path = g_file_peek_path (files->data);

  if (path == NULL || !g_str_has_suffix (path, ".cl")
      || hl_document_get_source (hl_window_get_document (window)) == NULL)
    return FALSE;
  add_file (window, path, NULL);
  return TRUE;
}

static void
on_card_added (HlWindow *window, GtkBox *card, guint index)
{
  const HlStep *step =
      hl_recipe_get (hl_document_get_recipe (hl_window_get_document (window)), index);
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
  /* A new kernel's sliders would lie below the fold. */
  hl_after_paint (GTK_WIDGET (card), hl_widget_scroll_into_view);
}

void
hl_kernel_actions_add_to (HlWindow *window)
{
  static const GActionEntry actions[] = {
    { "new-kernel", new_kernel, "s" },    { "add-kernel", add_kernel, "ay" },
    { "edit-kernel", edit_kernel, "ay" }, { "open-kernel", open_kernel },
    { "save-kernel", save_kernel },       { "save-kernel-as", save_kernel_as },
  };
  HlSidebar *sidebar = hl_window_get_sidebar (window);

  g_object_set_data_full (G_OBJECT (window), KERNELS_KEY,
                          hl_kernels_new (hl_window_get_document (window)), g_object_unref);
  hl_window_add_actions (window, actions, G_N_ELEMENTS (actions), window);
  g_signal_connect (window, "files-dropped", G_CALLBACK (on_files_dropped), NULL);
  g_signal_connect_object (sidebar, "attach-step", G_CALLBACK (on_attach_step), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sidebar, "card-added", G_CALLBACK (on_card_added), window,
                           G_CONNECT_SWAPPED);
}
