/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/present/hl-type-size.h"

#define LINES_A_SCREEN 40
#define PERCENT_A_STEP 20
#define MAX_STEPS 3
#define TOOL_WIDTH 36.5 /* in em: 54 columns of code, and their line numbers */

struct _HlTypeSize
{
  GObject parent_instance;

  GdkDisplay *display;
  GtkCssProvider *style;
  char *window_name; /* which keeps the style from other windows */
  HlSize size;
  int steps;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HlTypeSize, hl_type_size, G_TYPE_OBJECT)

HlSize
hl_type_size_get_screen (HlTypeSize *self)
{
  return self->size;
}

/* On a screen narrower than 16:9, a tool and the picture would not fit side by side. */
int
hl_type_size_get_em (HlTypeSize *self)
{
  return hl_count_parts (MIN (self->size.height, self->size.width * 9 / 16), LINES_A_SCREEN);
}

gboolean
hl_type_size_is_enlarged (HlTypeSize *self)
{
  return self->steps > 0;
}

static void
update_style (HlTypeSize *self)
{
  const int em = hl_type_size_get_em (self);
  const int code = em * (100 + PERCENT_A_STEP * self->steps) / 100;
  const int most = self->size.width * (self->steps > 0 ? 4 : 3) / 5;
  g_autofree char *css = g_strdup_printf (
      "#%1$s { font-size: %2$dpx; } #%1$s .code, #%1$s .pixel-sheet { font-size: %3$dpx; } "
      "#%1$s .tool-pane { min-width: %4$dpx; }",
      self->window_name, em, code, MIN ((int) (TOOL_WIDTH * code), most));

  gtk_css_provider_load_from_data (self->style, css, -1);
  g_signal_emit (self, changed_signal, 0);
}

/* The window's own size will not do: larger type can make it grow, which would never end. */
static void
follow_monitor (HlTypeSize *self, int width, int height, GdkSurface *surface)
{
  GdkMonitor *monitor = gdk_display_get_monitor_at_surface (self->display, surface);
  GdkRectangle area;

  if (monitor == NULL)
    return;
  gdk_monitor_get_geometry (monitor, &area);
  if (hl_size_equal (self->size, (HlSize){ area.width, area.height }))
    return;
  self->size = (HlSize){ area.width, area.height };
  update_style (self);
}

gboolean
hl_type_size_take_key (HlTypeSize *self, guint key)
{
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    self->steps = MIN (self->steps + 1, MAX_STEPS);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    self->steps = MAX (self->steps - 1, 0);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    self->steps = 0;
  else
    return FALSE;
  update_style (self);
  return TRUE;
}

static void
hl_type_size_finalize (GObject *object)
{
  HlTypeSize *self = HL_TYPE_SIZE (object);

  gtk_style_context_remove_provider_for_display (self->display, GTK_STYLE_PROVIDER (self->style));
  g_object_unref (self->style);
  g_free (self->window_name);
  G_OBJECT_CLASS (hl_type_size_parent_class)->finalize (object);
}

static void
hl_type_size_class_init (HlTypeSizeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_type_size_finalize;
  changed_signal = g_signal_new ("changed", HL_TYPE_TYPE_SIZE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
hl_type_size_init (HlTypeSize *self)
{
  self->style = gtk_css_provider_new ();
}

HlTypeSize *
hl_type_size_new (GtkWindow *window)
{
  HlTypeSize *self = g_object_new (HL_TYPE_TYPE_SIZE, NULL);
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));

  self->display = gdk_surface_get_display (surface);
  self->window_name = g_strdup_printf (
      "window-%u", gtk_application_window_get_id (GTK_APPLICATION_WINDOW (window)));
  gtk_widget_set_name (GTK_WIDGET (window), self->window_name);
  gtk_style_context_add_provider_for_display (self->display, GTK_STYLE_PROVIDER (self->style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  /* Until the window is on a monitor. */
  self->size = (HlSize){ gdk_surface_get_width (surface), gdk_surface_get_height (surface) };
  update_style (self);
  g_signal_connect_object (surface, "layout", G_CALLBACK (follow_monitor), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  follow_monitor (self, 0, 0, surface);
  return self;
}
