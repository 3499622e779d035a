/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-binding-row.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlBindingRow
{
  GtkBox parent_instance;

  GtkLabel *label, *problem;
  GtkEntry *entry;
  GtkWidget *menu_button;
  GMenu *menu;

  const char *name, *blank;
  char *given;
  GStrv suggestions;
  gboolean typed; /* the entry has text that has not been read yet */
};

static guint entered_signal;

G_DEFINE_FINAL_TYPE (HlBindingRow, hl_binding_row, GTK_TYPE_BOX)

void
hl_binding_row_show_problem (HlBindingRow *self, const char *message)
{
  hl_label_show_text (self->problem, message);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               message != NULL, -1);
}

static void
show_given (HlBindingRow *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), self->given != NULL ? self->given : "");
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
  gtk_entry_set_icon_from_icon_name (self->entry, GTK_ENTRY_ICON_SECONDARY,
                                     self->given != NULL ? "edit-clear-symbolic" : NULL);
  if (self->given != NULL)
    gtk_entry_set_icon_tooltip_text (self->entry, GTK_ENTRY_ICON_SECONDARY, _ ("Use the Guess"));
  hl_widget_set_css_class (GTK_WIDGET (self), "given", self->given != NULL);
  hl_binding_row_show_problem (self, NULL);
  self->typed = FALSE;
}

/* The word may replace the whole card, and this row with it. */
static void
enter (HlBindingRow *row, const char *text)
{
  g_autoptr (HlBindingRow) self = g_object_ref (row);

  self->typed = FALSE;
  hl_binding_row_show_problem (self, NULL);
  g_signal_emit (self, entered_signal, 0, *text != '\0' ? text : self->blank);
  if (gtk_widget_get_root (GTK_WIDGET (self)) != NULL
      && !gtk_widget_get_visible (GTK_WIDGET (self->problem)))
    show_given (self);
}

static void
on_typed (HlBindingRow *self)
{
  self->typed = TRUE;
}

/* A word that was copied from a command or a message comes with its name, and perhaps in quotes. */
static void
read_entry (HlBindingRow *self)
{
  g_autofree char *typed =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autofree char *prefix = g_strconcat (self->name, "=", NULL);
  const char *text = typed + (g_str_has_prefix (typed, prefix) ? strlen (prefix) : 0);
  g_autofree char *unquoted = g_shell_unquote (text, NULL);

  if (self->typed)
    enter (self, unquoted != NULL ? unquoted : text);
}

static void
on_cleared (HlBindingRow *self)
{
  enter (self, "");
}

static void
on_chosen (GtkWidget *widget, const char *action, GVariant *text)
{
  enter (HL_BINDING_ROW (widget), g_variant_get_string (text, NULL));
}

/* The field would swallow the keys for undo and redo. */
static gboolean
on_key (HlBindingRow *self, guint key, guint code, GdkModifierType state)
{
  key = gdk_keyval_to_lower (key);
  if (!(state & GDK_CONTROL_MASK) || (key != GDK_KEY_z && key != GDK_KEY_y))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_y || (state & GDK_SHIFT_MASK))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.redo", NULL);
  else if (self->typed || gtk_widget_get_visible (GTK_WIDGET (self->problem)))
    show_given (self);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.undo", NULL);
  return GDK_EVENT_STOP;
}

static void
set_suggestions (HlBindingRow *self, GStrv suggestions)
{
  g_strfreev (self->suggestions);
  self->suggestions = g_strdupv (suggestions);
  g_menu_remove_all (self->menu);
  for (char **text = suggestions; *text != NULL; text++)
    hl_menu_append_plain (self->menu, *text, "binding.choose", g_variant_new_string (*text));
  gtk_widget_set_visible (self->menu_button, *suggestions != NULL);
}

static void
set_name (HlBindingRow *self, const HlBindingField *field)
{
  /* Translators: %s is a setting such as “Input layout”. */
  g_autofree char *menu_label = g_strdup_printf (_ ("Suggestions for %s"), field->label);

  self->name = field->name;
  gtk_label_set_text (self->label, field->label);
  hl_widget_set_accessible_label (GTK_WIDGET (self->entry), field->label);
  hl_widget_set_accessible_label (self->menu_button, menu_label);
  hl_widget_set_accessible_label (gtk_widget_get_first_child (self->menu_button), menu_label);
}

void
hl_binding_row_set_field (HlBindingRow *self, const HlBindingField *field)
{
  const char *placeholder = field->guess != NULL ? field->guess
                            : field->is_missing  ? _ ("Needed")
                                                 : _ ("Auto");

  self->blank = field->blank;
  if (g_strcmp0 (gtk_widget_get_tooltip_text (GTK_WIDGET (self->label)), field->help) != 0)
    {
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), field->help);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, field->help, -1);
    }
  if (self->name != field->name)
    set_name (self, field);
  if (self->suggestions == NULL
      || !g_strv_equal ((const char *const *) self->suggestions,
                        (const char *const *) field->suggestions))
    set_suggestions (self, field->suggestions);
  if (g_strcmp0 (self->given, field->given) != 0)
    {
      g_free (self->given);
      self->given = g_strdup (field->given);
      show_given (self);
    }
  gtk_entry_set_placeholder_text (self->entry, placeholder);
  hl_widget_set_css_class (GTK_WIDGET (self->entry), "error", field->is_missing);
}

void
hl_binding_row_drop_typing (HlBindingRow *self)
{
  if (self->typed)
    show_given (self);
}

const char *
hl_binding_row_get_word (HlBindingRow *self)
{
  return self->name;
}

static gboolean
hl_binding_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_BINDING_ROW (widget)->entry));
}

static void
hl_binding_row_finalize (GObject *object)
{
  g_free (HL_BINDING_ROW (object)->given);
  g_strfreev (HL_BINDING_ROW (object)->suggestions);
  G_OBJECT_CLASS (hl_binding_row_parent_class)->finalize (object);
}

static void
hl_binding_row_class_init (HlBindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_binding_row_finalize;
  widget_class->grab_focus = hl_binding_row_grab_focus;
  entered_signal = g_signal_new ("entered", HL_TYPE_BINDING_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "binding.choose", "s", on_chosen);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/sidebar/hl-binding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HlBindingRow, label);
  gtk_widget_class_bind_template_child (widget_class, HlBindingRow, problem);
  gtk_widget_class_bind_template_child (widget_class, HlBindingRow, entry);
  gtk_widget_class_bind_template_child (widget_class, HlBindingRow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, HlBindingRow, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, read_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_cleared);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
hl_binding_row_init (HlBindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
