/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-param-row.h"

#include "app/sidebar/hl-slider-mapping.h"
#include "app/widgets/hl-after-paint.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define COMPACT_LABEL_CHARS 11
#define COMPACT_VALUE_CHARS 5

struct _HlParamRow
{
  GtkBox parent_instance;

  GtkLabel *label, *problem;
  GtkWidget *entry, *scale, *choices;
  GtkBox *charts;
  GtkAdjustment *adjustment;

  HlPreview *preview;
  const HlStepType *type;
  HlParam declared;
  HlParam param; /* with the range that the slider has grown to */
  guint step;

  gboolean following; /* the widgets are being set from the document */
  gboolean held;      /* by a button, a finger or a key */
  gboolean typed;     /* the entry has text that has not been read yet */
};

G_DEFINE_FINAL_TYPE (HlParamRow, hl_param_row, GTK_TYPE_BOX)

static HlDocument *
get_document (HlParamRow *self)
{
  return hl_preview_get_document (self->preview);
}

static const HlStep *
get_step (HlParamRow *self)
{
  return hl_recipe_get (hl_document_get_recipe (get_document (self)), self->step);
}

/* By name, since a kernel's words can add parameters before it. */
static int
find_param (HlParamRow *self)
{
  return hl_step_find_param (get_step (self), self->param.name);
}

static const char *
get_long_label (HlParamRow *self)
{
  return _ (self->param.description != NULL ? self->param.description : self->param.label);
}

static void
show_problem (HlParamRow *self, const char *message)
{
  if (message == NULL && !gtk_widget_get_visible (GTK_WIDGET (self->problem)))
    return;
  hl_label_show_text (self->problem, message);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               message != NULL, -1);
}

/* Selects the text, so that the next value typed replaces it. It waits for a paint because GTK on
 * X11 drops a selection made in the same millisecond as the previous one was released. */
static void
select_value (GtkWidget *widget)
{
  HlParamRow *self = HL_PARAM_ROW (widget);

  if (!self->typed)
    hl_editable_select_if_focused (GTK_EDITABLE (self->entry));
}

static void
configure_slider (HlParamRow *self)
{
  hl_slider_mapping_configure (&self->param, self->adjustment);
  /* A bar that fills from the left would make the middle of −180…180 look like half of
   * something. */
  gtk_scale_set_has_origin (GTK_SCALE (self->scale), self->param.min >= 0);
}

/* A kernel's argument without a range comment has only a guess for a range. */
static gboolean
may_grow (HlParamRow *self)
{
  return (self->param.flags & HL_PARAM_UNBOUNDED) && (self->type->flags & HL_STEP_USER_CODE);
}

static void
follow_document (HlParamRow *self)
{
  double value;

  if (hl_param_row_is_stale (self))
    return;

  value = hl_step_get_number (get_step (self), (guint) find_param (self));
  self->following = TRUE;
  if (may_grow (self) && hl_slider_mapping_grow (&self->param, value))
    configure_slider (self);
  if (self->param.kind == HL_PARAM_CHOICE)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (self->choices), (guint) value);
  else
    {
      g_autofree char *text = hl_slider_mapping_format (&self->param, value);

      if (hl_slider_mapping_get_value (&self->param, gtk_adjustment_get_value (self->adjustment))
          != value)
        gtk_adjustment_set_value (self->adjustment,
                                  hl_slider_mapping_get_position (&self->param, value));
      if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
        {
          gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
          if (gtk_widget_get_focus_child (self->entry) != NULL)
            hl_after_paint (GTK_WIDGET (self), select_value);
          gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale),
                                          GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
        }
      show_problem (self, NULL);
    }
  self->following = self->typed = FALSE;
}

static void
set_value (HlParamRow *self, double value)
{
  g_auto (HlStep) step = { 0 };

  if (self->following || hl_param_row_is_stale (self))
    return;
  hl_step_init_copy (&step, get_step (self));
  hl_step_set_number (&step, (guint) find_param (self), value);
  /* Switch the step on, or the new value would have no visible effect. */
  step.enabled = TRUE;
  hl_document_set_step (get_document (self), self->step, &step, self->held ? self : NULL);
}

static void
on_slid (HlParamRow *self)
{
  set_value (self, hl_slider_mapping_get_value (&self->param,
                                                gtk_adjustment_get_value (self->adjustment)));
}

static void
on_chosen (HlParamRow *self)
{
  set_value (self, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->choices)));
}

static void
on_typed (HlParamRow *self)
{
  self->typed = TRUE;
}

static void
read_entry (HlParamRow *self)
{
  g_autoptr (GError) error = NULL;
  double value;

  if (!self->typed)
    return;
  if (!hl_slider_mapping_parse (&self->declared, gtk_editable_get_text (GTK_EDITABLE (self->entry)),
                                &value, &error))
    {
      show_problem (self, error->message);
      return;
    }

  set_value (self, value);
  follow_document (self);
}

/* The field would swallow the keys for undo and redo. Undo first discards text that was typed but
 * not entered. */
static gboolean
on_entry_key (HlParamRow *self, guint key, guint code, GdkModifierType state)
{
  key = gdk_keyval_to_lower (key);
  if (!(state & GDK_CONTROL_MASK) || (key != GDK_KEY_z && key != GDK_KEY_y))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_y || (state & GDK_SHIFT_MASK))
    hl_document_redo (get_document (self));
  else if (self->typed)
    follow_document (self);
  else
    hl_document_undo (get_document (self));
  return GDK_EVENT_STOP;
}

static void
set_held (HlParamRow *self, gboolean held)
{
  if (self->held == held)
    return;
  self->held = held;
  hl_document_end_gesture (get_document (self));
  if (self->param.flags & HL_PARAM_GRID)
    hl_preview_set_grid (self->preview, held);
}

static void
let_go (HlParamRow *self)
{
  set_held (self, FALSE);
}

/* The scale's own gesture claims its events, so a second gesture would never see the release. */
static gboolean
on_scale_event (HlParamRow *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  int dx, dy;

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    set_held (self, TRUE);
  else if (type == GDK_KEY_PRESS && hl_key_is_arrow (gdk_key_event_get_keyval (event), &dx, &dy))
    set_held (self, TRUE);
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL
           || (type == GDK_KEY_RELEASE
               && !(gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK)))
    let_go (self);
  return GDK_EVENT_PROPAGATE;
}

/* GtkScale would change its value on + and −. Keep those for zooming; the arrow keys remain. */
static gboolean
on_scale_key (HlParamRow *self, guint key)
{
  int direction = (key == GDK_KEY_plus || key == GDK_KEY_KP_Add)
                  - (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  return direction != 0
         && gtk_widget_activate_action (GTK_WIDGET (self), "win.step-zoom", "i", direction);
}

static void
set_accessible_label (GtkWidget *widget, const char *label)
{
  /* Newer GTKs label a drop-down by its choice, which would hide what is being chosen. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  hl_widget_set_accessible_label (widget, label);
}

static void
set_up_slider (HlParamRow *self)
{
  const HlParam *param = &self->param;
  /* Translators: names the field for typing a value such as "Bloom threshold". */
  g_autofree char *entry_label = g_strdup_printf (_ ("%s, typed"), get_long_label (self));

  configure_slider (self);
  /* The wheel should scroll the sidebar, not change whichever slider passes under the pointer. */
  hl_widget_set_controller_phase (self->scale, GTK_TYPE_EVENT_CONTROLLER_SCROLL, GTK_PHASE_NONE);

  if (param->flags & HL_PARAM_OPTIONAL)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), _ ("Auto"));
  set_accessible_label (self->scale, get_long_label (self));
  set_accessible_label (self->entry, entry_label);
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_widget_set_visible (self->scale, TRUE);
}

static void
set_up_choices (HlParamRow *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (const HlChoice *choice = self->param.choices; choice->name != NULL; choice++)
    gtk_string_list_append (labels, _ (choice->label));
  gtk_drop_down_set_model (GTK_DROP_DOWN (self->choices), G_LIST_MODEL (labels));
  set_accessible_label (self->choices, get_long_label (self));
  /* Its button is what takes the focus, and so what a screen reader announces. */
  set_accessible_label (gtk_widget_get_first_child (self->choices), get_long_label (self));
  gtk_widget_set_visible (self->choices, TRUE);
}

static void
hl_param_row_dispose (GObject *object)
{
  HlParamRow *self = HL_PARAM_ROW (object);

  let_go (self);
  self->typed = FALSE;
  if (self->preview != NULL)
    g_signal_handlers_disconnect_by_data (get_document (self), self);
  g_clear_object (&self->preview);

  G_OBJECT_CLASS (hl_param_row_parent_class)->dispose (object);
}

static void
hl_param_row_class_init (HlParamRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_param_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/sidebar/hl-param-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, label);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, problem);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, entry);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, scale);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, choices);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, charts);
  gtk_widget_class_bind_template_child (widget_class, HlParamRow, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, read_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, let_go);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_event);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_key);
}

static void
hl_param_row_init (HlParamRow *self)
{
  self->following = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  hl_editable_select_on_enter (GTK_EDITABLE (self->entry));
}

GtkWidget *
hl_param_row_new (HlPreview *preview, guint step, guint param)
{
  HlParamRow *self = g_object_new (HL_TYPE_PARAM_ROW, NULL);
  guint count;

  self->preview = g_object_ref (preview);
  self->step = step;
  self->type = get_step (self)->type;
  self->param = self->declared = hl_step_get_params (get_step (self), &count)[param];

  gtk_label_set_text (self->label, _ (self->param.label));
  if (self->param.kind == HL_PARAM_CHOICE)
    set_up_choices (self);
  else
    set_up_slider (self);

  g_signal_connect_swapped (get_document (self), "recipe-changed", G_CALLBACK (follow_document),
                            self);
  follow_document (self);
  return GTK_WIDGET (self);
}

guint
hl_param_row_get_step (HlParamRow *self)
{
  return self->step;
}

guint
hl_param_row_get_index (HlParamRow *self)
{
  return (guint) find_param (self);
}

const HlParam *
hl_param_row_get_param (HlParamRow *self)
{
  return &self->param;
}

gboolean
hl_param_row_is_stale (HlParamRow *self)
{
  const HlParam *param;
  guint count;

  if (self->step >= hl_recipe_get_length (hl_document_get_recipe (get_document (self)))
      || get_step (self)->type != self->type)
    return TRUE;

  if (find_param (self) < 0)
    return TRUE;
  param = hl_step_get_params (get_step (self), &count) + find_param (self);
  return !g_str_equal (param->name, self->param.name) || param->kind != self->param.kind
         || param->flags != self->declared.flags || param->min != self->declared.min
         || param->max != self->declared.max;
}

void
hl_param_row_use_long_label (HlParamRow *self)
{
  gtk_label_set_text (self->label, get_long_label (self));
  gtk_label_set_wrap (self->label, FALSE);
  gtk_label_set_ellipsize (self->label, PANGO_ELLIPSIZE_START);
}

void
hl_param_row_make_compact (HlParamRow *self, GtkSizeGroup *labels)
{
  GtkWidget *label = GTK_WIDGET (self->label);
  g_autoptr (GtkWidget) scale = g_object_ref (self->scale);

  gtk_widget_add_css_class (GTK_WIDGET (self), "compact");
  if (self->param.kind == HL_PARAM_CHOICE)
    return;
  gtk_box_remove (GTK_BOX (self), scale);
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (label)), scale, label);
  gtk_widget_set_hexpand (scale, TRUE);
  g_object_set (label, "hexpand", FALSE, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END,
                "max-width-chars", COMPACT_LABEL_CHARS, NULL);
  g_object_set (self->entry, "width-chars", COMPACT_VALUE_CHARS, "max-width-chars",
                COMPACT_VALUE_CHARS, NULL);
  gtk_size_group_add_widget (labels, label);
}

void
hl_param_row_add_chart (HlParamRow *self, GtkWidget *chart)
{
  gtk_box_append (self->charts, chart);
  gtk_widget_set_visible (GTK_WIDGET (self->charts), TRUE);
}
