/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-finding-list.h"

#include "app/examine/hl-wording.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlFindingList
{
  AdwBin parent_instance;

  GtkListBox *list;
  HlExaminer *examiner;
  GPtrArray *listed; /* of HlFinding, one for each row; or NULL */
};

G_DEFINE_FINAL_TYPE (HlFindingList, hl_finding_list, ADW_TYPE_BIN)

static GtkWidget *
make_row (const HlFinding *finding)
{
  g_autofree char *name = hl_wording_name_finding (finding);
  g_autofree char *message = g_utf8_make_valid (finding->message, -1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (title, "heading");
  gtk_widget_add_css_class (title, finding->kind == HL_FINDING_WARNING ? "warning" : "error");
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", message, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL));
  return box;
}

/* Without a choice, the first finding speaks. */
static void
show_choice (HlFindingList *self)
{
  const HlFinding *chosen = hl_examiner_get_finding (self->examiner);
  guint index = 0;
  const gboolean is_listed =
      self->listed != NULL && g_ptr_array_find (self->listed, chosen, &index);
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    gtk_widget_set_visible (gtk_widget_get_last_child (gtk_list_box_row_get_child (row)),
                            (guint) i == index);
  gtk_list_box_select_row (
      self->list, is_listed ? gtk_list_box_get_row_at_index (self->list, (int) index) : NULL);
}

static void
update (HlFindingList *self)
{
  const HlExamination *examination = hl_examiner_get_examination (self->examiner);
  GPtrArray *findings = examination != NULL ? examination->findings : NULL;
  GtkWidget *row;

  if (findings == self->listed)
    return;
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->list))) != NULL)
    gtk_list_box_remove (self->list, row);
  for (guint i = 0; findings != NULL && i < findings->len; i++)
    gtk_list_box_append (self->list, make_row (findings->pdata[i]));
  self->listed = findings != NULL ? g_ptr_array_ref (findings) : NULL;
  show_choice (self);
}

static void
on_row_selected (HlFindingList *self, GtkListBoxRow *row)
{
  if (row != NULL && self->listed != NULL)
    hl_examiner_choose_finding (self->examiner,
                                self->listed->pdata[gtk_list_box_row_get_index (row)]);
}

static void
hl_finding_list_dispose (GObject *object)
{
  g_clear_pointer (&HL_FINDING_LIST (object)->listed, g_ptr_array_unref);

  G_OBJECT_CLASS (hl_finding_list_parent_class)->dispose (object);
}

static void
hl_finding_list_class_init (HlFindingListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hl_finding_list_dispose;
}

static void
hl_finding_list_init (HlFindingList *self)
{
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  hl_widget_set_accessible_label (GTK_WIDGET (self->list), _ ("Findings"));
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

void
hl_finding_list_follow (HlFindingList *self, HlExaminer *examiner)
{
  self->examiner = examiner;
  g_signal_connect_object (examiner, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (examiner, "finding-chosen", G_CALLBACK (show_choice), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
