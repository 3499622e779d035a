/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-compare-panel.h"

#include "app/examine/hl-comparison-view.h"
#include "app/examine/hl-wording.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-widgets.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

struct _HlComparePanel
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkMenuButton *choices;
  GtkDropDown *places; /* all steps, and then each */
  GtkLabel *problem;
  GtkWidget *hint;
  HlComparisonView *view;

  GtkWindow *window;
  HlPreview *preview;
  HlComparer *comparer;
  HlRecipe *steps;    /* that may run, or NULL */
  HlRecipe *doubtful; /* while the user is asked about its kernels */
  gboolean is_listing;
};

typedef struct
{
  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlComparePanel *panel; /* NULL until it is needed */
} Tool;

G_DEFINE_FINAL_TYPE (HlComparePanel, hl_compare_panel, GTK_TYPE_BOX)

static const HlRecipe *
get_recipe (HlComparePanel *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

static void
restart (HlComparePanel *self)
{
  if (self->is_listing)
    return;
  gtk_widget_set_visible (self->hint, self->steps == NULL);
  hl_comparer_set_other (self->comparer,
                         gtk_widget_get_mapped (GTK_WIDGET (self)) ? self->steps : NULL,
                         (int) gtk_drop_down_get_selected (self->places) - 1);
}

/* Unless the user has chosen, the place is the last of their kernels. */
static void
list_places (HlComparePanel *self)
{
  const HlRecipe *recipe = get_recipe (self);
  const guint count = hl_recipe_get_length (recipe);
  const guint before = gtk_drop_down_get_selected (self->places);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  guint place = before <= count ? before : 0;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) && before != GTK_INVALID_LIST_POSITION)
    return;
  g_strv_builder_add (names, _ ("All steps"));
  for (guint i = 0; i < count; i++)
    {
      hl_wording_add_numbered (names, i, hl_step_get_title (hl_recipe_get (recipe, i)));
      if (self->steps == NULL && self->doubtful == NULL
          && hl_step_get_code (hl_recipe_get (recipe, i)) != NULL)
        place = i + 1;
    }
  self->is_listing = TRUE;
  hl_drop_down_offer (self->places, names, place);
  self->is_listing = FALSE;
  if (place != before)
    restart (self);
}

static gboolean
runs_file (const HlRecipe *recipe, const char *path)
{
  for (guint i = 0; recipe != NULL && i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);

      if (step->enabled && hl_step_get_code (step) != NULL
          && g_str_equal (hl_step_get_code (step)->path, path))
        return TRUE;
    }
  return FALSE;
}

/* The kernel files of @steps that do not run already, each after a line break. */
static char *
list_strange_files (HlComparePanel *self, const HlRecipe *steps)
{
  GString *files = g_string_new (NULL);

  for (guint i = 0; i < hl_recipe_get_length (steps); i++)
    {
      const HlStepFile *code = hl_step_get_code (hl_recipe_get (steps, i));
      g_autofree char *name = code != NULL ? g_filename_display_name (code->path) : NULL;

      if (code != NULL && !runs_file (get_recipe (self), code->path)
          && !runs_file (self->steps, code->path))
        g_string_append_printf (files, "\n%s", name);
    }
  return g_string_free (files, FALSE);
}

static void
on_consent (GtkWindow *window, const char *id, gpointer data)
{
  HlComparePanel *self = data;
  g_autoptr (HlRecipe) steps = g_steal_pointer (&self->doubtful);

  g_clear_pointer (&self->steps, hl_recipe_free);
  if (g_str_equal (id, "run"))
    self->steps = g_steal_pointer (&steps);
  restart (self);
}

/* Only a kernel that the user has named in person runs without a question. */
static void
compare_with (HlComparePanel *self, const char *text, gboolean by_user)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *files = NULL;
  g_autofree char *body = NULL;
  gboolean is_file = FALSE;
  HlQuestion question = {
    .heading = _ ("Run These Kernels?"),
    .default_id = "cancel",
    .responses = { { "cancel", _ ("_Cancel") }, { "run", _ ("_Run") } },
  };

  if (self->doubtful != NULL)
    return;
  if (*text != '\0')
    self->doubtful = hl_recipes_read_side (text, &is_file, &error);
  hl_label_show_text (self->problem, error != NULL ? error->message : NULL);
  hl_widget_set_css_class (GTK_WIDGET (self->entry), "error", error != NULL);
  if (is_file || !by_user)
    gtk_drop_down_set_selected (self->places, 0);
  if (self->doubtful != NULL && (is_file || !by_user))
    files = list_strange_files (self, self->doubtful);
  if (files == NULL || *files == '\0')
    {
      on_consent (self->window, "run", self);
      return;
    }
  question.body = body =
      g_strjoin ("\n", _ ("A kernel is a program, and runs with your rights."), files, NULL);
  hl_ask (self->window, &question, on_consent, self);
}

static void
enter (HlComparePanel *self, const char *text, gboolean by_user)
{
  g_autofree char *shown = g_utf8_make_valid (text, -1);

  gtk_editable_set_text (self->entry, shown);
  gtk_editable_set_position (self->entry, -1);
  compare_with (self, text, by_user);
}

static void
on_entered (HlComparePanel *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (self->entry));

  compare_with (self, g_strstrip (text), TRUE);
}

static void
use_step (GtkWidget *widget, const char *action, GVariant *name)
{
  enter (HL_COMPARE_PANEL (widget), g_variant_get_string (name, NULL), TRUE);
}

static void
on_file_chosen (GtkWindow *window, const char *path, gpointer data)
{
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *step = g_strconcat ("kernel file=", quoted, NULL);

  enter (data, g_str_has_suffix (path, ".recipe") ? path : step, TRUE);
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Kernels and Recipes"));
  gtk_file_filter_add_suffix (filter, "cl");
  gtk_file_filter_add_suffix (filter, "cu");
  gtk_file_filter_add_suffix (filter, "recipe");
  hl_choose (HL_COMPARE_PANEL (widget)->window,
             hl_chooser_new_for_opening (_ ("Compare With"), filter), on_file_chosen, widget);
}

static GMenu *
make_choices (void)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) steps = g_menu_new ();

  g_menu_append (menu, _ ("_Kernel or Recipe File…"), "compare.choose-file");
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if (hl_step_type_get_file_param (*type) == NULL)
      hl_menu_append_plain (steps, hl_step_type_get_title (*type), "compare.use-step",
                            g_variant_new_string ((*type)->name));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (steps));
  return menu;
}

static void
hl_compare_panel_map (GtkWidget *widget)
{
  HlComparePanel *self = HL_COMPARE_PANEL (widget);

  GTK_WIDGET_CLASS (hl_compare_panel_parent_class)->map (widget);
  hl_preview_set_stage (self->preview, HL_STAGE_FINAL);
  list_places (self);
  restart (self);
}

static void
hl_compare_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_compare_panel_parent_class)->unmap (widget);
  restart (HL_COMPARE_PANEL (widget));
}

static gboolean
hl_compare_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_COMPARE_PANEL (widget)->entry));
}

static void
hl_compare_panel_finalize (GObject *object)
{
  g_clear_pointer (&HL_COMPARE_PANEL (object)->steps, hl_recipe_free);
  g_object_unref (HL_COMPARE_PANEL (object)->comparer);

  G_OBJECT_CLASS (hl_compare_panel_parent_class)->finalize (object);
}

static void
hl_compare_panel_class_init (HlComparePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_compare_panel_finalize;
  widget_class->map = hl_compare_panel_map;
  widget_class->unmap = hl_compare_panel_unmap;
  widget_class->grab_focus = hl_compare_panel_grab_focus;

  g_type_ensure (HL_TYPE_COMPARISON_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/examine/hl-compare-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, entry);
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, choices);
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, places);
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, problem);
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, hint);
  gtk_widget_class_bind_template_child (widget_class, HlComparePanel, view);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, restart);
  gtk_widget_class_install_action (widget_class, "compare.use-step", "s", use_step);
  gtk_widget_class_install_action (widget_class, "compare.choose-file", NULL, choose_file);
}

static void
hl_compare_panel_init (HlComparePanel *self)
{
  g_autoptr (GMenu) choices = make_choices ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->choices, G_MENU_MODEL (choices));
}

static GtkWidget *
get_panel (gpointer data)
{
  Tool *tool = data;
  HlComparePanel *self = tool->panel;

  if (self != NULL)
    return GTK_WIDGET (self);
  self = tool->panel = g_object_new (HL_TYPE_COMPARE_PANEL, NULL);
  self->window = hl_layout_get_window (tool->layout);
  self->preview = tool->preview;
  self->comparer = hl_comparer_new (tool->preview);
  hl_comparison_view_follow (self->view, self->comparer, tool->preview, tool->canvas);
  list_places (self);
  g_signal_connect_object (hl_preview_get_document (tool->preview), "recipe-changed",
                           G_CALLBACK (list_places), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
on_compare_with (GSimpleAction *action, GVariant *text, gpointer data)
{
  Tool *tool = data;

  hl_layout_show_tool (tool->layout, "compare");
  enter (HL_COMPARE_PANEL (get_panel (tool)), g_variant_get_string (text, NULL), FALSE);
}

void
hl_compare_panel_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas)
{
  static const GActionEntry actions[] = { { "compare-with", on_compare_with, "s" } };
  Tool *tool = g_memdup2 (&(Tool){ layout, preview, canvas }, sizeof (Tool));

  g_object_set_data_full (G_OBJECT (layout), "hl-compare-tool", tool, g_free);
  hl_layout_add_lazy_tool (layout, "compare", _ ("Compare With"), "<Control>d", get_panel, tool);
  hl_actions_add_for_picture (hl_layout_get_window (layout), hl_preview_get_document (preview),
                              actions, G_N_ELEMENTS (actions), tool);
}
