/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-step-card.h"

#include "app/widgets/hl-widgets.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

#define PRESETS_PER_LINE 2

struct _HlStepCard
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *reset, *menu, *toggle, *sibling;
  GtkToggleButton *fold;
  GtkBox *body, *details;
  GtkGrid *presets;

  HlDocument *document;
  GHashTable *unfolded;
  guint index;
  const HlStepType *type;
  gboolean is_turn;
  GPtrArray *rows;
  guint n_main_rows;
  GPtrArray *preset_buttons;
};

G_DEFINE_FINAL_TYPE (HlStepCard, hl_step_card, GTK_TYPE_BOX)

static const HlStep *
get_step (HlStepCard *self)
{
  return hl_recipe_get (hl_document_get_recipe (self->document), self->index);
}

/* The step with a preset's values, or with its starting values if that is NULL. */
static void
make_preset (HlStepCard *self, const HlPreset *preset, HlStep *step)
{
  hl_step_init_copy (step, get_step (self));
  hl_step_reset (step, preset != NULL ? preset->words : "", NULL);
  if (preset == NULL)
    hl_document_suggest (self->document, self->index, step);
  step->enabled = get_step (self)->enabled;
}

static gboolean
has_preset (HlStepCard *self, const HlPreset *preset)
{
  g_auto (HlStep) step = { 0 };

  make_preset (self, preset, &step);
  return hl_step_equal (&step, get_step (self));
}

static void
on_reset (HlStepCard *self)
{
  g_auto (HlStep) step = { 0 };

  /* The button is about to go grey, and the focus should not be lost with it. */
  if (gtk_widget_has_focus (self->reset))
    gtk_widget_grab_focus (self->toggle);
  make_preset (self, NULL, &step);
  hl_document_set_step (self->document, self->index, &step, NULL);
}

static void
on_preset (HlStepCard *self, GtkWidget *button)
{
  g_auto (HlStep) step = { 0 };
  guint preset = 0;

  g_ptr_array_find (self->preset_buttons, button, &preset);
  make_preset (self, &self->type->presets[preset], &step);
  step.enabled = TRUE;
  hl_document_set_step (self->document, self->index, &step, NULL);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
}

static void
on_toggled (HlStepCard *self)
{
  g_auto (HlStep) step = { 0 };

  hl_step_init_copy (&step, get_step (self));
  step.enabled = gtk_switch_get_active (GTK_SWITCH (self->toggle));
  hl_document_set_step (self->document, self->index, &step, NULL);
}

/* The main slider keeps its value, since siblings are two ways to do one thing. */
static void
on_sibling (HlStepCard *self)
{
  g_autoptr (HlDocument) document = g_object_ref (self->document);
  g_auto (HlStep) step = { 0 };
  guint count;
  const HlParam *params = hl_step_get_params (get_step (self), &count);

  hl_step_init (&step, hl_registry_find (self->type->sibling, NULL));
  for (guint i = 0; i < count; i++)
    if ((params[i].flags & HL_PARAM_MAIN) && hl_step_find_param (&step, params[i].name) >= 0)
      hl_step_set_number (&step, (guint) hl_step_find_param (&step, params[i].name),
                          hl_step_get_number (get_step (self), i));
  g_hash_table_add (self->unfolded, (gpointer) step.type);
  hl_document_set_step (document, self->index, &step, NULL);
}

static void
on_folded (HlStepCard *self)
{
  if (gtk_toggle_button_get_active (self->fold))
    g_hash_table_add (self->unfolded, (gpointer) self->type);
  else
    g_hash_table_remove (self->unfolded, self->type);
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HlStepCard *self = HL_STEP_CARD (widget);
  guint to = g_str_equal (action, "card.up") ? self->index - 1 : self->index + 1;

  gtk_widget_activate_action (widget, "win.move-step", "(uu)", self->index, to);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "win.remove-step", "u", HL_STEP_CARD (widget)->index);
}

static void
add_presets (HlStepCard *self)
{
  for (int i = 0; self->type->presets != NULL && self->type->presets[i].title != NULL; i++)
    {
      GtkWidget *button = gtk_toggle_button_new_with_label (_ (self->type->presets[i].title));

      hl_button_set_ellipsize (button, PANGO_ELLIPSIZE_END);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_preset), self);
      gtk_grid_attach (self->presets, button, i % PRESETS_PER_LINE, i / PRESETS_PER_LINE, 1, 1);
      g_ptr_array_add (self->preset_buttons, button);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->presets), self->preset_buttons->len > 0);
}

static void
add_presets_to_menu (HlStepCard *self)
{
  GMenuModel *menu = gtk_menu_button_get_menu_model (GTK_MENU_BUTTON (self->menu));
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; self->type->presets[i].title != NULL; i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (self->type->presets[i].title), NULL);

      g_menu_item_set_action_and_target (item, "win.preset", "(uu)", self->index, i);
      g_menu_append_item (section, item);
    }
  g_menu_append_section (G_MENU (menu), _ ("Presets"), G_MENU_MODEL (section));
  gtk_widget_set_visible (GTK_WIDGET (self->presets), FALSE);
}

static void
add_sibling (HlStepCard *self)
{
  const HlStepType *sibling = hl_registry_find (self->type->sibling, NULL);
  /* Translators: replaces a step by a similar one, such as Bloom by Soft Bloom. */
  g_autofree char *label = g_strdup_printf (_ ("Switch to %s"), hl_step_type_get_title (sibling));

  gtk_button_set_label (GTK_BUTTON (self->sibling), label);
  hl_button_set_ellipsize (self->sibling, PANGO_ELLIPSIZE_END);
  gtk_widget_set_tooltip_text (self->sibling, _ (sibling->summary));
  gtk_widget_set_visible (self->sibling, TRUE);
}

static void
move_to_details (HlStepCard *self, GtkWidget *widget)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);

  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (held)), held);
  gtk_box_append (self->details, held);
}

/* A look has many steps with many sliders, so their cards start with one. So does the rotation that
 * comes with every photo. A crop needs none, since it is set on the canvas. */
static guint
count_main_rows (HlStepCard *self)
{
  if (g_str_equal (self->type->name, "crop"))
    return 0;
  if (self->type->group == HL_GROUP_PHOTO
      || (g_str_equal (self->type->name, "rotate")
          && hl_document_get_source (self->document) != NULL
          && hl_document_is_photo (self->document)))
    return 1;
  return G_MAXUINT;
}

/* The other rows show once the card is unfolded, each on one line. */
static void
fold_details (HlStepCard *self)
{
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  for (guint i = self->n_main_rows; i < self->rows->len; i++)
    {
      hl_param_row_make_compact (self->rows->pdata[i], labels);
      move_to_details (self, self->rows->pdata[i]);
    }
  move_to_details (self, GTK_WIDGET (self->presets));
  if (self->type->sibling != NULL)
    move_to_details (self, self->sibling);
  gtk_widget_set_visible (GTK_WIDGET (self->body), self->n_main_rows > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->fold), TRUE);
  gtk_toggle_button_set_active (self->fold, g_hash_table_contains (self->unfolded, self->type));
}

/* Takes @label over. */
static void
name_control (GtkWidget *control, char *label)
{
  gtk_widget_set_tooltip_text (control, label);
  hl_widget_set_accessible_label (control, label);
  g_free (label);
}

static char *
make_title (HlStepCard *self)
{
  const HlStep *step = get_step (self);

  if (self->is_turn)
    return g_strdup_printf (_ ("Turn by %.0f°"),
                            hl_step_get_number (step, hl_step_find_param (step, "angle")));
  if (hl_step_get_file (step) != NULL)
    return g_filename_display_basename (hl_step_get_file (step)->path);
  return g_strdup (hl_step_type_get_title (self->type));
}

static void
hl_step_card_finalize (GObject *object)
{
  HlStepCard *self = HL_STEP_CARD (object);

  g_object_unref (self->document);
  g_hash_table_unref (self->unfolded);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->preset_buttons);

  G_OBJECT_CLASS (hl_step_card_parent_class)->finalize (object);
}

static gboolean
hl_step_card_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (HL_STEP_CARD (widget)->toggle);
}

static void
hl_step_card_class_init (HlStepCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_step_card_finalize;
  widget_class->grab_focus = hl_step_card_grab_focus;

  gtk_widget_class_install_action (widget_class, "card.up", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "card.down", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "card.remove", NULL, on_remove);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "card.up", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "card.down", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "card.remove", NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/sidebar/hl-step-card.ui");
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, title);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, reset);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, menu);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, toggle);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, sibling);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, body);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, fold);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, details);
  gtk_widget_class_bind_template_child (widget_class, HlStepCard, presets);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_sibling);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
}

static void
hl_step_card_init (HlStepCard *self)
{
  self->rows = g_ptr_array_new ();
  self->preset_buttons = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

HlStepCard *
hl_step_card_new (HlPreview *preview, guint index, GHashTable *unfolded)
{
  HlStepCard *self = g_object_new (HL_TYPE_STEP_CARD, NULL);
  g_autofree char *title = NULL;
  const HlParam *params = NULL;
  guint count = 0;

  self->document = g_object_ref (hl_preview_get_document (preview));
  self->unfolded = g_hash_table_ref (unfolded);
  self->index = index;
  self->type = get_step (self)->type;
  self->is_turn = hl_document_is_turn (self->document, index);

  if (!self->is_turn)
    params = hl_step_get_params (get_step (self), &count);
  for (guint i = 0; i < count; i++)
    if (hl_param_is_scalar (&params[i]))
      {
        g_ptr_array_add (self->rows, hl_param_row_new (preview, index, i));
        gtk_box_append (self->body, self->rows->pdata[self->rows->len - 1]);
      }
  gtk_widget_set_visible (GTK_WIDGET (self->body), self->rows->len > 0);
  gtk_widget_set_visible (self->reset, self->rows->len > 0);
  if (self->type->flags & HL_STEP_PLAIN_CARD)
    add_presets_to_menu (self);
  else
    add_presets (self);
  if (self->type->sibling != NULL)
    add_sibling (self);
  self->n_main_rows = count_main_rows (self);
  if (self->n_main_rows < self->rows->len)
    fold_details (self);

  title = make_title (self);
  /* A file's name may be too long for the card. */
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), hl_step_get_file (get_step (self)) != NULL
                                                             ? title
                                                             : _ (self->type->summary));
  /* Translators: in these four, %s is a step such as Bloom. */
  name_control (self->toggle, g_strdup_printf (_ ("Apply %s"), title));
  name_control (self->reset, g_strdup_printf (_ ("Reset %s"), title));
  name_control (self->menu, g_strdup_printf (_ ("Move or Remove %s"), title));
  name_control (GTK_WIDGET (self->fold), g_strdup_printf (_ ("All Settings of %s"), title));
  gtk_label_set_text (self->title, title);

  hl_step_card_update (self);
  return self;
}

GtkWidget *
hl_step_card_get_handle (HlStepCard *self)
{
  return GTK_WIDGET (self->title);
}

const GPtrArray *
hl_step_card_get_rows (HlStepCard *self)
{
  return self->rows;
}

static gboolean
is_stale (HlStepCard *self)
{
  g_autofree char *title = NULL;
  guint count;

  if (self->index >= hl_recipe_get_length (hl_document_get_recipe (self->document))
      || get_step (self)->type != self->type
      || hl_document_is_turn (self->document, self->index) != self->is_turn
      || count_main_rows (self) != self->n_main_rows)
    return TRUE;

  for (guint i = 0; i < self->rows->len; i++)
    if (hl_param_row_is_stale (self->rows->pdata[i]))
      return TRUE;
  count = hl_step_count_scalars (get_step (self));
  title = make_title (self);
  return (!self->is_turn && count != self->rows->len)
         || !g_str_equal (title, gtk_label_get_text (self->title));
}

gboolean
hl_step_card_update (HlStepCard *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  guint length = hl_recipe_get_length (hl_document_get_recipe (self->document));

  if (is_stale (self))
    return FALSE;

  gtk_switch_set_active (GTK_SWITCH (self->toggle), get_step (self)->enabled);
  hl_widget_set_css_class (widget, "off", !get_step (self)->enabled);

  gtk_widget_set_sensitive (self->reset, !has_preset (self, NULL));
  for (guint i = 0; i < self->preset_buttons->len; i++)
    gtk_toggle_button_set_active (self->preset_buttons->pdata[i],
                                  has_preset (self, &self->type->presets[i]));
  gtk_widget_action_set_enabled (widget, "card.up", self->index > 0);
  gtk_widget_action_set_enabled (widget, "card.down", self->index + 1 < length);
  return TRUE;
}
