/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-kernel-actions.h"

#include "app/files/hl-extension.h"
#include "app/model/hl-drafts.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "steps/kernel/hl-starters.h"

#include <glib/gi18n.h>

/* Many keep their kernels in a .c or .cpp file, for an editor's sake. */
static const char *const suffixes[] = { "cl", "clc", "ocl", "opencl", "kernel",
                                        "cu", "cuh", "c",   "cc",     "cpp" };

struct _HlKernelActions
{
  GObject parent_instance;

  GtkWindow *window;
  HlLayout *layout;
  HlDocument *document;
  HlPreview *preview;
  HlKernels *kernels;
};

G_DEFINE_FINAL_TYPE (HlKernelActions, hl_kernel_actions, G_TYPE_OBJECT)

static void
edit (HlKernelActions *self, const char *path)
{
  hl_kernels_set_current (self->kernels, path);
  hl_layout_show_tool (self->layout, "editor");
}

static void
add_file (GtkWindow *window, const char *path, gpointer data)
{
  hl_kernel_actions_open (data, path);
}

static void
add_draft (HlKernelActions *self, const HlStarter *starter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = hl_drafts_create (starter->name, starter->text, &error);

  if (path != NULL)
    add_file (self->window, path, self);
  else
    hl_show_error (self->window, _ ("Could Not Save the Kernel"), error);
}

static void
new_kernel (GSimpleAction *action, GVariant *name, gpointer data)
{
  HlKernelActions *self = data;
  g_autoptr (GArray) starters = hl_starters_list ();

  for (guint i = 0; i < starters->len; i++)
    if (g_str_equal (g_array_index (starters, HlStarter, i).name,
                     g_variant_get_string (name, NULL)))
      {
        add_draft (self, &g_array_index (starters, HlStarter, i));
        return;
      }
  edit (self, NULL);
}

static void
add_kernel (GSimpleAction *action, GVariant *path, gpointer data)
{
  add_file (HL_KERNEL_ACTIONS (data)->window, g_variant_get_bytestring (path), data);
}

static void
edit_kernel (GSimpleAction *action, GVariant *path, gpointer data)
{
  edit (data, g_variant_get_bytestring (path));
}

static void
open_kernel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlKernelActions *self = data;
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("OpenCL and CUDA Kernels"));
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    gtk_file_filter_add_suffix (filter, suffixes[i]);
  hl_choose (self->window, hl_chooser_new_for_opening (_ ("Open Kernel"), filter), add_file, self);
}

static void
save_to (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  HlKernelActions *self = data;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) remarks = NULL;
  g_autoptr (GError) error = NULL;

  if (hl_kernels_get_current (self->kernels) == NULL)
    return;
  if (!hl_kernels_save_as (self->kernels, path, backup, builder, &error))
    {
      hl_show_error (self->window, _ ("Could Not Save the Kernel"), error);
      return;
    }
  remarks = g_strv_builder_end (builder);
  hl_toast_with_remarks (self->window, _ ("Kernel saved"), (const char *const *) remarks);
}

static void
save_in_place (HlKernelActions *self)
{
  HlKernelFile *file = hl_kernels_get_current (self->kernels);

  if (file != NULL)
    save_to (self->window, hl_kernel_file_get_path (file), HL_BACKUP_UNLESS_OWN, self);
}

static void
on_replacing_answer (GtkWindow *window, const char *id, gpointer data)
{
  if (g_str_equal (id, "replace"))
    save_in_place (data);
}

static void
save_kernel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlKernelActions *self = data;
  HlKernelFile *file = hl_kernels_get_current (self->kernels);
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
    hl_ask (self->window, &question, on_replacing_answer, self);
  else
    save_in_place (self);
}

static void
save_kernel_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlKernelActions *self = data;
  HlKernelFile *file = hl_kernels_get_current (self->kernels);

  if (file != NULL)
    hl_choose_target (self->window, self->document, _ ("Save Kernel"),
                      hl_kernel_file_get_path (file), save_to, self);
}

void
hl_kernel_actions_offer_starters (HlKernelActions *self)
{
  edit (self, NULL);
}

gboolean
hl_kernel_actions_accept (GFile *file)
{
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (hl_extension_is (file, suffixes[i]))
      return TRUE;
  return FALSE;
}

gboolean
hl_kernel_actions_open (HlKernelActions *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!hl_kernels_add (self->kernels, path, &error))
    {
      hl_show_error (self->window, _ ("Could Not Open the Kernel"), error);
      return FALSE;
    }
  hl_preview_set_stage (self->preview, HL_STAGE_FINAL);
  edit (self, path);
  return TRUE;
}

static void
hl_kernel_actions_class_init (HlKernelActionsClass *klass)
{
}

static void
hl_kernel_actions_init (HlKernelActions *self)
{
}

HlKernelActions *
hl_kernel_actions_new (HlLayout *layout, HlPreview *preview, HlKernels *kernels)
{
  static const GActionEntry actions[] = {
    { "new-kernel", new_kernel, "s" },    { "add-kernel", add_kernel, "ay" },
    { "edit-kernel", edit_kernel, "ay" }, { "open-kernel", open_kernel },
    { "save-kernel", save_kernel },       { "save-kernel-as", save_kernel_as },
  };
  HlKernelActions *self = g_object_new (HL_TYPE_KERNEL_ACTIONS, NULL);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->document = hl_preview_get_document (preview);
  self->preview = preview;
  self->kernels = kernels;
  hl_actions_add_for_picture (self->window, self->document, actions, G_N_ELEMENTS (actions), self);
  return self;
}
