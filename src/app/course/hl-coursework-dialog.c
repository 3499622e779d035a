/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-coursework-dialog.h"

#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

/* The answers so far. They are kept for the window's next export. */
typedef struct
{
  GtkWindow *window;
  HlDocument *document;
  HlProfilePage *page;
  int threshold, runs;

  /* While the dialog is open. */
  AdwMessageDialog *dialog;
  GtkEditable *threshold_field, *runs_field;
  GtkLabel *problem;
} Answers;

static void
on_folder_chosen (GtkWindow *window, const char *folder, gpointer data)
{
  const Answers *answers = data;
  const HlCourseworkOptions options = {
    .folder = folder,
    .source_path = hl_document_get_path (answers->document),
    .threshold = answers->threshold,
    .runs = (guint) answers->runs,
    .backup = HL_BACKUP_UNLESS_OWN,
  };

  hl_profile_page_export_coursework (answers->page, &options);
}

static void
choose_folder (Answers *answers)
{
  hl_choose (answers->window,
             hl_chooser_new_for_folder (_ ("Folder for the Coursework"), _ ("_Export")),
             on_folder_chosen, answers);
}

static gboolean
read_field (GtkEditable *field, const char *name, int min, int max, int *answer, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (field)));

  return hl_param_parse_int (name, text, min, max, answer, error);
}

/* The fields are plain entries, since a spin button would silently turn 300 or 127.5 into 255. */
static void
read_fields (Answers *answers)
{
  g_autoptr (GError) error = NULL;
  gboolean valid =
      read_field (answers->threshold_field, "threshold", 0, 255, &answers->threshold, &error)
      && read_field (answers->runs_field, "runs", 1, HL_MAX_RUNS, &answers->runs, &error);

  hl_label_show_text (answers->problem, valid ? NULL : error->message);
  adw_message_dialog_set_response_enabled (answers->dialog, "choose", valid);
}

static GtkEditable *
fill_field (GtkBuilder *builder, const char *name, int value, Answers *answers)
{
  GtkEditable *field = GTK_EDITABLE (gtk_builder_get_object (builder, name));
  g_autofree char *text = g_strdup_printf ("%d", value);

  gtk_editable_set_text (field, text);
  g_signal_connect_swapped (field, "changed", G_CALLBACK (read_fields), answers);
  return field;
}

/* The coursework thresholds by luminance, so take the first step that does too. */
static void
find_threshold (const HlRecipe *recipe, int *threshold)
{
  for (guint i = hl_recipe_get_length (recipe); i-- > 0;)
    {
      const HlStep *step = hl_recipe_get (recipe, i);
      guint count;
      const HlParam *params = hl_step_get_params (step, &count);

      for (guint p = 0; p < count; p++)
        if (params[p].flags & HL_PARAM_LUMINANCE)
          *threshold = (int) hl_step_get_number (step, p);
    }
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Answers *answers = data;
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/halation/Halation/course/hl-coursework-dialog.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));

  find_threshold (hl_document_get_recipe (answers->document), &answers->threshold);
  answers->dialog = ADW_MESSAGE_DIALOG (dialog);
  answers->problem = GTK_LABEL (gtk_builder_get_object (builder, "problem"));
  answers->threshold_field = fill_field (builder, "threshold", answers->threshold, answers);
  answers->runs_field = fill_field (builder, "runs", answers->runs, answers);
  g_signal_connect_swapped (dialog, "response::choose", G_CALLBACK (choose_folder), answers);
  gtk_window_set_transient_for (dialog, answers->window);
  gtk_window_present (dialog);
}

void
hl_coursework_dialog_add_to (GtkWindow *window, HlDocument *document, HlProfilePage *page)
{
  static const GActionEntry actions[] = { { "export-coursework", on_export } };
  Answers *answers = g_new (Answers, 1);

  *answers = (Answers){ window, document, page, HL_DEFAULT_THRESHOLD, HL_DEFAULT_RUNS };
  g_object_set_data_full (G_OBJECT (window), "coursework-answers", answers, g_free);
  hl_actions_add_for_picture (window, document, actions, G_N_ELEMENTS (actions), answers);
  hl_shortcut_add (window, "<Control><Shift>e", "win.export-coursework");
}
