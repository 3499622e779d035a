/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-profile-page.h"

#include "app/course/hl-benchmark-job.h"
#include "app/course/hl-benchmark-menu.h"
#include "app/course/hl-benchmark-view.h"
#include "app/course/hl-sweep-form.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _HlProfilePage
{
  AdwBin parent_instance;

  GtkStack *views;
  HlBenchmarkView *benchmark_view;
  GtkWidget *settings, *progress;
  GtkMenuButton *choice;
  HlSweepForm *form;
  GtkSpinButton *runs;
  GtkButton *button;
  GtkProgressBar *bar;
  GtkLabel *status;

  GtkWindow *window;
  HlLayout *layout;
  HlPreview *preview;
  HlBenchmarkJob *job;      /* while one runs */
  HlSweepRequest *doubtful; /* while the user is asked about its kernels */
  char *allowed_files;      /* the last list of those that may run */
};

G_DEFINE_FINAL_TYPE (HlProfilePage, hl_profile_page, ADW_TYPE_BIN)

static char *
describe_time_left (double ms)
{
  guint seconds = (guint) ceil (ms / 1000);
  guint minutes = (seconds + 30) / 60;

  if (ms < 0)
    return g_strdup (_ ("Warming up…"));
  if (seconds < 90)
    return g_strdup_printf (ngettext ("%u second left", "%u seconds left", seconds), seconds);
  return g_strdup_printf (ngettext ("About %u minute left", "About %u minutes left", minutes),
                          minutes);
}

static void
update_progress (HlProfilePage *self)
{
  const HlBenchmarkResults *results = hl_benchmark_job_get_results (self->job);
  const HlSweepResults *sweep = hl_benchmark_job_get_sweep (self->job);
  g_autofree char *left = describe_time_left (hl_benchmark_job_get_ms_left (self->job));
  gboolean writing = hl_benchmark_job_get_folder (self->job) != NULL;

  gtk_progress_bar_set_fraction (self->bar, hl_benchmark_job_get_fraction (self->job));
  gtk_label_set_text (self->status, writing && results == NULL ? _ ("Writing the images…") : left);
  if (results != NULL)
    hl_benchmark_view_set_results (self->benchmark_view, results);
  else if (sweep != NULL)
    hl_benchmark_view_set_sweep (self->benchmark_view, sweep);
  else
    return;

  gtk_stack_set_visible_child_name (self->views, "results");
  g_simple_action_set_enabled (hl_actions_get (self->window, "export-profile"), TRUE);
}

/* One button starts and cancels, so that the keyboard's focus has somewhere to stay. */
static void
update_controls (HlProfilePage *self)
{
  gboolean running = self->job != NULL;

  gtk_button_set_label (self->button, running ? _ ("_Cancel") : _ ("_Start"));
  hl_widget_set_css_class (GTK_WIDGET (self->button), "suggested-action", !running);
  gtk_widget_set_sensitive (self->settings, !running);
  gtk_widget_set_visible (self->progress, running);
  g_simple_action_set_enabled (hl_actions_get (self->window, "export-coursework"),
                               !running || hl_benchmark_job_get_folder (self->job) == NULL);
}

static void
drop_job (HlProfilePage *self)
{
  if (self->job == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->job, self);
  hl_benchmark_job_cancel (self->job);
  g_clear_object (&self->job);
}

static void
announce (HlProfilePage *self, const char *folder, const GError *error)
{
  g_autofree char *name = folder != NULL ? g_filename_display_basename (folder) : NULL;
  g_autofree char *message = NULL;

  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    hl_show_error (self->window,
                   folder != NULL ? _ ("Could Not Export the Coursework") : _ ("Could Not Race"),
                   error);
  if (folder != NULL)
    message = g_strdup_printf (error != NULL ? _ ("The coursework in “%s” is incomplete")
                                             : _ ("Exported the coursework to “%s”"),
                               name);
  else if (error == NULL && !gtk_widget_get_mapped (GTK_WIDGET (self)))
    message = g_strdup (_ ("The race is over; its chart is on the Profile page"));

  if (message != NULL)
    hl_toast_with_remarks (self->window, message, hl_benchmark_job_get_remarks (self->job));
}

static void
on_finished (HlProfilePage *self, const GError *error)
{
  update_progress (self);
  announce (self, hl_benchmark_job_get_folder (self->job), error);
  drop_job (self);
  update_controls (self);
}

static void
follow (HlProfilePage *self, HlBenchmarkJob *job)
{
  drop_job (self);
  self->job = job;
  g_signal_connect_swapped (job, "changed", G_CALLBACK (update_progress), self);
  g_signal_connect_swapped (job, "finished", G_CALLBACK (on_finished), self);

  hl_layout_show_page (self->layout, "profile");
  gtk_widget_grab_focus (GTK_WIDGET (self->button));
  update_controls (self);
  update_progress (self);
}

static guint
get_runs (HlProfilePage *self)
{
  gtk_spin_button_update (self->runs);
  return (guint) gtk_spin_button_get_value_as_int (self->runs);
}

static void
on_consent (GtkWindow *window, const char *id, gpointer data)
{
  HlProfilePage *self = data;
  g_autoptr (HlSweepRequest) request = g_steal_pointer (&self->doubtful);

  if (!g_str_equal (id, "run"))
    return;
  g_free (self->allowed_files);
  self->allowed_files =
      hl_sweep_form_list_strange_files (request, hl_preview_get_document (self->preview));
  follow (self,
          hl_benchmark_job_new_sweep (self->preview, g_steal_pointer (&request), get_runs (self)));
}

/* The lines may have come from a lesson, so naming a file is not yet consent. */
static void
start_sweep (HlProfilePage *self, gboolean trusted)
{
  HlDocument *document = hl_preview_get_document (self->preview);
  const HlWish wish = hl_preview_get_request (self->preview).wish;
  g_autofree char *files = NULL;
  g_autofree char *body = NULL;
  HlQuestion question = {
    .heading = _ ("Run This Sweep’s Kernels?"),
    .default_id = "cancel",
    .responses = { { "cancel", _ ("_Cancel") }, { "run", _ ("_Run") } },
  };

  /* A line means the same as on the command line, whichever path the canvas takes. */
  if (self->doubtful != NULL
      || (self->doubtful = hl_sweep_form_read (self->form, document, &(HlWish){ wish.device }))
             == NULL)
    return;
  files = hl_sweep_form_list_strange_files (self->doubtful, document);
  question.body = body =
      g_strjoin ("\n", _ ("A kernel is a program, and runs with your rights."), files, NULL);
  if (trusted || *files == '\0' || g_strcmp0 (files, self->allowed_files) == 0)
    on_consent (self->window, "run", self);
  else
    hl_ask (self->window, &question, on_consent, self);
}

void
hl_profile_page_sweep (HlProfilePage *self, const char *words, const char *folder, gboolean trusted)
{
  g_autofree char *command = g_strconcat ("sweep ", words, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = NULL;
  g_autofree char *over = NULL;
  gboolean against_copy = FALSE;
  int runs = HL_SWEEP_DEFAULT_RUNS;
  const GOptionEntry entries[] = {
    { "over", 0, 0, G_OPTION_ARG_FILENAME, &over },
    { "runs", 0, 0, G_OPTION_ARG_INT, &runs },
    { "against-copy", 0, 0, G_OPTION_ARG_NONE, &against_copy },
    { NULL },
  };

  /* The coursework that is being written must not be dropped. */
  if (self->job != NULL && hl_benchmark_job_get_folder (self->job) != NULL)
    return;
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_shell_parse_argv (command, NULL, &arguments, &error)
      || !g_option_context_parse_strv (context, &arguments, &error))
    {
      hl_show_error (self->window, _ ("Could Not Race"), error);
      return;
    }

  hl_sweep_form_fill (self->form, (const char *const *) arguments + 1, over != NULL ? over : "",
                      folder);
  g_action_change_state (G_ACTION (hl_actions_get (self->window, "race")),
                         g_variant_new_string (HL_BENCHMARK_SWEEP));
  g_action_change_state (G_ACTION (hl_actions_get (self->window, "against-copy")),
                         g_variant_new_boolean (against_copy));
  gtk_spin_button_set_value (self->runs, runs);
  hl_layout_show_page (self->layout, "profile");
  start_sweep (self, trusted);
}

char *
hl_profile_page_get_sweep (HlProfilePage *self)
{
  g_autoptr (GVariant) race = g_action_get_state (G_ACTION (hl_actions_get (self->window, "race")));

  return g_str_equal (g_variant_get_string (race, NULL), HL_BENCHMARK_SWEEP)
             ? hl_sweep_form_get_words (self->form)
             : NULL;
}

void
hl_profile_page_stop_timing (HlProfilePage *self)
{
  if (self->job != NULL && hl_benchmark_job_get_folder (self->job) == NULL)
    hl_benchmark_job_cancel (self->job);
}

static void
on_sweep (GSimpleAction *action, GVariant *words, gpointer self)
{
  hl_profile_page_sweep (self, g_variant_get_string (words, NULL), NULL, FALSE);
}

static void
on_against_copy (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  hl_benchmark_view_set_against_copy (HL_PROFILE_PAGE (self)->benchmark_view,
                                      g_variant_get_boolean (state));
}

static void
on_button_clicked (HlProfilePage *self)
{
  HlDocument *document = hl_preview_get_document (self->preview);
  g_autoptr (GVariant) state =
      g_action_get_state (G_ACTION (hl_actions_get (self->window, "race")));
  const char *choice = g_variant_get_string (state, NULL);
  HlRecipe *steps = NULL;

  if (self->job != NULL)
    {
      hl_benchmark_job_cancel (self->job);
      return;
    }

  if (g_str_equal (choice, HL_BENCHMARK_SWEEP))
    {
      start_sweep (self, FALSE);
      return;
    }

  if (!g_str_equal (choice, HL_BENCHMARK_BLURS))
    steps = hl_benchmark_menu_make_steps (choice, hl_document_get_recipe (document),
                                          hl_image_get_size (hl_document_get_source (document)));
  follow (self, hl_benchmark_job_new (self->preview, steps, get_runs (self)));
}

void
hl_profile_page_export_coursework (HlProfilePage *self, const HlCourseworkOptions *options)
{
  g_action_change_state (G_ACTION (hl_actions_get (self->window, "race")),
                         g_variant_new_string (HL_BENCHMARK_BLURS));
  gtk_spin_button_set_value (self->runs, options->runs);
  follow (self, hl_benchmark_job_new_coursework (self->preview, options));
}

/* A sweep has many points, so each gets fewer runs. */
static void
show_form (HlProfilePage *self, gboolean sweeps)
{
  if (sweeps != gtk_widget_get_visible (GTK_WIDGET (self->form)))
    gtk_spin_button_set_value (self->runs, sweeps ? HL_SWEEP_DEFAULT_RUNS : HL_DEFAULT_RUNS);
  gtk_spin_button_set_increments (self->runs, sweeps ? 10 : 100, sweeps ? 100 : 1000);
  gtk_widget_set_visible (GTK_WIDGET (self->form), sweeps);
  if (sweeps)
    hl_sweep_form_suggest (self->form, hl_preview_get_document (self->preview));
}

/* A choice that the menu does not offer falls back to the blurs. */
static void
on_benchmark_chosen (GSimpleAction *action, GVariant *choice, gpointer data)
{
  HlProfilePage *self = data;
  g_autoptr (GMenuModel) menu =
      hl_benchmark_menu_new (hl_document_get_recipe (hl_preview_get_document (self->preview)));
  g_autofree char *label = hl_benchmark_menu_get_label (menu, g_variant_get_string (choice, NULL));

  if (label == NULL)
    {
      g_action_change_state (G_ACTION (action), g_variant_new_string (HL_BENCHMARK_BLURS));
      return;
    }
  g_simple_action_set_state (action, choice);
  gtk_menu_button_set_use_underline (self->choice, TRUE);
  gtk_menu_button_set_label (self->choice, label);
  show_form (self, g_str_equal (g_variant_get_string (choice, NULL), HL_BENCHMARK_SWEEP));
}

static void
update_choices (HlProfilePage *self)
{
  GAction *action = G_ACTION (hl_actions_get (self->window, "race"));
  g_autoptr (GVariant) choice = g_action_get_state (action);
  g_autoptr (GMenuModel) menu = NULL;

  /* Dragging a slider changes the recipe many times a second. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  menu = hl_benchmark_menu_new (hl_document_get_recipe (hl_preview_get_document (self->preview)));
  gtk_menu_button_set_menu_model (self->choice, menu);
  g_action_change_state (action, choice);
}

static void
on_map (HlProfilePage *self)
{
  update_choices (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->button));
}

static void
export_to (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *message = g_strdup_printf (_ ("Saved “%s”"), name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean saved = hl_benchmark_view_save (HL_PROFILE_PAGE (data)->benchmark_view, path, backup,
                                           builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  if (saved)
    hl_toast_with_remarks (window, message, (const char *const *) remarks);
  else
    hl_show_error (window, _ ("Could Not Save"), error);
}

static void
on_export (GSimpleAction *action, GVariant *extension, gpointer data)
{
  HlProfilePage *self = data;
  g_autofree char *name = hl_document_derive_name (
      hl_preview_get_document (self->preview), "-profile", g_variant_get_string (extension, NULL));

  hl_choose_target (self->window, hl_preview_get_document (self->preview), _ ("Export Profile"),
                    name, export_to, self);
}

static void
on_closing_answer (GtkWindow *window, const char *id, gpointer self)
{
  if (!g_str_equal (id, "stop"))
    return;

  drop_job (self);
  update_controls (self);
  gtk_window_close (window);
}

/* The images are written within seconds, so the folder looks complete long before its chart is. */
static gboolean
on_close_request (HlProfilePage *self)
{
  const HlQuestion question = {
    .heading = _ ("Stop the Export?"),
    .body = _ ("The coursework is not complete until the blurs have been timed for Task3d.pdf."),
    .default_id = "keep",
    .responses = { { "keep", _ ("_Keep Exporting") },
                   { "stop", _ ("_Stop and Close"), ADW_RESPONSE_DESTRUCTIVE } },
  };

  if (self->job == NULL || hl_benchmark_job_get_folder (self->job) == NULL)
    return GDK_EVENT_PROPAGATE;

  hl_ask (self->window, &question, on_closing_answer, self);
  return GDK_EVENT_STOP;
}

static void
hl_profile_page_dispose (GObject *object)
{
  drop_job (HL_PROFILE_PAGE (object));
  g_clear_pointer (&HL_PROFILE_PAGE (object)->allowed_files, g_free);

  G_OBJECT_CLASS (hl_profile_page_parent_class)->dispose (object);
}

static void
hl_profile_page_class_init (HlProfilePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_profile_page_dispose;

  g_type_ensure (HL_TYPE_BENCHMARK_VIEW);
  g_type_ensure (HL_TYPE_SWEEP_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/course/hl-profile-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, views);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, benchmark_view);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, settings);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, progress);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, choice);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, form);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, runs);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, button);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, bar);
  gtk_widget_class_bind_template_child (widget_class, HlProfilePage, status);
  gtk_widget_class_bind_template_callback (widget_class, on_button_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
}

static void
hl_profile_page_init (HlProfilePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->runs, 1, HL_MAX_RUNS);
  gtk_spin_button_set_value (self->runs, HL_DEFAULT_RUNS);
  hl_editable_select_on_enter (GTK_EDITABLE (self->runs));
}

HlProfilePage *
hl_profile_page_add_to (HlLayout *layout, HlPreview *preview)
{
  static const GActionEntry actions[] = {
    { "race", NULL, "s", "'" HL_BENCHMARK_BLURS "'", on_benchmark_chosen },
    { "export-profile", on_export, "s" },
    { "against-copy", NULL, NULL, "false", on_against_copy },
  };
  static const GActionEntry picture_actions[] = { { "sweep", on_sweep, "s" } };
  HlProfilePage *self = g_object_new (HL_TYPE_PROFILE_PAGE, NULL);
  GtkWindow *window = hl_layout_get_window (layout);

  self->window = window;
  self->layout = layout;
  self->preview = preview;
  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  hl_actions_add_for_picture (window, hl_preview_get_document (preview), picture_actions,
                              G_N_ELEMENTS (picture_actions), self);
  g_simple_action_set_enabled (hl_actions_get (self->window, "export-profile"), FALSE);
  g_signal_connect_object (hl_preview_get_document (preview), "recipe-changed",
                           G_CALLBACK (update_choices), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "close-request", G_CALLBACK (on_close_request), self,
                           G_CONNECT_SWAPPED);
  hl_layout_add_page (layout, "profile", _ ("Profile"), GTK_WIDGET (self));
  hl_shortcut_add (window, "<Control><Shift>p", "win.page::profile");
  return self;
}
