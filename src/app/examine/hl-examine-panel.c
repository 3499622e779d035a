/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-examine-panel.h"

#include "app/examine/hl-finding-list.h"
#include "app/examine/hl-launch-code.h"
#include "app/examine/hl-layers.h"
#include "app/examine/hl-legend.h"
#include "app/examine/hl-sector-chart.h"
#include "app/examine/hl-wording.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define N_LEGENDS 3

/* In pixels of the picture, across the canvas's shorter side */
#define MIN_CLOSE_SPAN 12
#define MAX_CLOSE_SPAN 56

struct _HlExaminePanel
{
  GtkBox parent_instance;

  GtkDropDown *steps, *launches;
  GtkWidget *modes, *pixel_row, *ids, *access_row, *replay_row, *legends, *sectors, *play;
  GtkLabel *verdict, *gaps, *group_id, *local_size, *local_id, *global_id, *access_label;
  GtkLabel *note, *means;
  GtkToggleButton *pin, *shows_input;
  GtkAdjustment *access, *progress;
  HlFindingList *findings;
  HlLaunchCode *code;
  HlLegend *pixel, *legend[N_LEGENDS];

  HlDocument *document;
  HlExaminer *examiner;
  HlSpotlight *spotlight;
  const HlSpotlightState *state;
  HlCanvas *canvas;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (HlExaminePanel, hl_examine_panel, GTK_TYPE_BOX)

/* Takes @text. */
static void
show_text (GtkLabel *label, char *text)
{
  hl_label_show_text (label, text);
  g_free (text);
}

/* The same. */
static void
show_legend (HlLegend *legend, HlInk ink, char *text)
{
  hl_legend_set (legend, ink, text);
  g_free (text);
}

static void
show_choices (HlExaminePanel *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  const HlExamination *examination = hl_examiner_get_examination (self->examiner);
  const guint n_launches = examination != NULL ? examination->launches->len : 0;
  g_autoptr (GStrvBuilder) steps = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) launches = g_strv_builder_new ();
  GtkWidget *mode = gtk_widget_get_first_child (self->modes);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    hl_wording_add_numbered (steps, i, hl_step_get_title (hl_recipe_get (recipe, i)));
  for (guint i = 0; i < n_launches; i++)
    hl_wording_add_numbered (launches, i,
                             ((const HlExaminedLaunch *) examination->launches->pdata[i])->kernel);
  hl_drop_down_offer (self->steps, steps, (guint) self->state->step);
  hl_drop_down_offer (self->launches, launches, self->state->launch_index);
  gtk_widget_set_visible (GTK_WIDGET (self->launches), n_launches > 1);
  for (HlShowMode i = 0; i < self->state->mode; i++)
    mode = gtk_widget_get_next_sibling (mode);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (mode), TRUE);
}

static void
show_verdict (HlExaminePanel *self)
{
  const HlExamination *examination = hl_examiner_get_examination (self->examiner);
  const GError *error = hl_examiner_get_error (self->examiner);
  const gboolean is_done = examination != NULL && !hl_examiner_is_busy (self->examiner);
  const guint faults = is_done ? hl_examination_count_faults (examination) : 0;
  const gboolean is_clean = is_done && examination->findings->len + examination->gaps->len == 0;
  g_autoptr (GString) gaps = g_string_new (error != NULL ? error->message : NULL);

  if (is_done)
    show_text (self->verdict, hl_wording_sum_up (examination));
  else
    gtk_label_set_text (self->verdict, hl_examiner_is_busy (self->examiner) ? _ ("Examining…")
                                       : error != NULL                      ? _ ("Not examined")
                                                       : _ ("Choose a step that is switched on"));
  hl_widget_set_css_class (GTK_WIDGET (self->verdict), "error", faults > 0);
  hl_widget_set_css_class (GTK_WIDGET (self->verdict), "success", is_clean);
  hl_widget_set_css_class (GTK_WIDGET (self->verdict), "warning",
                           is_done && !is_clean && faults == 0);

  if (self->state->step_fails)
    g_string_append (gaps, _ ("This step fails on the device, so the picture is its input."));
  for (guint i = 0; examination != NULL && i < examination->gaps->len; i++)
    g_string_append_printf (gaps, "%s%s", gaps->len > 0 ? "\n" : "",
                            (const char *) examination->gaps->pdata[i]);
  show_text (self->gaps, g_utf8_make_valid (gaps->str, -1));
}

static void
show_groups (HlExaminePanel *self)
{
  const HlSpotlightState *state = self->state;
  const HlRange *range = &state->launch->range;
  HlProjection projection;
  HlSize cell = { 1, 1 };

  if (state->footprint != NULL)
    {
      const HlGroupTrace *trace = state->footprint->trace;

      show_text (self->group_id, hl_wording_format_id (trace->group_id, range->dimensions));
      show_text (self->local_size, hl_wording_format_id (range->local, range->dimensions));
      show_text (self->local_id, hl_wording_format_id (trace->local_id, range->dimensions));
      show_text (self->global_id, hl_wording_format_id (trace->global_id, range->dimensions));
    }
  show_legend (self->legend[0], HL_INK_GROUP, hl_wording_describe_range (state));
  if (hl_group_map_is_known (&state->map) && hl_projection_init (&projection, self->canvas))
    cell = hl_layer_get_grid_cell (&projection, &state->map);
  show_legend (self->legend[1], HL_INK_GRID,
               hl_size_area (cell) > 1 ? g_strdup_printf (_ ("At this zoom, a cell is %lu groups"),
                                                          (gulong) hl_size_area (cell))
                                       : NULL);
  hl_legend_set (self->legend[2], HL_INK_GRID, NULL);
}

static void
show_reads (HlExaminePanel *self)
{
  const HlFootprint *footprint = self->state->footprint;
  const gulong own = (gulong) hl_touched_count_pixels (&footprint->group);

  show_legend (self->legend[0], HL_INK_ITEM_READS, hl_wording_describe_item_reads (footprint));
  show_legend (self->legend[1], HL_INK_GROUP_READS, hl_wording_describe_group_reads (footprint));
  show_legend (self->legend[2], HL_INK_GROUP,
               g_strdup_printf (
                   ngettext ("The group’s own %lu pixel", "The group’s own %lu pixels", own), own));
}

static void
show_warp (HlExaminePanel *self)
{
  const HlSpotlightState *state = self->state;
  const guint count = state->footprint->accesses->len, lanes = state->footprint->n_warp_lanes;

  gtk_adjustment_set_upper (self->access, count);
  gtk_adjustment_set_value (self->access, state->access_index + 1);
  show_text (self->access_label,
             g_strdup_printf (_ ("Access %u of %u"), state->access_index + 1, count));
  show_legend (
      self->legend[0], HL_INK_GROUP,
      g_strdup_printf (
          ngettext ("Its warp: %u work-item", "Its warp: %u work-items, in step", lanes), lanes));
  show_legend (self->legend[1], HL_INK_ITEM_READS, hl_wording_describe_access (state->access));
  show_legend (self->legend[2], HL_INK_GROUP_READS,
               state->access->sectors->len > 0 ? hl_wording_describe_sectors (state->access)
                                               : NULL);
  gtk_widget_queue_draw (self->sectors);
}

static void
show_replay (HlExaminePanel *self)
{
  const char *label = self->state->is_playing ? _ ("Pause") : _ ("Play");

  gtk_adjustment_set_value (self->progress, self->state->progress);
  if (g_strcmp0 (label, gtk_button_get_label (GTK_BUTTON (self->play))) != 0)
    gtk_button_set_label (GTK_BUTTON (self->play), label);
  hl_legend_set (self->legend[0], HL_INK_RUNNING, _ ("Groups that are running"));
  hl_legend_set (self->legend[1], HL_INK_WAITING, _ ("Not written yet"));
  hl_legend_set (self->legend[2], HL_INK_GRID, NULL);
}

static void
show_findings (HlExaminePanel *self)
{
  hl_legend_set (self->legend[0], HL_INK_FINDING, _ ("Affected pixels: click one for its line"));
  hl_legend_set (self->legend[1], HL_INK_GRID, NULL);
  hl_legend_set (self->legend[2], HL_INK_GRID, NULL);
}

static void
show_mode (HlExaminePanel *self)
{
  const HlSpotlightState *state = self->state;
  const HlShowMode mode = state->mode;
  const gboolean has_launch = state->launch != NULL, is_traced = state->footprint != NULL;
  void (*show) (HlExaminePanel *) = NULL;

  if (has_launch && mode == HL_SHOW_GROUPS)
    show = show_groups;
  else if (is_traced && mode == HL_SHOW_READS)
    show = show_reads;
  else if (is_traced && mode == HL_SHOW_WARP)
    show = show_warp;
  else if (has_launch && mode == HL_SHOW_REPLAY && hl_group_map_is_known (&state->map))
    show = show_replay;
  else if (mode == HL_SHOW_FINDINGS && state->has_marks)
    show = show_findings;

  gtk_widget_set_visible (self->pixel_row, has_launch && hl_show_mode_has_item (mode));
  gtk_widget_set_visible (GTK_WIDGET (self->shows_input), mode != HL_SHOW_GROUPS);
  gtk_widget_set_visible (self->ids, show == show_groups && is_traced);
  gtk_widget_set_visible (self->access_row, show == show_warp);
  gtk_widget_set_visible (self->sectors, show == show_warp && state->access->sectors->len > 0);
  gtk_widget_set_visible (self->replay_row, show == show_replay);
  gtk_widget_set_visible (self->legends, show != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->findings), mode == HL_SHOW_FINDINGS);
  gtk_toggle_button_set_active (self->pin, state->is_pinned);
  gtk_toggle_button_set_active (self->shows_input, state->shows_input);
  show_text (self->note, has_launch ? hl_wording_qualify (state) : NULL);
  show_text (self->means,
             has_launch && hl_show_mode_has_item (mode) ? hl_wording_describe_means (state) : NULL);
  if (has_launch)
    show_legend (self->pixel, HL_INK_PIXEL, hl_wording_describe_pixel (state));
  if (show != NULL)
    show (self);
}

static void
update (HlExaminePanel *self)
{
  if (!self->state->is_open || self->is_updating)
    return;
  self->is_updating = TRUE;
  show_choices (self);
  show_verdict (self);
  show_mode (self);
  self->is_updating = FALSE;
}

static void
on_step_selected (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_step (self->spotlight, (int) gtk_drop_down_get_selected (self->steps));
}

static void
on_launch_selected (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_launch (self->spotlight, gtk_drop_down_get_selected (self->launches));
}

/* The buttons stand in the order of the modes. */
static void
on_mode_toggled (HlExaminePanel *self, GtkToggleButton *button)
{
  HlShowMode mode = 0;

  for (GtkWidget *at = GTK_WIDGET (button); (at = gtk_widget_get_prev_sibling (at)) != NULL;)
    mode++;
  if (!self->is_updating && gtk_toggle_button_get_active (button))
    hl_spotlight_set_mode (self->spotlight, mode);
}

static void
on_pin_toggled (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_pixel (self->spotlight, self->state->pixel,
                            gtk_toggle_button_get_active (self->pin));
}

static void
on_input_toggled (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_shows_input (self->spotlight,
                                  gtk_toggle_button_get_active (self->shows_input));
}

static void
on_access_changed (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_access (self->spotlight,
                             (guint) (gtk_adjustment_get_value (self->access) - 0.5));
}

static void
on_progress_changed (HlExaminePanel *self)
{
  if (!self->is_updating)
    hl_spotlight_set_progress (self->spotlight, gtk_adjustment_get_value (self->progress));
}

static void
on_play (HlExaminePanel *self)
{
  hl_spotlight_set_playing (self->spotlight, !self->state->is_playing);
}

static void
on_magnify (HlExaminePanel *self)
{
  GtkWidget *canvas = GTK_WIDGET (self->canvas);
  const gsize *local = self->state->launch->range.local;
  const int span = CLAMP (3 * (int) MAX (local[0], local[1]), MIN_CLOSE_SPAN, MAX_CLOSE_SPAN);
  const int zoom =
      (int) (hl_widget_get_screen_scale (canvas)
             * (float) MIN (gtk_widget_get_width (canvas), gtk_widget_get_height (canvas)))
      / span;

  hl_spotlight_set_pixel (self->spotlight, self->state->pixel, TRUE);
  hl_spotlight_reveal (self->spotlight, zoom);
  gtk_widget_grab_focus (canvas);
}

static void
hl_examine_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_examine_panel_parent_class)->map (widget);
  hl_spotlight_set_open (HL_EXAMINE_PANEL (widget)->spotlight, TRUE);
}

static void
hl_examine_panel_unmap (GtkWidget *widget)
{
  hl_spotlight_set_open (HL_EXAMINE_PANEL (widget)->spotlight, FALSE);
  GTK_WIDGET_CLASS (hl_examine_panel_parent_class)->unmap (widget);
}

/* The focus goes to the canvas, where the arrow keys move the pixel. */
static gboolean
hl_examine_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_EXAMINE_PANEL (widget)->canvas));
}

static void
hl_examine_panel_class_init (HlExaminePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = hl_examine_panel_map;
  widget_class->unmap = hl_examine_panel_unmap;
  widget_class->grab_focus = hl_examine_panel_grab_focus;

  g_type_ensure (HL_TYPE_FINDING_LIST);
  g_type_ensure (HL_TYPE_LAUNCH_CODE);
  g_type_ensure (HL_TYPE_LEGEND);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/examine/hl-examine-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, steps);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, launches);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, modes);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, gaps);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, pixel_row);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, pixel);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, shows_input);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, pin);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, ids);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, group_id);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, local_size);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, local_id);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, global_id);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, access_row);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, access_label);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, access);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, replay_row);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, play);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, progress);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, legends);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, sectors);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, note);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, means);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, findings);
  gtk_widget_class_bind_template_child (widget_class, HlExaminePanel, code);
  gtk_widget_class_bind_template_callback (widget_class, on_step_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_launch_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_input_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_pin_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_magnify);
  gtk_widget_class_bind_template_callback (widget_class, on_access_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_play);
  gtk_widget_class_bind_template_callback (widget_class, on_progress_changed);
}

static void
hl_examine_panel_init (HlExaminePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < N_LEGENDS; i++)
    {
      self->legend[i] = g_object_new (HL_TYPE_LEGEND, NULL);
      gtk_box_append (GTK_BOX (self->legends), GTK_WIDGET (self->legend[i]));
    }
}

GtkWidget *
hl_examine_panel_new (HlDocument *document,
                      HlExaminer *examiner,
                      HlSpotlight *spotlight,
                      HlCanvas *canvas)
{
  HlExaminePanel *self = g_object_new (HL_TYPE_EXAMINE_PANEL, NULL);

  self->document = document;
  self->examiner = examiner;
  self->spotlight = spotlight;
  self->state = hl_spotlight_get_state (spotlight);
  self->canvas = canvas;
  hl_finding_list_follow (self->findings, examiner);
  hl_launch_code_follow (self->code, spotlight, examiner);
  hl_sector_chart_prepare (GTK_DRAWING_AREA (self->sectors), self->state);
  g_signal_connect_object (spotlight, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "notify::zoom", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
