/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-kernel-questions.h"

#include <glib/gi18n.h>

struct _HlKernelQuestions
{
  GObject parent_instance;

  GtkWindow *window;
  HlDocument *document;
  HlKernels *kernels;
};

G_DEFINE_FINAL_TYPE (HlKernelQuestions, hl_kernel_questions, G_TYPE_OBJECT)

typedef struct
{
  HlKernelQuestions *questions;
  HlRecipe *recipe;
} Consent;

/* A question about one file, and what is waiting for the answer. */
typedef struct
{
  HlKernelQuestions *questions;
  HlKernelFile *file;
  HlProceedFunc proceed; /* NULL if the window is closing */
  gpointer data;
} Pending;

static void
on_consent (GtkWindow *window, const char *id, gpointer data)
{
  g_autofree Consent *consent = data;
  g_autoptr (HlRecipe) recipe = consent->recipe;

  if (g_str_equal (id, "cancel"))
    return;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL && !g_str_equal (id, "run"))
      hl_recipe_edit (recipe, i)->enabled = FALSE;
  hl_kernels_carry_edits (consent->questions->kernels, recipe);
  hl_document_set_recipe (consent->questions->document, recipe, NULL);
}

/* Each name has a line break before it. */
static char *
list_files (const GPtrArray *paths)
{
  GString *files = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_filename_display_name (paths->pdata[i]);

      g_string_append_printf (files, "\n%s", name);
    }
  return g_string_free (files, FALSE);
}

void
hl_ask_for_consent (GtkWindow *window,
                    const char *heading,
                    const GPtrArray *paths,
                    HlAnsweredFunc answered,
                    gpointer data)
{
  g_autofree char *files = list_files (paths);
  g_autofree char *body =
      g_strjoin ("\n",
                 _ ("A kernel is a program, and runs with your rights. If you do not trust these "
                    "files, keep them switched off and read them first."),
                 files, NULL);
  const HlQuestion question = {
    .heading = heading,
    .body = body,
    .default_id = "off",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "off", _ ("Keep Switched _Off") },
                   { "run", _ ("_Run") } },
  };

  hl_ask (window, &question, answered, data);
}

void
hl_kernel_questions_open_recipe (HlKernelQuestions *self, const HlRecipe *recipe)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL)
      g_ptr_array_add (paths, (gpointer) hl_step_get_code (hl_recipe_get (recipe, i))->path);

  if (paths->len > 0)
    hl_ask_for_consent (self->window, _ ("Run This Recipe’s Kernels?"), paths, on_consent,
                        g_memdup2 (&(Consent){ self, hl_recipe_copy (recipe) }, sizeof (Consent)));
  else
    hl_document_set_recipe (self->document, recipe, NULL);
}

/* Ends a question about one file, and goes on to the next. */
static void
go_on (GtkWindow *window, const char *id, gpointer data)
{
  g_autofree Pending *pending = data;
  g_autoptr (HlKernelFile) file = pending->file;

  if (g_str_equal (id, "cancel"))
    return;
  if (pending->proceed != NULL)
    hl_kernel_questions_save_first (pending->questions, pending->proceed, pending->data);
  else
    gtk_window_close (window);
}

static void
save (GtkWindow *window, Pending *pending)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean saved = hl_kernel_file_save (pending->file, builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  if (saved)
    hl_show_remarks (window, _ ("Kernel Saved"), (const char *const *) remarks, go_on, pending);
  else
    {
      hl_show_error (window, _ ("Could Not Save the Kernel"), error);
      go_on (window, "cancel", pending);
    }
}

static void
on_saving_answer (GtkWindow *window, const char *id, gpointer data)
{
  Pending *pending = data;

  if (g_str_equal (id, "discard"))
    hl_kernel_file_reload (pending->file);
  if (g_str_equal (id, "save"))
    save (window, pending);
  else
    go_on (window, id, pending);
}

static void
ask_about_edits (HlKernelQuestions *self, HlKernelFile *file, HlProceedFunc proceed, gpointer data)
{
  const Pending pending = { self, g_object_ref (file), proceed, data };
  g_autofree char *name = g_filename_display_basename (hl_kernel_file_get_path (file));
  g_autofree char *reason = g_strdup_printf (
      proceed != NULL
          ? _ ("Recipes and commands run “%s” as it is on the disk, without your edits.")
          : _ ("“%s” has edits that are lost unless they are saved."),
      name);
  g_autofree char *body = g_strjoin (
      " ", reason,
      hl_kernel_file_is_outdated (file) ? _ ("Another program has changed the file.") : NULL, NULL);
  const HlQuestion question = {
    .heading = _ ("Save the Kernel?"),
    .body = body,
    .default_id = "save",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                   { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_ask (self->window, &question, on_saving_answer, g_memdup2 (&pending, sizeof pending));
}

static void
on_version_answer (GtkWindow *window, const char *id, gpointer data)
{
  const Pending *pending = data;

  if (g_str_equal (id, "earlier"))
    hl_kernels_use_step_text (pending->questions->kernels, pending->file);
  else if (g_str_equal (id, "latest"))
    hl_kernels_use_file_text (pending->questions->kernels, pending->file);
  go_on (window, id, data);
}

static void
ask_about_version (HlKernelQuestions *self,
                   HlKernelFile *file,
                   HlProceedFunc proceed,
                   gpointer data)
{
  const Pending pending = { self, g_object_ref (file), proceed, data };
  g_autofree char *name = g_filename_display_basename (hl_kernel_file_get_path (file));
  g_autofree char *body = g_strdup_printf (
      _ ("Undo has taken the picture back to an earlier version of “%s”, but recipes and commands "
         "run the file. Choose the version that both will have."),
      name);
  const HlQuestion question = {
    .heading = _ ("Which Version of the Kernel?"),
    .body = body,
    .default_id = "cancel",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "earlier", _ ("_Earlier Version") },
                   { "latest", _ ("_Latest Version") } },
  };

  hl_ask (self->window, &question, on_version_answer, g_memdup2 (&pending, sizeof pending));
}

void
hl_kernel_questions_save_first (HlKernelQuestions *self, HlProceedFunc proceed, gpointer data)
{
  HlKernelFile *unsaved = hl_kernels_find_unsaved (self->kernels, TRUE);
  HlKernelFile *undone = hl_kernels_find_undone (self->kernels);

  if (undone != NULL)
    ask_about_version (self, undone, proceed, data);
  else if (unsaved != NULL)
    ask_about_edits (self, unsaved, proceed, data);
  else
    proceed (data);
}

static gboolean
on_close_request (HlKernelQuestions *self)
{
  HlKernelFile *file = hl_kernels_find_unsaved (self->kernels, FALSE);

  if (file == NULL)
    return GDK_EVENT_PROPAGATE;

  ask_about_edits (self, file, NULL, NULL);
  return GDK_EVENT_STOP;
}

static void
hl_kernel_questions_class_init (HlKernelQuestionsClass *klass)
{
}

static void
hl_kernel_questions_init (HlKernelQuestions *self)
{
}

HlKernelQuestions *
hl_kernel_questions_new (GtkWindow *window, HlDocument *document, HlKernels *kernels)
{
  HlKernelQuestions *self = g_object_new (HL_TYPE_KERNEL_QUESTIONS, NULL);

  self->window = window;
  self->document = document;
  self->kernels = kernels;
  g_signal_connect_object (window, "close-request", G_CALLBACK (on_close_request), self,
                           G_CONNECT_SWAPPED);
  return self;
}
