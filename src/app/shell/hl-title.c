/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/shell/hl-title.h"

#include "app/widgets/hl-quantity.h"

#include <glib/gi18n.h>

typedef struct
{
  HlDocument *document;
  GtkStack *pages;
} Title;

#define TITLE_KEY "hl-title"

static char *
make_subtitle (const Title *self)
{
  HlSize size = hl_image_get_size (hl_document_get_source (self->document));
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);
  const char *title = gtk_stack_page_get_title (gtk_stack_get_page (self->pages, page));
  const HlDepth depth = hl_document_get_metadata (self->document)->depth;
  g_autofree char *pixels = NULL;

  if (title != NULL)
    return g_strdup (title);
  if (!hl_recipe_get_size (hl_document_get_recipe (self->document), HL_STAGE_FINAL, size, &size,
                           NULL))
    return g_strdup ("");
  pixels = hl_quantity_size (size);
  if (hl_depth_get_bits (depth) == 8)
    return g_steal_pointer (&pixels);
  /* Translators: a picture's size, and the bits of each of its channels. */
  return g_strdup_printf (hl_depth_is_float (depth) ? _ ("%s · %u-bit float") : _ ("%s · %u-bit"),
                          pixels, hl_depth_get_bits (depth));
}

static void
update (AdwWindowTitle *widget)
{
  const Title *self = g_object_get_data (G_OBJECT (widget), TITLE_KEY);
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (widget));
  g_autofree char *title = NULL, *subtitle = NULL;

  if (window == NULL || hl_document_get_source (self->document) == NULL
      || gtk_stack_get_visible_child (self->pages) == NULL)
    return;

  title = g_strconcat (hl_document_is_modified (self->document) ? "• " : "",
                       hl_document_get_name (self->document), NULL);
  if (!g_str_equal (title, gtk_window_get_title (GTK_WINDOW (window))))
    gtk_window_set_title (GTK_WINDOW (window), title);
  subtitle = make_subtitle (self);
  adw_window_title_set_subtitle (widget, subtitle);
}

void
hl_title_follow (AdwWindowTitle *title, HlDocument *document, GtkStack *pages)
{
  static const char *const signals[] = { "source-changed", "recipe-changed", "notify::modified" };
  const Title self = { document, pages };

  g_object_set_data_full (G_OBJECT (title), TITLE_KEY, g_memdup2 (&self, sizeof self), g_free);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (document, signals[i], G_CALLBACK (update), title, G_CONNECT_SWAPPED);
  g_signal_connect_object (pages, "notify::visible-child", G_CALLBACK (update), title,
                           G_CONNECT_SWAPPED);
}
