/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-assignment-choice.h"

#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

struct _HlAssignmentChoice
{
  GObject parent_instance;

  GtkWindow *window;
  HlPreview *preview;
  HlAssignment *assignment; /* NULL stands for the built-in one, until that is needed */
};

G_DEFINE_FINAL_TYPE (HlAssignmentChoice, hl_assignment_choice, G_TYPE_OBJECT)

typedef struct
{
  HlAssignmentChoice *choice;
  HlAssignment *assignment;
} Consent;

typedef struct
{
  HlAssignment *assignment;
  HlImage *source;
} Order;

static guint changed_signal;

HlAssignment *
hl_assignment_choice_get (HlAssignmentChoice *self)
{
  if (self->assignment == NULL)
    self->assignment = hl_assignment_new_built_in ();
  return self->assignment;
}

static void
take (HlAssignmentChoice *self, HlAssignment *assignment)
{
  g_autofree char *message = assignment != NULL
                                 ? g_strdup_printf (_ ("Images are checked by the assignment “%s”"),
                                                    hl_assignment_get_title (assignment))
                                 : NULL;

  g_clear_pointer (&self->assignment, hl_assignment_unref);
  self->assignment = assignment;
  g_simple_action_set_enabled (hl_actions_get (self->window, "built-in-assignment"),
                               assignment != NULL);
  if (message != NULL)
    hl_toast (self->window, message);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_consent (GtkWindow *window, const char *id, gpointer data)
{
  g_autofree Consent *consent = data;

  if (g_str_equal (id, "run"))
    take (consent->choice, consent->assignment);
  else
    hl_assignment_unref (consent->assignment);
}

static char *
list_kernel_files (const HlAssignment *assignment)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *files = g_string_new (NULL);

  for (guint task = 0; task < hl_assignment_count_tasks (assignment); task++)
    {
      const HlRecipe *recipe = hl_assignment_get_task (assignment, task)->recipe;

      for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
        {
          const HlStepFile *code = hl_step_get_code (hl_recipe_get (recipe, i));
          g_autofree char *name = code != NULL ? g_filename_display_name (code->path) : NULL;

          if (code != NULL && g_hash_table_add (seen, (gpointer) code->path))
            g_string_append_printf (files, "\n%s", name);
        }
    }
  return g_string_free (files, FALSE);
}

static void
ask_for_consent (HlAssignmentChoice *self, HlAssignment *assignment)
{
  g_autofree char *files = list_kernel_files (assignment);
  g_autofree char *body = g_strconcat (
      _ ("Its right images are made by these files. A kernel is a program, so run only those that "
         "you trust."),
      "\n", files, NULL);
  const HlQuestion question = {
    .heading = _ ("Run This Assignment’s Kernels?"),
    .body = body,
    .default_id = "cancel",
    .responses = { { "cancel", _ ("_Cancel") }, { "run", _ ("_Run") } },
  };

  hl_ask (self->window, &question, on_consent,
          g_memdup2 (&(Consent){ self, assignment }, sizeof (Consent)));
}

void
hl_assignment_choice_open (HlAssignmentChoice *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  HlAssignment *assignment = hl_assignment_load (path, &error);

  if (assignment == NULL)
    hl_show_error (self->window, _ ("Could Not Open the Assignment"), error);
  else if (hl_assignment_runs_code (assignment))
    ask_for_consent (self, assignment);
  else
    take (self, assignment);
}

static void
on_chosen (GtkWindow *window, const char *path, gpointer data)
{
  hl_assignment_choice_open (data, path);
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Assignments"));
  gtk_file_filter_add_pattern (filter, "*" HL_ASSIGNMENT_SUFFIX);
  hl_choose (HL_ASSIGNMENT_CHOICE (data)->window,
             hl_chooser_new_for_opening (_ ("Open Assignment"), filter), on_chosen, data);
}

static void
on_built_in (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  take (data, NULL);
}

static void
free_order (gpointer data)
{
  Order *order = data;

  hl_assignment_unref (order->assignment);
  hl_image_unref (order->source);
  g_free (order);
}

static void
return_key (GTask *task, HlDevice *device)
{
  const Order *order = g_task_get_task_data (task);
  GError *error = NULL;
  HlAnswerKey *key = hl_answer_key_new (order->assignment, order->source, device,
                                        g_task_get_cancellable (task), &error);

  if (key != NULL)
    g_task_return_pointer (task, key, (GDestroyNotify) hl_answer_key_unref);
  else
    g_task_return_error (task, error);
}

static void
make_key_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  return_key (task, NULL);
}

static gboolean
make_key_on_worker (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  return_key (task, workspace->target.device);
  return G_SOURCE_REMOVE;
}

void
hl_assignment_choice_make_key_async (HlAssignmentChoice *self,
                                     GCancellable *cancellable,
                                     GAsyncReadyCallback callback,
                                     gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  HlRequest request = hl_preview_get_request (self->preview);
  Order order = { hl_assignment_ref (hl_assignment_choice_get (self)),
                  hl_image_ref (hl_document_get_source (hl_preview_get_document (self->preview))) };

  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), free_order);
  if (hl_assignment_runs_code (order.assignment))
    hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, make_key_on_worker,
                        NULL, NULL);
  else
    g_task_run_in_thread (task, make_key_in_thread);
}

HlAnswerKey *
hl_assignment_choice_make_key_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
hl_assignment_choice_finalize (GObject *object)
{
  g_clear_pointer (&HL_ASSIGNMENT_CHOICE (object)->assignment, hl_assignment_unref);

  G_OBJECT_CLASS (hl_assignment_choice_parent_class)->finalize (object);
}

static void
hl_assignment_choice_class_init (HlAssignmentChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_assignment_choice_finalize;

  changed_signal = g_signal_new ("changed", HL_TYPE_ASSIGNMENT_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
hl_assignment_choice_init (HlAssignmentChoice *self)
{
}

HlAssignmentChoice *
hl_assignment_choice_add_to (GtkWindow *window, HlPreview *preview)
{
  static const GActionEntry actions[] = {
    { "choose-assignment", on_choose },
    { "built-in-assignment", on_built_in },
  };
  HlAssignmentChoice *self = g_object_new (HL_TYPE_ASSIGNMENT_CHOICE, NULL);

  self->window = window;
  self->preview = preview;
  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  g_simple_action_set_enabled (hl_actions_get (window, "built-in-assignment"), FALSE);
  g_object_set_data_full (G_OBJECT (window), "hl-assignment-choice", self, g_object_unref);
  return self;
}
