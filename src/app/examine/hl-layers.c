/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-layers.h"

#include "app/examine/hl-ink.h"

#include <math.h>

/* In line widths */
#define MIN_GROUP 6
#define MIN_MERGED_CELL 14
#define MIN_MARK 5
#define HATCH_PITCH 8

/* Marks are not made larger than their pixels if they would then cover more of the picture. */
#define MAX_COVER 0.15

enum
{
  FAINT = 1,
  STRONG,
};

/* As GDK_MEMORY_DEFAULT has it. */
static guint32
pack (GdkRGBA colour, float alpha)
{
  const float level = 255 * alpha * colour.alpha;

  return (guint32) lroundf (level) << 24 | (guint32) lroundf (level * colour.red) << 16
         | (guint32) lroundf (level * colour.green) << 8 | (guint32) lroundf (level * colour.blue);
}

static gsize
get_area (const HlProjection *projection)
{
  return hl_size_area (hl_rect_size (projection->clip));
}

/* Takes @pixels. */
static GdkTexture *
make_texture (const HlProjection *projection, guint32 *pixels)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, get_area (projection) * sizeof *pixels);

  return gdk_memory_texture_new (projection->clip.width, projection->clip.height,
                                 GDK_MEMORY_DEFAULT, bytes,
                                 (gsize) projection->clip.width * sizeof *pixels);
}

void
hl_layer_draw (GdkTexture *layer, GtkSnapshot *snapshot, const HlProjection *projection)
{
  const graphene_rect_t bounds = hl_rect_to_graphene (projection->clip);

  gtk_snapshot_append_texture (snapshot, layer, &bounds);
}

typedef guint32 (*SampleFunc) (gconstpointer data, int x, int y);

/* For each device pixel, what @func makes of the pixel under it in a picture of @size. */
static guint32 *
sample (const HlProjection *projection, HlSize size, SampleFunc func, gconstpointer data)
{
  const HlRect clip = projection->clip;
  g_autofree int *columns = g_new (int, clip.width);
  guint32 *values = g_new (guint32, get_area (projection)), *line = values;
  int last_row = -1;

  for (int x = 0; x < clip.width; x++)
    columns[x] = hl_projection_find_column (projection, size, clip.x + x);
  for (int y = 0; y < clip.height; y++, line += clip.width)
    {
      const int row = hl_projection_find_row (projection, size, clip.y + y);

      if (row == last_row)
        memcpy (line, line - clip.width, (gsize) clip.width * sizeof *line);
      else
        for (int x = 0; x < clip.width; x++)
          line[x] =
              x > 0 && columns[x] == columns[x - 1] ? line[x - 1] : func (data, columns[x], row);
      last_row = row;
    }
  return values;
}

static guint32
sample_group (gconstpointer map, int x, int y)
{
  return hl_group_map_find (map, x, y);
}

HlSize
hl_layer_get_grid_cell (const HlProjection *projection, const HlGroupMap *map)
{
  const double line = projection->line / hl_projection_get_zoom (projection, map->size);
  const HlSize cell = hl_group_map_get_cell (map, MIN_GROUP * line);

  return hl_size_area (cell) > 1 ? hl_group_map_get_cell (map, MIN_MERGED_CELL * line) : cell;
}

/* A pixel that no group writes joins the cell before it, or each hole would get a border. */
static guint32 *
sample_cells (const HlProjection *projection, const HlGroupMap *map)
{
  const HlSize merged = hl_layer_get_grid_cell (projection, map);
  guint32 *cells = sample (projection, map->size, sample_group, map);
  guint32 group = HL_NO_GROUP, cell = HL_NO_GROUP;

  for (guint32 *at = cells; at < cells + get_area (projection); *at++ = cell)
    if (*at != group && *at != HL_NO_GROUP)
      {
        group = *at;
        cell = group / map->columns / (guint32) merged.height * map->columns
               + group % map->columns / (guint32) merged.width;
      }
  return cells;
}

static inline gboolean
is_past_border (const guint32 *cell, int x, int y, int width, int distance)
{
  return (x >= distance && *cell != cell[-distance])
         || (y >= distance && *cell != cell[-(gssize) distance * width]);
}

GdkTexture *
hl_layer_new_grid (const HlProjection *projection, const HlGroupMap *map, float alpha)
{
  const guint32 light = pack (hl_ink_get_colour (HL_INK_GRID), alpha);
  const guint32 dark = pack ((GdkRGBA){ .alpha = 0.5f }, alpha);
  const int width = projection->clip.width, line = projection->line;
  g_autofree guint32 *cells = sample_cells (projection, map);
  guint32 *pixels = g_new (guint32, get_area (projection));
  gsize i = 0;

  for (int y = 0; y < projection->clip.height; y++)
    for (int x = 0; x < width; x++, i++)
      pixels[i] = is_past_border (cells + i, x, y, width, line)       ? light
                  : is_past_border (cells + i, x, y, width, 2 * line) ? dark
                                                                      : 0;
  return make_texture (projection, pixels);
}

GdkTexture *
hl_layer_new_replay (const HlProjection *projection,
                     const HlGroupMap *map,
                     double progress,
                     guint32 seed)
{
  const double duration = hl_group_map_get_duration (map);
  const guint32 waiting = pack (hl_ink_get_fill (HL_INK_WAITING), 1);
  const guint32 running = pack (hl_ink_get_fill (HL_INK_RUNNING), 1);
  guint32 *pixels = sample (projection, map->size, sample_group, map);
  guint32 group = HL_NO_GROUP, colour = waiting;

  for (guint32 *at = pixels; at < pixels + get_area (projection); *at++ = colour)
    if (*at != group)
      {
        const double start = *at != HL_NO_GROUP ? hl_group_map_get_start (map, *at, seed) : 1;

        group = *at;
        colour = progress <= start ? waiting : progress < start + duration ? running : 0;
      }
  return make_texture (projection, pixels);
}

/* The pixels of a picture of @size that show. */
static HlRect
find_visible (const HlProjection *projection, HlSize size)
{
  const HlRect clip = projection->clip;
  const int left = hl_projection_find_column (projection, size, clip.x - 1);
  const int top = hl_projection_find_row (projection, size, clip.y - 1);

  return (HlRect){ left, top,
                   hl_projection_find_column (projection, size, clip.x + clip.width) + 1 - left,
                   hl_projection_find_row (projection, size, clip.y + clip.height) + 1 - top };
}

/* Raises @plane, which has a level for each device pixel, to @level where a picture of @size has
 * the @run of pixels, and to at least @min_side each way. */
static void
mark (guint8 *plane,
      const HlProjection *projection,
      HlSize size,
      HlRect run,
      int min_side,
      guint8 level)
{
  const HlRect clip = projection->clip;
  HlRect at = hl_projection_place (projection, size, run);

  at = hl_rect_grow (at, MAX (min_side - MIN (at.width, at.height) + 1, 0) / 2);
  at = hl_rect_clamp ((HlRect){ at.x - clip.x, at.y - clip.y, at.width, at.height },
                      hl_rect_size (clip));
  for (int y = at.y; y < at.y + at.height; y++)
    for (guint8 *to = plane + (gsize) y * (gsize) clip.width + at.x, *end = to + at.width; to < end;
         to++)
      *to = MAX (*to, level);
}

static int
get_min_side (const HlProjection *projection, gsize n_pixels)
{
  const int side = MIN_MARK * projection->line;

  return (double) n_pixels * side * side <= MAX_COVER * projection->width * projection->height
             ? side
             : 1;
}

static gsize
count_pixels (const HlFinding *finding)
{
  gsize count = 0;

  for (gsize i = 0; i <= hl_size_area (finding->size) / 8; i++)
    for (guint bits = finding->pixels[i]; bits != 0; bits &= bits - 1)
      count++;
  return count;
}

static void
mark_finding (guint8 *plane, const HlProjection *projection, const HlFinding *finding, guint8 level)
{
  const HlRect visible = find_visible (projection, finding->size);
  const int min_side = get_min_side (projection, count_pixels (finding));

  for (int y = visible.y; y < visible.y + visible.height; y++)
    for (int x = visible.x, length = 0; x <= visible.x + visible.width; x++)
      if (x < visible.x + visible.width
          && hl_finding_has_pixel (finding, (gsize) y * (gsize) finding->size.width + (gsize) x))
        length++;
      else if (length > 0)
        {
          mark (plane, projection, finding->size, (HlRect){ x - length, y, length, 1 }, min_side,
                level);
          length = 0;
        }
}

/* Whether a level one line width away differs from @level. Beyond the clip it is 0. */
static inline gboolean
is_at_edge (const guint8 *level, int x, int y, const HlProjection *projection)
{
  const int line = projection->line, width = projection->clip.width;
  const gssize down = (gssize) line * width;

  return *level != (x >= line ? level[-line] : 0) || *level != (y >= line ? level[-down] : 0)
         || *level != (x + line < width ? level[line] : 0)
         || *level != (y + line < projection->clip.height ? level[down] : 0);
}

GdkTexture *
hl_layer_new_findings (const HlProjection *projection,
                       const GPtrArray *findings,
                       const HlFinding *chosen)
{
  const GdkRGBA solid = hl_ink_get_colour (HL_INK_FINDING), fill = hl_ink_get_fill (HL_INK_FINDING);
  const guint32 strokes[] = { pack ((GdkRGBA){ .alpha = 0.6f }, 1), pack (solid, 0.4f),
                              pack (solid, 1) };
  const guint32 fills[] = { 0, pack (fill, 0.4f), pack (fill, 1) };
  const int line = projection->line;
  g_autofree guint8 *plane = g_malloc0 (get_area (projection));
  guint32 *pixels = g_new (guint32, get_area (projection));
  gsize i = 0;

  for (HlFinding **finding = (HlFinding **) findings->pdata;
       finding < (HlFinding **) findings->pdata + findings->len; finding++)
    if ((*finding)->pixels != NULL)
      mark_finding (plane, projection, *finding,
                    chosen == NULL || chosen == *finding ? STRONG : FAINT);
  for (int y = 0; y < projection->clip.height; y++)
    for (int x = 0; x < projection->clip.width; x++, i++)
      pixels[i] = is_at_edge (plane + i, x, y, projection)
                          || (plane[i] != 0 && (x + y) % (HATCH_PITCH * line) < line)
                      ? strokes[plane[i]]
                      : fills[plane[i]];
  return make_texture (projection, pixels);
}

GdkRGBA
hl_layer_get_error_colour (double share)
{
  static const GdkRGBA stops[] = { { 0.2f, 0.3f, 0.75f, 1 },
                                   { 0.9f, 0.5f, 0.7f, 1 },
                                   { 1, 0.96f, 0.45f, 1 } };
  const GdkRGBA *from = share < 0.5 ? stops : stops + 1;
  const float mix = (float) (2 * share) - (float) (from - stops);

  return (GdkRGBA){ from->red + mix * (from[1].red - from->red),
                    from->green + mix * (from[1].green - from->green),
                    from->blue + mix * (from[1].blue - from->blue), 1 };
}

GdkTexture *
hl_layer_new_errors (const HlProjection *projection, HlSize size, const guint8 *errors)
{
  const HlRect visible = find_visible (projection, size);
  g_autofree guint8 *plane = g_malloc0 (get_area (projection));
  guint32 *pixels = g_new (guint32, get_area (projection));
  guint32 colours[G_MAXUINT8 + 1] = { pack (hl_ink_get_fill (HL_INK_WAITING), 0.85f) };

  for (int error = 1; error <= G_MAXUINT8; error++)
    colours[error] = pack (hl_layer_get_error_colour ((double) error / G_MAXUINT8), 1);
  for (int y = visible.y; y < visible.y + visible.height; y++)
    for (int x = visible.x; x < visible.x + visible.width; x++)
      {
        const guint8 error = errors[(gsize) y * (gsize) size.width + (gsize) x];

        if (error != 0)
          mark (plane, projection, size, (HlRect){ x, y, 1, 1 }, 1, error);
      }
  for (gsize i = 0; i < get_area (projection); i++)
    pixels[i] = colours[plane[i]];
  return make_texture (projection, pixels);
}

static guint32
sample_rendering (gconstpointer data, int x, int y)
{
  const HlRendering *picture = data;
  const HlPlacement *at = &picture->placement;
  const int column = (int) floor (at->left + at->zoom * (x + 0.5)) - at->area.x;
  const int row = (int) floor (at->top + at->zoom * (y + 0.5)) - at->area.y;
  const guint8 *rgb = g_bytes_get_data (picture->rgb, NULL);

  if (!hl_rect_contains (hl_rect_of_size (hl_rect_size (at->area)), (HlRect){ column, row, 1, 1 }))
    return pack (hl_ink_get_colour (HL_INK_WAITING), 1);
  rgb += 3 * ((gsize) row * (gsize) at->area.width + (gsize) column);
  return 0xffU << 24 | (guint32) (rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

GdkTexture *
hl_layer_new_enlargement (const HlProjection *projection, const HlRendering *picture)
{
  return make_texture (projection,
                       sample (projection, picture->placement.picture, sample_rendering, picture));
}
