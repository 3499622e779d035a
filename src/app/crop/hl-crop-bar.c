/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/crop/hl-crop-bar.h"

#include "app/crop/hl-crop-plan.h"
#include "app/shell/hl-actions.h"

#include <glib/gi18n.h>
#include <math.h>

/* The slider's usual range, in degrees each way. Few horizons are further off. */
#define FINE_RANGE 15
#define GRID_MS 900

struct _HlCropBar
{
  AdwBin parent_instance;

  GtkAdjustment *slid, *typed;
  GtkMenuButton *ratio;

  HlCropping *cropping;
  HlPreview *preview;
  GSimpleAction *ratio_action;
  HlSize listed; /* the picture's sides in the order of the ratios in the menu */
  gboolean is_updating;
  guint grid_id;
};

G_DEFINE_FINAL_TYPE (HlCropBar, hl_crop_bar, ADW_TYPE_BIN)

/* In lowest terms. */
static HlAspect
get_aspect_of (HlSize size)
{
  int divisor = size.width;

  for (int rest = size.height; rest > 0;)
    {
      const int next = divisor % rest;

      divisor = rest;
      rest = next;
    }
  return (HlAspect){ (double) size.width / divisor, (double) size.height / divisor };
}

static gboolean
is_shape_of (HlAspect aspect, HlSize size)
{
  return aspect.width * size.height == aspect.height * size.width;
}

/* The picture's size, lying or standing as the frame does. */
static HlSize
get_original (const HlFraming *framing)
{
  const HlSize size = framing->size;
  const HlRect kept = hl_box_round (framing->frame, size);

  return (kept.width - kept.height) * (size.width - size.height) < 0
             ? (HlSize){ size.height, size.width }
             : size;
}

static char *
name_aspect (HlAspect aspect, HlSize original)
{
  g_autofree char *numbers = hl_aspect_format (aspect);

  if (aspect.width == 0)
    return g_strdup (C_ ("aspect ratio", "Free"));
  if (aspect.width == aspect.height)
    return g_strdup (C_ ("aspect ratio", "Square"));
  if (!is_shape_of (aspect, original))
    return g_steal_pointer (&numbers);
  return aspect.width + aspect.height > 30
             ? g_strdup (C_ ("aspect ratio", "Original"))
             : g_strdup_printf (C_ ("aspect ratio", "Original, %s"), numbers);
}

static void
add_ratio (GMenu *menu, HlAspect aspect, HlSize original)
{
  g_autofree char *name = name_aspect (aspect, original);
  g_autofree char *text = hl_aspect_format (aspect);
  g_autoptr (GMenuItem) item = g_menu_item_new (name, NULL);

  g_menu_item_set_action_and_target (item, "win.crop-ratio", "s", text);
  g_menu_append_item (menu, item);
}

static void
list_ratios (HlCropBar *self, HlSize original)
{
  static const HlAspect usual[] = { { 1, 1 }, { 5, 4 }, { 4, 3 }, { 7, 5 }, { 3, 2 }, { 16, 9 } };
  g_autoptr (GMenu) menu = g_menu_new ();

  add_ratio (menu, (HlAspect){ 0, 0 }, original);
  add_ratio (menu, get_aspect_of (original), original);
  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++)
    {
      const HlAspect aspect = original.width < original.height
                                  ? (HlAspect){ usual[i].height, usual[i].width }
                                  : usual[i];

      if (!is_shape_of (aspect, original))
        add_ratio (menu, aspect, original);
    }
  gtk_menu_button_set_menu_model (self->ratio, G_MENU_MODEL (menu));
  self->listed = original;
}

static void
show_ratio (HlCropBar *self, const HlFraming *framing)
{
  const HlSize original = get_original (framing);
  g_autofree char *name = name_aspect (framing->aspect, original);

  if (!hl_size_equal (original, self->listed))
    list_ratios (self, original);
  gtk_menu_button_set_label (self->ratio, name);
  g_simple_action_set_state (self->ratio_action,
                             g_variant_new_take_string (hl_aspect_format (framing->aspect)));
}

static void
show_angle (HlCropBar *self, double angle)
{
  /* The range does not narrow again under the pointer. */
  const gboolean is_wide = fabs (angle) > FINE_RANGE
                           || (gtk_widget_get_visible (GTK_WIDGET (self))
                               && gtk_adjustment_get_upper (self->slid) > FINE_RANGE);
  const double range = is_wide ? HL_MAX_STRAIGHTENING : FINE_RANGE;

  self->is_updating = TRUE;
  gtk_adjustment_configure (self->slid, angle, -range, range, 0.1, 1, 0);
  gtk_adjustment_configure (self->typed, angle, -HL_MAX_STRAIGHTENING, HL_MAX_STRAIGHTENING, 0.1, 1,
                            0);
  self->is_updating = FALSE;
}

static void
hide_grid (gpointer data)
{
  HlCropBar *self = data;

  self->grid_id = 0;
  hl_preview_set_grid (self->preview, FALSE);
}

static void
update (HlCropBar *self)
{
  const HlFraming *framing = hl_cropping_get_framing (self->cropping);

  if (framing != NULL)
    {
      show_ratio (self, framing);
      show_angle (self, framing->angle);
    }
  else
    {
      g_clear_handle_id (&self->grid_id, g_source_remove);
      hide_grid (self);
    }
  g_simple_action_set_enabled (self->ratio_action, framing != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), framing != NULL);
}

/* The field also reports its text when it loses the focus, which may be after the tool has ended.
 */
static void
on_angle_changed (HlCropBar *self, GtkAdjustment *adjustment)
{
  HlFraming framing;

  if (self->is_updating || hl_cropping_get_framing (self->cropping) == NULL)
    return;
  framing = *hl_cropping_get_framing (self->cropping);
  hl_framing_set_angle (&framing, round (100 * gtk_adjustment_get_value (adjustment)) / 100 + 0.0);
  hl_cropping_set_framing (self->cropping, &framing);

  hl_preview_set_grid (self->preview, TRUE);
  g_clear_handle_id (&self->grid_id, g_source_remove);
  self->grid_id = g_timeout_add_once (GRID_MS, hide_grid, self);
}

static void
on_ratio (GSimpleAction *action, GVariant *text, gpointer data)
{
  HlCropBar *self = data;
  HlFraming framing = *hl_cropping_get_framing (self->cropping);
  HlAspect aspect;

  if (!hl_aspect_parse (g_variant_get_string (text, NULL), &aspect, NULL))
    return;
  hl_framing_set_aspect (&framing, aspect);
  hl_cropping_set_framing (self->cropping, &framing);
}

static void
on_swap (HlCropBar *self)
{
  HlFraming framing = *hl_cropping_get_framing (self->cropping);

  hl_framing_swap (&framing);
  hl_cropping_set_framing (self->cropping, &framing);
}

static void
on_reset (HlCropBar *self)
{
  const HlSize size = hl_cropping_get_framing (self->cropping)->size;
  const HlFraming framing =
      hl_framing_new (size, 0, (HlAspect){ 0, 0 }, (HlBox){ 0, 0, size.width, size.height });

  hl_cropping_set_framing (self->cropping, &framing);
}

static void
hl_crop_bar_finalize (GObject *object)
{
  HlCropBar *self = HL_CROP_BAR (object);

  g_clear_handle_id (&self->grid_id, g_source_remove);
  g_object_unref (self->cropping);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_crop_bar_parent_class)->finalize (object);
}

static void
hl_crop_bar_class_init (HlCropBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_crop_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/crop/hl-crop-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HlCropBar, slid);
  gtk_widget_class_bind_template_child (widget_class, HlCropBar, typed);
  gtk_widget_class_bind_template_child (widget_class, HlCropBar, ratio);
  gtk_widget_class_bind_template_callback (widget_class, on_angle_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_swap);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
hl_crop_bar_init (HlCropBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
hl_crop_bar_new (GtkWindow *window, HlCropping *cropping, HlPreview *preview)
{
  static const GActionEntry actions[] = { { "crop-ratio", on_ratio, "s", "'free'" } };
  HlCropBar *self = g_object_new (HL_TYPE_CROP_BAR, NULL);

  self->cropping = g_object_ref (cropping);
  self->preview = g_object_ref (preview);
  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  self->ratio_action = hl_actions_get (window, "crop-ratio");
  g_signal_connect_object (cropping, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
