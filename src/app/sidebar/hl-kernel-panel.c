/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-kernel-panel.h"

#include "app/model/hl-code-notes.h"
#include "app/sidebar/hl-binding-row.h"
#include "app/sidebar/hl-buffer-chart.h"
#include "app/sidebar/hl-kernel-chooser.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

/* The others wait behind the fold. */
#define MAX_REMARKS 3

struct _HlKernelPanel
{
  GtkBox parent_instance;

  GtkWidget *middle, *problem_box, *macro_box, *macro_menu;
  GtkBox *charts, *remarks;
  GtkLabel *problem, *summary, *macro_problem;
  GtkToggleButton *fold;
  GtkEditable *macro;
  HlKernelChooser *chooser; /* above the card's sliders */

  HlPreview *preview;
  HlKernels *kernels;
  guint step;
  HlStep shown;      /* a copy */
  HlNotes *notes;    /* of its last good run, or NULL */
  GHashTable *rows;  /* interned word → HlBindingRow */
  GHashTable *asked; /* the words that a message has named, which show though the rest is folded */
};

G_DEFINE_FINAL_TYPE (HlKernelPanel, hl_kernel_panel, GTK_TYPE_BOX)

static const HlRecipe *
get_recipe (HlKernelPanel *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

/* NULL if the card is about to be replaced. */
static const HlStep *
get_step (HlKernelPanel *self)
{
  const HlRecipe *recipe = get_recipe (self);
  const HlStep *step =
      self->step < hl_recipe_get_length (recipe) ? hl_recipe_get (recipe, self->step) : NULL;

  return step != NULL && hl_step_get_code (step) != NULL
                 && gtk_widget_get_root (GTK_WIDGET (self)) != NULL
             ? step
             : NULL;
}

static const GError *
get_error (HlKernelPanel *self)
{
  const GError *problem = hl_kernels_get_step_problem (self->kernels, self->step);

  if (problem == NULL && hl_preview_get_failed_step (self->preview) == (int) self->step)
    return hl_preview_get_error (self->preview);
  return problem;
}

static void
on_entered (HlKernelPanel *self, const char *text, HlBindingRow *row)
{
  g_autoptr (GError) error = NULL;

  if (get_step (self) != NULL
      && !hl_kernels_set_word (self->kernels, self->step, hl_binding_row_get_word (row), text,
                               &error))
    hl_binding_row_show_problem (row, error->message);
}

static GtkWidget *
take_row (HlKernelPanel *self, GHashTable *old_rows, const HlBindingField *field)
{
  gpointer row = NULL;

  if (!g_hash_table_steal_extended (old_rows, field->name, NULL, &row))
    {
      row = g_object_new (HL_TYPE_BINDING_ROW, NULL);
      g_signal_connect_object (row, "entered", G_CALLBACK (on_entered), self, G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (self), row);
    }
  g_hash_table_insert (self->rows, (gpointer) field->name, row);
  hl_binding_row_set_field (row, field);
  return row;
}

static void
remove_row (gpointer name, gpointer row, gpointer data)
{
  HlKernelPanel *self = data;

  g_signal_handlers_disconnect_by_data (row, self);
  if (gtk_widget_get_focus_child (row) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->fold));
  gtk_box_remove (GTK_BOX (self), row);
}

static GtkWidget *
place_after (HlKernelPanel *self, GtkWidget *child, GtkWidget *previous)
{
  if (gtk_widget_get_prev_sibling (child) != previous)
    gtk_box_reorder_child_after (GTK_BOX (self), child, previous);
  return child;
}

static gboolean
is_asked_for (HlKernelPanel *self, const HlBindingField *field, const char *message)
{
  if (message != NULL)
    return hl_binding_field_is_named_in (field, message);
  for (guint i = 0; self->notes != NULL && field->given == NULL && i < self->notes->remarks->len;
       i++)
    if (hl_binding_field_is_named_in (field,
                                      g_array_index (self->notes->remarks, HlStepRemark, i).text))
      return TRUE;
  return FALSE;
}

/* Rows are kept by their word, so that the one being typed in keeps the focus. */
static void
show_rows (HlKernelPanel *self, const GArray *fields, const char *message)
{
  g_autoptr (GHashTable) old_rows = self->rows;
  const gboolean is_open = gtk_toggle_button_get_active (self->fold);
  GtkWidget *previous = NULL;

  self->rows = g_hash_table_new (NULL, NULL);
  for (int values = TRUE; values >= FALSE; values--)
    {
      for (guint i = 0; i < fields->len; i++)
        {
          const HlBindingField *field = &g_array_index (fields, HlBindingField, i);

          if (field->is_value != values)
            continue;
          if (!values && !is_open && is_asked_for (self, field, message))
            g_hash_table_add (self->asked, (gpointer) field->name);
          previous = place_after (self, take_row (self, old_rows, field), previous);
          gtk_widget_set_visible (
              previous, values || is_open || g_hash_table_contains (self->asked, field->name));
        }
      previous = place_after (self, values ? self->middle : self->macro_box, previous);
    }
  g_hash_table_foreach (old_rows, remove_row, self);
}

/* A name that the compiler does not know may be a macro that the host passes with -D. */
static void
offer_macro (HlKernelPanel *self, const char *message)
{
  g_autofree char *name = message != NULL ? hl_code_notes_find_unknown_macro (message) : NULL;
  g_autofree char *word = name != NULL && hl_step_find_param (get_step (self), name) < 0
                              ? g_strconcat (name, "=", NULL)
                              : NULL;

  if (word != NULL && !g_str_has_prefix (gtk_editable_get_text (self->macro), word)
      && (gtk_widget_get_focus_child (self->macro_box) == NULL
          || *gtk_editable_get_text (self->macro) == '\0'))
    {
      gtk_editable_set_text (self->macro, word);
      gtk_editable_set_position (self->macro, -1);
    }
  gtk_widget_set_visible (self->macro_box,
                          word != NULL || gtk_toggle_button_get_active (self->fold));
}

static void
remove_children (GtkBox *box)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL)
    gtk_box_remove (box, gtk_widget_get_first_child (GTK_WIDGET (box)));
}

static void
add_remark (HlKernelPanel *self, const char *text)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-information-symbolic",
                                "valign", GTK_ALIGN_START, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                               "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL));
  gtk_widget_add_css_class (row, "message");
  gtk_box_append (self->remarks, row);
}

static void
show_notes (HlKernelPanel *self, const HlStep *step)
{
  g_autoptr (GArray) remarks = hl_code_notes_new ();

  remove_children (self->charts);
  remove_children (self->remarks);
  /* GTK does not measure a box again for children that it gains while it is hidden. */
  gtk_widget_queue_resize (GTK_WIDGET (self->charts));
  gtk_widget_queue_resize (GTK_WIDGET (self->remarks));
  if (self->notes == NULL)
    return;
  for (guint i = 0; i < self->notes->buffers->len; i++)
    gtk_box_append (self->charts,
                    hl_buffer_chart_new (&g_array_index (self->notes->buffers, HlNamedBuffer, i)));
  hl_code_notes_add_remarks (remarks, self->notes);
  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *text = hl_code_note_describe (&g_array_index (remarks, HlCodeNote, i),
                                                     hl_step_get_code (step)->path);

      if (i == MAX_REMARKS && !gtk_toggle_button_get_active (self->fold))
        {
          g_autofree char *more =
              g_strdup_printf (ngettext ("%u more remark is under Bindings.",
                                         "%u more remarks are under Bindings.", remarks->len - i),
                               remarks->len - i);

          add_remark (self, more);
          break;
        }
      add_remark (self, text);
    }
}

/* While the steps run or fail, the last guesses stay, so that the card holds still. */
static void
follow_notes (HlKernelPanel *self, const HlStep *step)
{
  const HlReport *report = hl_preview_get_report (self->preview);
  HlNotes *notes =
      hl_step_get_title (&self->shown) == hl_step_get_title (step) ? self->notes : NULL;

  if (report != NULL && hl_preview_is_settled (self->preview)
      && hl_preview_get_error (self->preview) == NULL)
    for (guint i = 0; i < report->notes->len; i++)
      if (((HlNotes *) report->notes->pdata[i])->step == (int) self->step)
        notes = report->notes->pdata[i];
  if (notes == self->notes)
    return;
  g_clear_pointer (&self->notes, hl_notes_unref);
  self->notes = notes != NULL ? hl_notes_ref (notes) : NULL;
  show_notes (self, step);
}

static void
drop_typing (gpointer name, gpointer row, gpointer data)
{
  hl_binding_row_drop_typing (row);
}

/* After a move, what was being typed would go to another step. */
static void
follow_step (HlKernelPanel *self, const HlStep *step)
{
  if (hl_step_equal (&self->shown, step))
    return;
  hl_step_clear (&self->shown);
  hl_step_init_copy (&self->shown, step);
  g_hash_table_foreach (self->rows, drop_typing, NULL);
}

static void
show_error (HlKernelPanel *self, const HlStep *step, const char *message)
{
  g_autoptr (GArray) errors = hl_code_notes_new ();
  g_autofree char *text = NULL;

  if (message != NULL)
    {
      hl_code_notes_add_errors (errors, message);
      text = hl_code_note_describe (&g_array_index (errors, HlCodeNote, 0),
                                    hl_step_get_code (step)->path);
      gtk_label_set_text (self->problem, text);
    }
  gtk_widget_set_visible (self->problem_box, message != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), message == NULL && step->enabled);
  gtk_widget_set_visible (GTK_WIDGET (self->charts), message == NULL && step->enabled);
}

static void
update (HlKernelPanel *self)
{
  const HlStep *step = get_step (self);
  g_autoptr (GArray) fields = NULL;
  g_autofree char *summary = NULL;
  const char *message;

  if (step == NULL)
    return;
  message = get_error (self) != NULL ? get_error (self)->message : NULL;
  follow_notes (self, step);
  follow_step (self, step);
  fields = hl_binding_list_new (get_recipe (self), self->step, self->notes);
  summary = hl_binding_list_sum_up (fields);
  if (!g_str_equal (summary, gtk_label_get_label (self->summary)))
    gtk_label_set_markup (self->summary, summary);
  hl_kernel_chooser_update (self->chooser, step);
  show_error (self, step, message);
  show_rows (self, fields, message);
  offer_macro (self, message);
}

static void
on_folded (HlKernelPanel *self)
{
  g_hash_table_remove_all (self->asked);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->fold), GTK_ACCESSIBLE_STATE_EXPANDED,
                               gtk_toggle_button_get_active (self->fold), -1);
  show_notes (self, get_step (self));
  update (self);
}

static void
add_word (HlKernelPanel *panel, const char *word)
{
  g_autoptr (HlKernelPanel) self = g_object_ref (panel);
  g_auto (GStrv) sides = g_strsplit (g_str_has_prefix (word, "-D") ? word + 2 : word, "=", 2);
  g_autofree char *value =
      g_strv_length (sides) == 2 ? g_shell_unquote (g_strstrip (sides[1]), NULL) : NULL;
  g_autoptr (GError) error = NULL;

  hl_label_show_text (self->macro_problem, NULL);
  if (value == NULL || *value == '\0')
    hl_label_show_text (self->macro_problem, _ ("Type a name and a value, as in RADIUS=3"));
  else if (!hl_kernels_set_word (self->kernels, self->step, g_strstrip (sides[0]), value, &error))
    hl_label_show_text (self->macro_problem, error->message);
  else if (get_step (self) != NULL)
    {
      gtk_editable_set_text (self->macro, "");
      update (self);
    }
}

static void
on_macro_entered (HlKernelPanel *self)
{
  add_word (self, gtk_editable_get_text (self->macro));
}

static void
on_macro_chosen (GtkWidget *widget, const char *action, GVariant *word)
{
  add_word (HL_KERNEL_PANEL (widget), g_variant_get_string (word, NULL));
}

static void
fill_macro_menu (GtkMenuButton *button, gpointer data)
{
  g_auto (GStrv) words = hl_binding_list_macros (get_step (data));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (char **word = words; *word != NULL; word++)
    hl_menu_append_plain (menu, *word, "panel.add-word", g_variant_new_string (*word));
  if (*words == NULL)
    g_menu_append (menu, _ ("No macro of the file is a number"), "panel.nothing");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
hl_kernel_panel_finalize (GObject *object)
{
  HlKernelPanel *self = HL_KERNEL_PANEL (object);

  g_clear_pointer (&self->notes, hl_notes_unref);
  hl_step_clear (&self->shown);
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->asked);
  g_object_unref (self->preview);
  G_OBJECT_CLASS (hl_kernel_panel_parent_class)->finalize (object);
}

static void
hl_kernel_panel_class_init (HlKernelPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_kernel_panel_finalize;
  gtk_widget_class_install_action (widget_class, "panel.add-word", "s", on_macro_chosen);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/sidebar/hl-kernel-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, middle);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, problem_box);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, macro_box);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, macro_menu);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, charts);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, remarks);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, problem);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, macro_problem);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, fold);
  gtk_widget_class_bind_template_child (widget_class, HlKernelPanel, macro);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
  gtk_widget_class_bind_template_callback (widget_class, on_macro_entered);
}

static void
hl_kernel_panel_init (HlKernelPanel *self)
{
  self->rows = g_hash_table_new (NULL, NULL);
  self->asked = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->macro_menu), fill_macro_menu, self,
                                         NULL);
}

void
hl_kernel_panel_add_to (GtkBox *card, HlPreview *preview, HlKernels *kernels, guint step)
{
  HlKernelPanel *self;

  if (hl_step_get_code (
          hl_recipe_get (hl_document_get_recipe (hl_preview_get_document (preview)), step))
      == NULL)
    return;
  self = g_object_new (HL_TYPE_KERNEL_PANEL, NULL);
  self->preview = g_object_ref (preview);
  self->kernels = kernels;
  self->step = step;
  hl_step_init_copy (&self->shown, hl_recipe_get (get_recipe (self), step));
  self->chooser = hl_kernel_chooser_new (kernels, step);
  gtk_box_insert_child_after (card, GTK_WIDGET (self->chooser),
                              gtk_widget_get_first_child (GTK_WIDGET (card)));
  gtk_box_append (card, GTK_WIDGET (self));
  /* The kernels also pass on each change of the recipe. */
  g_signal_connect_object (kernels, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "frame", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
