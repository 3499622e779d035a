/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-check-panel.h"

#include "app/canvas/hl-pixel-grid.h"
#include "app/marking/hl-exhibits.h"
#include "app/marking/hl-live-check.h"
#include "app/marking/hl-verdict-row.h"
#include "app/shell/hl-choosers.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _HlCheckPanel
{
  GtkBox parent_instance;

  GtkStack *views;
  GtkLabel *place, *summary, *remarks;
  GtkSpinner *spinner;
  GtkEditable *threshold;
  GtkListBox *list;
  GtkToggleButton *shows_expected, *shows_difference;
  HlExhibits *exhibits;
  GtkWidget *show_buttons, *first_button;

  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlAssignmentChoice *choice;
  HlLiveCheck *checker;
  GStrv paths;
  const HlCheck *listed; /* the check that the rows stand for */
  char *selected_path;
  HlImage *shown; /* on the canvas; only compared */
};

G_DEFINE_FINAL_TYPE (HlCheckPanel, hl_check_panel, GTK_TYPE_BOX)

static HlVerdict *
get_selected (HlCheckPanel *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row == NULL || self->listed == NULL)
    return NULL;
  return self->listed->verdicts->pdata[gtk_list_box_row_get_index (row)];
}

static HlExhibit
get_exhibit (HlCheckPanel *self)
{
  if (gtk_toggle_button_get_active (self->shows_expected))
    return HL_EXHIBIT_EXPECTED;
  return gtk_toggle_button_get_active (self->shows_difference) ? HL_EXHIBIT_DIFFERENCE
                                                               : HL_EXHIBIT_FOUND;
}

static void
update_canvas (HlCheckPanel *self)
{
  const HlVerdict *verdict = get_selected (self);
  gboolean was_shown =
      self->shown != NULL && hl_preview_get_substitute (self->preview) == self->shown;
  g_autoptr (HlImage) image =
      verdict != NULL ? hl_verdict_get_exhibit (verdict, get_exhibit (self), 0) : NULL;
  g_autofree char *caption =
      image != NULL ? hl_verdict_get_caption (verdict, get_exhibit (self)) : NULL;
  g_autofree char *title = image != NULL ? g_strjoin (": ", verdict->name, caption, NULL) : NULL;

  self->shown = image;
  gtk_widget_set_sensitive (self->show_buttons, verdict != NULL);
  gtk_widget_set_sensitive (self->first_button,
                            verdict != NULL && verdict->difference.n_differing > 0);
  if (image != NULL || was_shown)
    hl_preview_set_substitute (self->preview, image, title);
}

static void
on_exhibit_toggled (HlCheckPanel *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    update_canvas (self);
}

static void
show_selected (HlCheckPanel *self)
{
  hl_exhibits_set_verdict (self->exhibits, get_selected (self));
  gtk_widget_set_visible (GTK_WIDGET (self->exhibits), get_selected (self) != NULL);
  update_canvas (self);
}

static void
on_row_selected (HlCheckPanel *self)
{
  const HlVerdict *verdict = get_selected (self);

  if (self->listed == NULL)
    return;
  g_free (self->selected_path);
  self->selected_path = verdict != NULL ? g_strdup (verdict->path) : NULL;
  show_selected (self);
}

/* An edit, or the choice of a stage, has taken the canvas back. */
static void
on_stage_changed (HlCheckPanel *self)
{
  if (self->shown != NULL && hl_preview_get_substitute (self->preview) != self->shown)
    gtk_list_box_unselect_all (self->list);
}

static void
on_first_clicked (HlCheckPanel *self)
{
  const HlVerdict *verdict = get_selected (self);

  hl_pixel_grid_zoom_to (self->canvas, verdict->difference.first.x, verdict->difference.first.y);
}

/* Keeps the selected file selected. Failing that, @anew selects the first wrong one. */
static void
list_verdicts (HlCheckPanel *self, const HlCheck *check, gboolean anew)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL;
  GtkWidget *chosen = NULL;
  GtkWidget *row;

  self->listed = NULL;
  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->list))) != NULL)
    gtk_list_box_remove (self->list, row);

  for (guint i = 0; check != NULL && i < check->verdicts->len; i++)
    {
      const HlVerdict *verdict = check->verdicts->pdata[i];

      row = hl_verdict_row_new (verdict);
      gtk_list_box_append (self->list, row);
      if (g_strcmp0 (verdict->path, self->selected_path) == 0
          || (anew && chosen == NULL && !verdict->ok))
        chosen = row;
    }

  self->listed = check;
  if (chosen == NULL)
    show_selected (self);
  else
    gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (chosen));
  if (chosen != NULL && had_focus)
    gtk_widget_grab_focus (chosen);
}

static void
show_outcome (HlCheckPanel *self, const HlCheck *check, const GError *error)
{
  g_autofree char *summary = check != NULL ? hl_check_summarise (check) : NULL;
  g_autofree char *remarks = check != NULL ? g_strjoinv (" ", (GStrv) check->remarks->pdata) : NULL;

  hl_label_show_text (self->remarks, error != NULL ? error->message : remarks);
  gtk_label_set_text (self->summary, check != NULL   ? summary
                                     : error != NULL ? _ ("Not checked")
                                                     : _ ("Checking…"));
  gtk_spinner_set_spinning (self->spinner, hl_live_check_is_busy (self->checker));
  if (check != self->listed)
    list_verdicts (self, check, self->listed == NULL);
}

static void
on_checker_changed (HlCheckPanel *self)
{
  show_outcome (self, hl_live_check_get_check (self->checker),
                hl_live_check_get_error (self->checker));
}

static void
stop (HlCheckPanel *self)
{
  list_verdicts (self, NULL, FALSE);
  hl_live_check_stop (self->checker);
}

/* Files are only watched, and their pictures kept, while the panel is open. */
static void
restart (HlCheckPanel *self)
{
  HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->threshold)));
  g_autoptr (GError) error = NULL;
  double threshold = NAN;

  stop (self);
  if (self->paths == NULL || source == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gtk_widget_set_visible (
      GTK_WIDGET (self->threshold),
      hl_assignment_has_any_threshold (hl_assignment_choice_get (self->choice)));
  if (*text == '\0' || hl_assignment_parse_threshold (text, FALSE, &threshold, &error))
    hl_live_check_start (self->checker, self->choice, (const char *const *) self->paths, threshold);
  else
    show_outcome (self, NULL, error);
  hl_widget_set_css_class (GTK_WIDGET (self->threshold), "error", error != NULL);
}

void
hl_check_panel_check (HlCheckPanel *self, const char *const *paths)
{
  g_autofree char *folder = paths[1] != NULL ? g_path_get_dirname (paths[0]) : g_strdup (paths[0]);
  g_autofree char *name = g_filename_display_basename (folder);

  g_strfreev (self->paths);
  self->paths = g_strdupv ((GStrv) paths);
  g_clear_pointer (&self->selected_path, g_free);
  gtk_label_set_text (self->place, name);
  gtk_stack_set_visible_child_name (self->views, "verdicts");
  restart (self);
  hl_layout_show_tool (self->layout, "check");
}

static void
on_chosen (GtkWindow *window, const char *path, gpointer data)
{
  hl_check_panel_check (data, (const char *[]){ path, NULL });
}

static void
on_choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HlCheckPanel *self = HL_CHECK_PANEL (widget);

  hl_choose (hl_layout_get_window (self->layout),
             hl_chooser_new_for_folder (_ ("Folder to Check"), _ ("C_heck")), on_chosen, self);
}

static void
hl_check_panel_dispose (GObject *object)
{
  HlCheckPanel *self = HL_CHECK_PANEL (object);

  self->listed = NULL;
  if (self->checker != NULL)
    hl_live_check_stop (self->checker);
  g_clear_object (&self->checker);
  g_clear_pointer (&self->paths, g_strfreev);
  g_clear_pointer (&self->selected_path, g_free);

  G_OBJECT_CLASS (hl_check_panel_parent_class)->dispose (object);
}

static void
hl_check_panel_class_init (HlCheckPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_check_panel_dispose;

  g_type_ensure (HL_TYPE_EXHIBITS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/marking/hl-check-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, views);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, place);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, remarks);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, threshold);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, list);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, exhibits);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, shows_expected);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, shows_difference);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, show_buttons);
  gtk_widget_class_bind_template_child (widget_class, HlCheckPanel, first_button);
  gtk_widget_class_bind_template_callback (widget_class, restart);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, on_exhibit_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_first_clicked);
  gtk_widget_class_install_action (widget_class, "check.choose", NULL, on_choose);
}

static void
hl_check_panel_init (HlCheckPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hl_editable_select_on_enter (GTK_EDITABLE (self->threshold));
  self->checker = hl_live_check_new ();
  g_signal_connect_object (self->checker, "changed", G_CALLBACK (on_checker_changed), self,
                           G_CONNECT_SWAPPED);
}

HlCheckPanel *
hl_check_panel_add_to (HlLayout *layout,
                       HlPreview *preview,
                       HlCanvas *canvas,
                       HlAssignmentChoice *choice)
{
  HlCheckPanel *self = g_object_new (HL_TYPE_CHECK_PANEL, NULL);

  self->layout = layout;
  self->preview = preview;
  self->canvas = canvas;
  self->choice = choice;
  g_signal_connect_object (choice, "changed", G_CALLBACK (restart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_preview_get_document (preview), "source-changed",
                           G_CALLBACK (restart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "stage-changed", G_CALLBACK (on_stage_changed), self,
                           G_CONNECT_SWAPPED);
  hl_layout_add_tool (layout, "check", _ ("Check My Output"), "<Control><Shift>k",
                      GTK_WIDGET (self));
  return self;
}
