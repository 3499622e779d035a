/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/hl-figure.h"

#include "engine/hl-frame.h"
#include "engine/hl-stage-list.h"

#include <glib/gi18n-lib.h>

#define TYPE_A_CAPTION 0.62 /* of its height */
#define GAPS_A_CAPTION 4

typedef struct
{
  HlStageId id;
  char *caption;
  cairo_surface_t *pixels;
} Tile;

struct _HlFigure
{
  HlRecipe *recipe;
  HlSize source;
  HlColourTransform *colours;
  HlView view; /* one tile's */
  int columns, caption_height, gap;
  GArray *tiles;
  guint n_rendered;
};

static void
clear_tile (gpointer data)
{
  Tile *tile = data;

  g_free (tile->caption);
  cairo_surface_destroy (tile->pixels);
}

static void
add_tile (HlFigure *self, HlStageId id)
{
  g_array_append_vals (self->tiles, &(Tile){ id, hl_stage_list_get_title (self->recipe, id) }, 1);
}

static int
choose_step (const HlRecipe *recipe, HlStageId id)
{
  const int shown = hl_recipe_resolve (recipe, id.step < 0 ? HL_STAGE_FINAL : id).step;

  for (int step = shown; step >= 0; step--)
    if (hl_recipe_get (recipe, (guint) step)->enabled
        && hl_step_count_stages (hl_recipe_get (recipe, (guint) step)) > 1)
      return step;
  return shown;
}

/* Takes the number of columns that makes the tiles largest. */
static void
arrange (HlFigure *self, HlSize room)
{
  const int count = (int) self->tiles->len;
  double best = -G_MAXDOUBLE;

  for (int columns = 1; columns <= count; columns++)
    {
      const HlSize cell = { (room.width + self->gap) / columns - self->gap,
                            room.height / hl_count_parts (count, columns) - self->caption_height };
      const double scale = MIN ((double) cell.width / self->source.width,
                                (double) cell.height / self->source.height);
      const HlSize fitted = { (int) (scale * self->source.width),
                              (int) (scale * self->source.height) };
      const HlSize tile = self->view.zoom > 0 ? cell : fitted;

      if (scale <= best)
        continue;
      best = scale;
      self->columns = columns;
      self->view.size = (HlSize){ MAX (tile.width, 1), MAX (tile.height, 1) };
    }
}

HlFigure *
hl_figure_new (const HlRecipe *recipe,
               HlStageId id,
               HlSize source,
               const HlView *view,
               int caption_height,
               HlColourTransform *colours)
{
  HlFigure *self = g_atomic_rc_box_new0 (HlFigure);
  const int step = choose_step (recipe, id);

  self->recipe = hl_recipe_copy (recipe);
  self->source = source;
  self->colours = colours != NULL ? hl_colour_transform_ref (colours) : NULL;
  self->view = *view;
  self->view.max_fit_zoom = G_MAXINT;
  self->caption_height = caption_height;
  self->gap = caption_height / GAPS_A_CAPTION;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_array_set_clear_func (self->tiles, clear_tile);

  add_tile (self, step > 0 ? hl_recipe_resolve (recipe, (HlStageId){ step - 1, G_MAXUINT })
                           : HL_STAGE_SOURCE);
  for (guint i = 0; step >= 0 && i < hl_step_count_stages (hl_recipe_get (recipe, (guint) step));
       i++)
    add_tile (self, (HlStageId){ step, i });
  arrange (self, view->size);
  return self;
}

HlFigure *
hl_figure_ref (HlFigure *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HlFigure *self = data;

  hl_recipe_free (self->recipe);
  g_clear_pointer (&self->colours, hl_colour_transform_unref);
  g_array_unref (self->tiles);
}

void
hl_figure_unref (HlFigure *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* The surface's origin is the view's. */
static cairo_surface_t *
make_surface (GBytes *bytes, HlRect area)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, area.width, area.height);
  guint32 *to = (guint32 *) cairo_image_surface_get_data (surface);
  const guint8 *rgb = g_bytes_get_data (bytes, NULL);

  for (gsize i = 0; to != NULL && i < hl_size_area (hl_rect_size (area)); i++, rgb += 3)
    to[i] = (guint32) (rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
  cairo_surface_mark_dirty (surface);
  cairo_surface_set_device_offset (surface, -area.x, -area.y);
  return surface;
}

gboolean
hl_figure_render_next (HlFigure *self, HlPipeline *pipeline, GError **error)
{
  Tile *tile = &g_array_index (self->tiles, Tile, self->n_rendered);
  g_autoptr (HlImage) pixels = NULL;
  g_autoptr (GBytes) rgb = NULL;
  HlPlacement placement;
  HlQuery query;
  HlSize size;

  if (!hl_recipe_get_size (self->recipe, tile->id, self->source, &size, error))
    return FALSE;
  placement = hl_view_place (&self->view, size);
  query = hl_placement_get_query (&placement, tile->id);
  pixels = hl_pipeline_query (pipeline, self->recipe, &query, NULL, error);
  if (pixels == NULL)
    return FALSE;
  rgb = hl_view_compose (&self->view, &placement, pixels, self->colours);
  tile->pixels = make_surface (rgb, placement.area);
  return ++self->n_rendered < self->tiles->len;
}

HlSize
hl_figure_get_size (const HlFigure *self)
{
  return (HlSize){ self->columns * (self->view.size.width + self->gap) - self->gap,
                   hl_count_parts ((int) self->tiles->len, self->columns)
                       * (self->view.size.height + self->caption_height) };
}

char *
hl_figure_describe (const HlFigure *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_rendered; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            g_array_index (self->tiles, Tile, i).caption);
  return g_string_free (text, FALSE);
}

static PangoLayout *
make_caption_layout (const HlFigure *self, cairo_t *cr)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  PangoFontDescription *font = pango_font_description_from_string ("Sans Bold");

  pango_font_description_set_absolute_size (font,
                                            PANGO_SCALE * TYPE_A_CAPTION * self->caption_height);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (layout, PANGO_SCALE * self->view.size.width);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

void
hl_figure_draw (const HlFigure *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = make_caption_layout (self, cr);
  const HlSize size = self->view.size;

  for (int i = 0; i < (int) self->n_rendered; i++)
    {
      const Tile *tile = &g_array_index (self->tiles, Tile, i);
      const int row = i / self->columns;
      const int in_row = MIN ((int) self->tiles->len - row * self->columns, self->columns);
      const int left =
          (2 * (i % self->columns) + self->columns - in_row) * (size.width + self->gap) / 2;
      const int top = row * (size.height + self->caption_height);

      pango_layout_set_text (layout, tile->caption, -1);
      cairo_move_to (cr, left, top + size.height + self->gap / 3.0);
      pango_cairo_show_layout (cr, layout);
      cairo_save (cr);
      cairo_set_source_surface (cr, tile->pixels, left, top);
      cairo_paint (cr);
      cairo_restore (cr);
    }
}

static cairo_status_t
collect (void *data, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (data, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
hl_figure_save (const HlFigure *self,
                const char *path,
                HlBackup backup,
                GStrvBuilder *remarks,
                GError **error)
{
  const HlSize size = hl_figure_get_size (self);
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autofree char *name = g_filename_display_basename (path);
  cairo_surface_t *page;
  cairo_status_t status;
  cairo_t *cr;

  if (!g_str_has_suffix (lower, ".png"))
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Cannot save the figure as “%s”: end its name in .png"), name);

  page = cairo_image_surface_create (CAIRO_FORMAT_RGB24, size.width, size.height);
  cr = cairo_create (page);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  hl_figure_draw (self, cr);
  status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (page, collect, content);
  cairo_destroy (cr);
  cairo_surface_destroy (page);

  if (status != CAIRO_STATUS_SUCCESS)
    return hl_fail (error, HL_ERROR_FAILED, _ ("Cannot draw the figure for “%s”: %s"), name,
                    cairo_status_to_string (status));
  return hl_file_write (path, content->data, content->len, backup, remarks, error);
}
