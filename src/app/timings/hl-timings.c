/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/timings/hl-timings.h"

#include "app/timings/hl-sparkline.h"
#include "app/timings/hl-speed-up-causes.h"
#include "app/timings/hl-timing-bars.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

/* Numbers that change with every frame cannot be read, and laying them out delays the picture. */
#define UPDATE_INTERVAL_MS 125
#define ROOMY_WIDTH 1600
#define ROOMY_HEIGHT 960
#define BARS_A_COLUMN 5
#define SPEED_UP_ROW 2
#define NO_QUANTITY "–"

struct _HlTimings
{
  AdwBin parent_instance;

  GtkWidget *device_button, *path_button;
  GtkLabel *device_type, *device_name, *path, *work;
  GtkLabel *kernels_title, *kernels, *speed_up, *speed_up_caption, *delay_title, *delay;
  GtkLabel *kernels_note, *delay_note, *causes;
  GtkWidget *target, *results;
  GtkGrid *figures;
  GtkScrolledWindow *scroller;
  HlSparkline *kernel_history, *delay_history;
  GtkGrid *bars;
  GMenu *device_menu, *path_menu;

  HlPreview *preview;
  HlTimingsShape shape;
  double delay_ms;
  gboolean delay_to_proxy;
  guint update_id;
};

G_DEFINE_FINAL_TYPE (HlTimings, hl_timings, ADW_TYPE_BIN)

/* Takes @text over. */
static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_label (label, text);
  g_free (text);
}

/* Without a time, @hint takes the chart's place and says what will bring one. */
static void
show_time (GtkLabel *quantity, HlSparkline *chart, GtkLabel *note, double ms, const char *hint)
{
  take_text (quantity, ms > 0 ? hl_quantity_ms (ms) : g_strdup (NO_QUANTITY));
  gtk_widget_set_visible (GTK_WIDGET (chart), ms > 0);
  hl_label_show_text (note, ms > 0 ? NULL : hint);
}

static const HlRecipe *
get_recipe (HlTimings *self)
{
  return hl_document_get_recipe (hl_preview_get_document (self->preview));
}

/* Every step is neutral. */
static gboolean
has_nothing_to_run (HlTimings *self)
{
  const HlReport *report = hl_preview_get_report (self->preview);

  return report != NULL && hl_report_get_total_ms (report) == 0;
}

static const char *
get_kernels_hint (HlTimings *self)
{
  if (hl_recipe_resolve (get_recipe (self), HL_STAGE_FINAL).step < 0)
    /* Translators: this and the next few are short notes beside a number that is still missing. */
    return _ ("Add a step");
  if (hl_preview_get_error (self->preview) != NULL
      || hl_preview_get_substitute (self->preview) != NULL
      || hl_preview_get_stage (self->preview).step < 0)
    return _ ("Once the steps run");
  return has_nothing_to_run (self) ? _ ("Nothing to run") : _ ("Measuring…");
}

static void
show_kernel_time (HlTimings *self, double ms)
{
  show_time (self->kernels, self->kernel_history, self->kernels_note, ms, get_kernels_hint (self));
}

static const char *
get_speed_up_hint (HlTimings *self)
{
  /* A user's kernel has no sequential C to be compared with. */
  return hl_recipe_has_flags (get_recipe (self), HL_STEP_USER_CODE) ? _ ("Built-in steps only")
                                                                    : get_kernels_hint (self);
}

/* Why a path can lose to sequential C, or NULL. */
static const char *
explain_loss (const HlReport *report)
{
  if (report == NULL || report->device.type != HL_DEVICE_CPU || report->path != HL_PATH_TEXTBOOK)
    return NULL;
  return _ ("A GPU reads image objects with its texture units. A CPU has none, so each read_imagef "
            "is a slow call into a library. The tuned path keeps its pixels in buffers.");
}

static void
update_speed_up (HlTimings *self)
{
  const HlSpeedUp *speed_up = hl_preview_get_speed_up (self->preview);
  g_autofree char *reference = NULL, *path = NULL, *size = NULL, *how = NULL;
  const HlReport *report = hl_preview_get_report (self->preview);
  g_autofree char *causes = NULL;

  if (speed_up == NULL || speed_up->path_ms <= 0 || has_nothing_to_run (self))
    gtk_label_set_label (self->speed_up, NO_QUANTITY);
  else
    {
      reference = hl_quantity_ms (speed_up->reference_ms);
      path = hl_quantity_ms (speed_up->path_ms);
      size = hl_quantity_size (speed_up->size);
      /* Translators: two times, then a picture's size. */
      how = g_strdup_printf (_ ("%s against %s, at %s"), path, reference, size);
      take_text (self->speed_up, hl_quantity_ratio (speed_up->reference_ms / speed_up->path_ms));
      causes = report != NULL ? hl_speed_up_causes_describe (report, get_recipe (self)) : NULL;
    }
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->speed_up), how);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->causes), explain_loss (report));
  gtk_label_set_text (self->causes, causes != NULL ? causes : "");
  gtk_label_set_label (self->speed_up_caption, size != NULL ? size : get_speed_up_hint (self));
}

static void
update_target (HlTimings *self, const HlReport *report)
{
  const char *type = hl_device_type_get_name (report->device.type);
  /* Translators: CPU or GPU, and the device's name. */
  g_autofree char *device = g_strdup_printf (_ ("Device: %s, %s"), type, report->device.name);
  /* Translators: Reference, Textbook or Tuned. */
  g_autofree char *path = g_strdup_printf (_ ("Path: %s"), hl_path_get_title (report->path));

  if (g_str_equal (gtk_label_get_text (self->device_name), report->device.name)
      && g_str_equal (gtk_label_get_text (self->path), hl_path_get_title (report->path)))
    return;
  gtk_label_set_label (self->device_type, type);
  gtk_label_set_label (self->device_name, report->device.name);
  gtk_label_set_label (self->path, hl_path_get_title (report->path));
  hl_widget_set_accessible_label (self->device_button, device);
  hl_widget_set_accessible_label (self->path_button, path);
}

/* A user's kernel has its own storage, and makes the whole picture however little of it is in view.
 * So the last one speaks for the run. */
static char *
describe_work (HlTimings *self, const HlReport *report, gboolean evened)
{
  HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  const HlRecipe *recipe = get_recipe (self);
  HlStorage storage = report->storage;
  HlSize size = report->size, whole;
  g_autofree char *pixels = NULL;

  if (report->notes->len > 0)
    {
      const int step = ((const HlNotes *) report->notes->pdata[report->notes->len - 1])->step;

      if ((guint) step < hl_recipe_get_length (recipe)
          && hl_recipe_get_size (recipe, (HlStageId){ step }, hl_image_get_size (source), &whole,
                                 NULL))
        {
          storage = hl_step_get_storage (hl_recipe_get (recipe, (guint) step));
          size = whole;
        }
    }
  if (evened && !report->proxy
      && hl_recipe_get_size (recipe, hl_preview_get_stage (self->preview),
                             hl_image_get_size (source), &whole, NULL))
    size = whole;
  pixels = hl_quantity_size (size);
  /* Translators: where the pixels live, and the size of a reduced preview. */
  return g_strdup_printf (report->proxy ? _ ("%s · %s draft") : "%s · %s",
                          hl_storage_get_title (storage), pixels);
}

static void
update_report (HlTimings *self)
{
  gboolean evened;
  g_autoptr (HlReport) report = hl_preview_copy_even_report (self->preview, &evened);

  update_target (self, report);
  take_text (self->work, describe_work (self, report, evened));
  gtk_label_set_label (self->kernels_title, evened ? _ ("Kernels, estimated") : _ ("Kernels"));
  show_kernel_time (self, hl_report_get_total_ms (report));
  hl_timing_bars_show (self->bars, report, self->preview,
                       &(HlBarsStyle){ self->shape == HL_TIMINGS_WIDE ? BARS_A_COLUMN : G_MAXINT,
                                       self->shape != HL_TIMINGS_BRIEF });
}

static gboolean
update (gpointer data)
{
  HlTimings *self = data;
  const HlReport *report = hl_preview_get_report (self->preview);

  /* After a failure, the report is of steps that are gone. */
  if (report != NULL && hl_preview_get_error (self->preview) == NULL)
    update_report (self);
  else
    {
      if (hl_preview_get_error (self->preview) != NULL
          && g_str_equal (gtk_label_get_text (self->path), NO_QUANTITY))
        gtk_label_set_label (self->device_name, _ ("Nothing has run yet"));
      gtk_label_set_label (self->work, "");
      show_kernel_time (self, 0);
      hl_timing_bars_clear (self->bars);
    }
  show_time (self->delay, self->delay_history, self->delay_note, self->delay_ms,
             _ ("Move a slider"));
  gtk_label_set_label (self->delay_title,
                       self->delay_to_proxy ? _ ("Slider to draft") : _ ("Slider to frame"));
  update_speed_up (self);
  hl_sparkline_update (self->kernel_history);
  hl_sparkline_update (self->delay_history);

  self->update_id = 0;
  return G_SOURCE_REMOVE;
}

static void
queue_update (HlTimings *self)
{
  if (self->update_id == 0)
    self->update_id = g_timeout_add (UPDATE_INTERVAL_MS, update, self);
}

static void
on_painted (HlTimings *self, double delay_ms)
{
  const HlReport *report = hl_preview_get_report (self->preview);

  self->delay_ms = delay_ms;
  self->delay_to_proxy = hl_preview_get_frame (self->preview)->kind == HL_FRAME_PROXY;
  hl_sparkline_add (self->delay_history, delay_ms);
  if (report != NULL)
    hl_sparkline_add (self->kernel_history, hl_report_get_total_ms (report));
  queue_update (self);
}

/* Earlier times say nothing about another picture, device or path. */
static void
forget_history (HlTimings *self)
{
  self->delay_ms = 0;
  hl_sparkline_clear (self->delay_history);
  hl_sparkline_clear (self->kernel_history);
}

static void
on_devices_changed (HlTimings *self)
{
  guint count;
  const HlDeviceInfo *devices = hl_preview_get_devices (self->preview, &count);

  g_menu_remove_all (self->device_menu);
  g_menu_append (self->device_menu, _ ("_Automatic"), "win.device::");
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *label =
          g_strdup_printf ("%s: %s (%s)", hl_device_type_get_name (devices[i].type),
                           devices[i].name, devices[i].platform);

      hl_menu_append_plain (self->device_menu, label, "win.device",
                            g_variant_new_printf ("%d", devices[i].index));
    }
}

/* A large window is likely to be on a large screen, or a projector, and has room for large type. */
static void
on_window_layout (GtkWidget *widget, int width, int height)
{
  hl_widget_set_css_class (widget, "roomy", width >= ROOMY_WIDTH && height >= ROOMY_HEIGHT);
}

static void
hl_timings_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_timings_parent_class)->realize (widget);
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "layout",
                           G_CALLBACK (on_window_layout), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
hl_timings_dispose (GObject *object)
{
  HlTimings *self = HL_TIMINGS (object);

  g_clear_handle_id (&self->update_id, g_source_remove);
  g_clear_object (&self->preview);

  G_OBJECT_CLASS (hl_timings_parent_class)->dispose (object);
}

static void
hl_timings_class_init (HlTimingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_timings_dispose;
  widget_class->realize = hl_timings_realize;
  g_type_ensure (HL_TYPE_SPARKLINE);
  gtk_widget_class_set_css_name (widget_class, "timings");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/timings/hl-timings.ui");
  gtk_widget_class_bind_template_child (widget_class, HlTimings, device_button);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, path_button);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, device_type);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, device_name);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, path);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, work);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, kernels_title);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, kernels);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, speed_up);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, speed_up_caption);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, delay_title);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, delay);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, kernels_note);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, delay_note);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, kernel_history);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, delay_history);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, bars);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, scroller);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, causes);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, target);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, results);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, figures);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, device_menu);
  gtk_widget_class_bind_template_child (widget_class, HlTimings, path_menu);
}

static void
hl_timings_init (HlTimings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (HlPath path = 0; path < HL_N_PATHS; path++)
    {
      g_autofree char *action = g_strconcat ("win.path::", hl_path_get_name (path), NULL);

      g_menu_prepend (self->path_menu, hl_path_get_title (path), action);
    }
}

void
hl_timings_set_preview (HlTimings *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  g_signal_connect_object (preview, "frame", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "speed-up-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "wish-changed", G_CALLBACK (forget_history), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_preview_get_document (preview), "source-changed",
                           G_CALLBACK (forget_history), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "painted", G_CALLBACK (on_painted), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "devices-changed", G_CALLBACK (on_devices_changed), self,
                           G_CONNECT_SWAPPED);
}

void
hl_timings_set_shape (HlTimings *self, HlTimingsShape shape)
{
  GtkWidget *figures = GTK_WIDGET (self->figures);

  if (self->shape == shape)
    return;
  self->shape = shape;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->results), shape == HL_TIMINGS_WIDE
                                                                      ? GTK_ORIENTATION_HORIZONTAL
                                                                      : GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self->results), shape == HL_TIMINGS_WIDE ? 18 : 3);
  gtk_widget_set_vexpand (GTK_WIDGET (self), shape == HL_TIMINGS_TALL);
  gtk_grid_set_row_homogeneous (self->figures, shape == HL_TIMINGS_WIDE);
  /* A column is as wide as the picture leaves it, so these must not ask for more. */
  gtk_widget_set_visible (GTK_WIDGET (self->device_name), shape == HL_TIMINGS_WIDE);
  gtk_label_set_max_width_chars (self->work, shape == HL_TIMINGS_WIDE ? -1 : 1);
  gtk_label_set_ellipsize (self->work,
                           shape == HL_TIMINGS_WIDE ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  gtk_widget_set_visible (self->target, shape != HL_TIMINGS_BRIEF);
  gtk_widget_set_visible (GTK_WIDGET (self->causes), shape != HL_TIMINGS_BRIEF);
  for (GtkWidget *child = gtk_widget_get_first_child (figures); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int row;

      gtk_grid_query_child (self->figures, child, NULL, &row, NULL, NULL);
      gtk_widget_set_visible (child, row == 0 || shape == HL_TIMINGS_WIDE
                                         || (row == SPEED_UP_ROW && shape == HL_TIMINGS_TALL));
    }
  gtk_scrolled_window_set_propagate_natural_height (self->scroller, shape == HL_TIMINGS_BRIEF);
  gtk_scrolled_window_set_policy (self->scroller, GTK_POLICY_AUTOMATIC,
                                  shape == HL_TIMINGS_WIDE ? GTK_POLICY_NEVER
                                                           : GTK_POLICY_AUTOMATIC);
  hl_timing_bars_clear (self->bars);
  queue_update (self);
}
