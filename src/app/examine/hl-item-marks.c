/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-item-marks.h"

#include "app/examine/hl-ink.h"
#include "app/examine/hl-layers.h"
#include "app/examine/hl-wording.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* In line widths */
#define COUNTABLE_PIXEL 5
#define MIN_PIXEL_MARK 3

/* In pixels of the picture */
#define LOUPE_MARGIN 2
#define MIN_LOUPE_SPAN 12
#define MAX_LOUPE_SPAN 44

#define LOUPE_SHARE 0.45 /* of the canvas's shorter side */

typedef struct
{
  GtkSnapshot *snapshot;
  const HlProjection *projection;
  const HlSpotlightState *state;
} Painter;

static cairo_region_t *
make_region (HlRect rect)
{
  return cairo_region_create_rectangle (&(GdkRectangle){ rect.x, rect.y, rect.width, rect.height });
}

static graphene_point_t
get_centre (HlRect rect)
{
  return GRAPHENE_POINT_INIT ((float) rect.x + (float) rect.width / 2,
                              (float) rect.y + (float) rect.height / 2);
}

static HlRect
join (HlRect a, HlRect b)
{
  const int left = MIN (a.x, b.x), top = MIN (a.y, b.y);

  return (HlRect){ left, top, MAX (a.x + a.width, b.x + b.width) - left,
                   MAX (a.y + a.height, b.y + b.height) - top };
}

static HlRect
place_pixel (const HlProjection *projection, HlSize size, HlPixelPosition pixel, int min_side)
{
  const HlRect at = hl_projection_place (projection, size, (HlRect){ pixel.x, pixel.y, 1, 1 });

  return hl_rect_grow (at, MAX (min_side - at.width + 1, 0) / 2);
}

static void
draw_region (const Painter *self, HlInk ink, HlSize size, const cairo_region_t *pixels)
{
  g_autoptr (cairo_region_t) region = hl_projection_place_region (self->projection, size, pixels);

  hl_ink_fill (ink, self->snapshot, region);
  hl_ink_outline (ink, self->snapshot, region, self->projection->line);
}

/* What the group reads of its own pixels stays clear, so that the halo stands out. */
static void
draw_reads (const Painter *self, const cairo_region_t *group)
{
  const HlFootprint *footprint = self->state->footprint;
  g_autoptr (cairo_region_t) reads = hl_projection_place_region (
      self->projection, footprint->read_size, footprint->group_reads.pixels);
  g_autoptr (cairo_region_t) halo = cairo_region_copy (reads);

  cairo_region_subtract (halo, group);
  hl_ink_fill (HL_INK_GROUP_READS, self->snapshot, halo);
  hl_ink_outline (HL_INK_GROUP_READS, self->snapshot, reads, self->projection->line);
  draw_region (self, HL_INK_ITEM_READS, footprint->read_size, footprint->item_reads.pixels);
}

static void
draw_access (const Painter *self)
{
  const HlWarpAccess *access = self->state->access;
  g_autoptr (cairo_region_t) asked =
      hl_projection_place_region (self->projection, access->size, access->pixels);

  for (guint i = 0; i < access->sectors->len; i++)
    {
      g_autoptr (cairo_region_t) sector = hl_projection_place_region (
          self->projection, access->size, g_array_index (access->sectors, HlSector, i).pixels);

      hl_ink_outline (HL_INK_GROUP_READS, self->snapshot, sector, self->projection->line);
      cairo_region_subtract (sector, asked);
      hl_ink_fill (HL_INK_GROUP_READS, self->snapshot, sector);
    }
  hl_ink_fill (HL_INK_ITEM_READS, self->snapshot, asked);
}

/* A large one stays open in the middle, where the canvas writes its values. */
static void
draw_pixel (const Painter *self)
{
  const HlProjection *projection = self->projection;
  const HlRect at = place_pixel (projection, self->state->launch->size,
                                 self->state->footprint->pixel, MIN_PIXEL_MARK * projection->line);
  const HlRect middle = hl_rect_grow (at, -MIN_PIXEL_MARK * projection->line);
  g_autoptr (cairo_region_t) pixel = make_region (at);

  hl_ink_outline (HL_INK_GROUP, self->snapshot, pixel, projection->line);
  if (MIN (middle.width, middle.height) > 2 * projection->em)
    cairo_region_subtract_rectangle (
        pixel, &(GdkRectangle){ middle.x, middle.y, middle.width, middle.height });
  hl_ink_fill (HL_INK_PIXEL, self->snapshot, pixel);
}

static void
draw_marks (const Painter *self)
{
  const HlProjection *projection = self->projection;
  const HlSpotlightState *state = self->state;
  const HlFootprint *footprint = state->footprint;
  const HlSize size = state->launch->size;
  g_autoptr (cairo_region_t) own = hl_projection_place_region (
      projection, size,
      state->mode == HL_SHOW_WARP ? footprint->warp.pixels : footprint->group.pixels);
  g_autoptr (cairo_region_t) veiled = make_region (projection->clip);

  cairo_region_subtract (veiled, own);
  if (state->mode == HL_SHOW_GROUPS)
    hl_ink_fill (HL_INK_GROUP, self->snapshot, own);
  else
    hl_ink_fill (HL_INK_VEIL, self->snapshot, veiled);
  if (state->mode == HL_SHOW_READS)
    draw_reads (self, own);
  if (state->mode == HL_SHOW_WARP)
    draw_access (self);
  hl_ink_outline (HL_INK_GROUP, self->snapshot, own, 2 * projection->line);
  draw_pixel (self);
}

static HlRect
place_bounds (const Painter *self, HlSize size, const cairo_region_t *pixels)
{
  return hl_projection_place (self->projection, size, hl_region_get_bounds (pixels));
}

/* In device pixels. */
typedef struct
{
  HlRect pixel, own;      /* the work-item's, and its group's or warp's */
  HlRect source, sources; /* the same for what they touch */
} Places;

static Places
find_places (const Painter *self)
{
  const HlSpotlightState *state = self->state;
  const HlFootprint *footprint = state->footprint;
  const HlRect pixel = place_pixel (self->projection, state->launch->size, footprint->pixel, 1);
  const HlRect own =
      place_bounds (self, state->launch->size,
                    state->mode == HL_SHOW_WARP ? footprint->warp.pixels : footprint->group.pixels);
  Places places = { pixel, own, pixel, own };

  if (state->mode == HL_SHOW_WARP)
    places.source = places.sources =
        place_bounds (self, state->access->size, state->access->pixels);
  for (guint i = 0; state->mode == HL_SHOW_WARP && i < state->access->sectors->len; i++)
    places.sources = join (
        places.sources, place_bounds (self, state->access->size,
                                      g_array_index (state->access->sectors, HlSector, i).pixels));
  if (state->mode == HL_SHOW_READS && footprint->group_reads.n_touches > 0)
    places.source = places.sources =
        place_bounds (self, footprint->read_size, footprint->group_reads.pixels);
  if (state->mode == HL_SHOW_READS && footprint->item_reads.n_touches > 0)
    places.source = place_bounds (self, footprint->read_size, footprint->item_reads.pixels);
  return places;
}

/* Whether it reads elsewhere than it writes, as a rotation does. */
static gboolean
moves_pixels (const Places *places)
{
  const HlRect both = join (places->own, places->sources);

  return both.width > places->own.width + places->sources.width
         || both.height > places->own.height + places->sources.height;
}

static void
draw_arrow (const Painter *self, const Places *places)
{
  const graphene_point_t from = get_centre (places->source), to = get_centre (places->pixel);
  const float length = graphene_point_distance (&from, &to, NULL, NULL);
  const float gap = (float) (self->projection->em / 3.0 + places->pixel.width) / length;
  graphene_point_t start, end;

  if (gap > 0.4f)
    return;
  graphene_point_interpolate (&from, &to, gap, &start);
  graphene_point_interpolate (&to, &from, gap, &end);
  hl_ink_draw_line (HL_INK_ITEM_READS, self->snapshot, start, end, 2 * self->projection->line,
                    TRUE);
}

/* The start, in the picture, of a span that holds as much of @whole as it can, and always @core. */
static int
fit_span (int whole_start, int whole_length, int core, int span, int limit)
{
  const int start = whole_length <= span
                        ? whole_start - (span - whole_length) / 2
                        : CLAMP (core - span / 2, whole_start, whole_start + whole_length - span);

  return CLAMP (start, 0, MAX (limit - span, 0));
}

/* The pixels of the launch's picture that the loupe shows. */
static HlRect
choose_loupe_pixels (const Painter *self, const Places *places)
{
  const HlSpotlightState *state = self->state;
  const HlSize size = state->launch->size;
  const HlProjection actual = { 0, 0, size.width, size.height };
  const Places at = find_places (&(Painter){ NULL, &actual, state });
  const HlRect whole =
      hl_rect_grow (moves_pixels (places) ? at.sources : join (at.own, at.sources), LOUPE_MARGIN);
  const graphene_point_t core = get_centre (at.source);
  const int width = MIN (CLAMP (whole.width, MIN_LOUPE_SPAN, MAX_LOUPE_SPAN), size.width);
  const int height = MIN (CLAMP (whole.height, MIN_LOUPE_SPAN, MAX_LOUPE_SPAN), size.height);

  return (HlRect){ fit_span (whole.x, whole.width, (int) core.x, width, size.width),
                   fit_span (whole.y, whole.height, (int) core.y, height, size.height), width,
                   height };
}

/* At the top right, or at the bottom left if it would hide the pixel or its @subject there. */
static HlProjection
place_loupe (const Painter *self, HlSize room, HlRect pixels, HlRect subject)
{
  const HlSize size = self->state->launch->size;
  const int em = self->projection->em;
  const int zoom = MAX (1, (int) (LOUPE_SHARE * MIN (room.width, room.height))
                               / MAX (pixels.height, pixels.width * 3 / 4));
  HlRect clip = { room.width - em - zoom * pixels.width, em, zoom * pixels.width,
                  zoom * pixels.height };

  if (subject.x + subject.width > clip.x - em && subject.y < clip.height + 3 * em)
    {
      clip.x = em;
      clip.y = room.height - em - clip.height;
    }
  return (HlProjection){ clip.x - zoom * pixels.x,
                         clip.y - zoom * pixels.y,
                         zoom * size.width,
                         zoom * size.height,
                         clip,
                         self->projection->line,
                         em };
}

static void
draw_pixel_edges (GtkSnapshot *snapshot, const HlProjection *loupe, HlSize count)
{
  static const GdkRGBA dark = { 0, 0, 0, 0.22f };
  const graphene_rect_t clip = hl_rect_to_graphene (loupe->clip);
  const float side = clip.size.width / (float) count.width;

  for (int x = 1; x < count.width; x++)
    gtk_snapshot_append_color (
        snapshot, &dark,
        &GRAPHENE_RECT_INIT (clip.origin.x + (float) x * side, clip.origin.y, 1, clip.size.height));
  for (int y = 1; y < count.height; y++)
    gtk_snapshot_append_color (
        snapshot, &dark,
        &GRAPHENE_RECT_INIT (clip.origin.x, clip.origin.y + (float) y * side, clip.size.width, 1));
}

static graphene_point_t
find_nearest (HlRect rect, graphene_point_t point)
{
  return GRAPHENE_POINT_INIT (CLAMP (point.x, (float) rect.x, (float) (rect.x + rect.width)),
                              CLAMP (point.y, (float) rect.y, (float) (rect.y + rect.height)));
}

static void
draw_loupe (const Painter *self, HlCanvas *canvas, const Places *places)
{
  static const GdkRGBA frame_colour = { 1, 1, 1, 0.9f }, shade = { 0, 0, 0, 0.6f };
  static const GdkRGBA blank = { 0.4f, 0.4f, 0.43f, 1 };
  GtkSnapshot *snapshot = self->snapshot;
  GtkWidget *widget = GTK_WIDGET (canvas);
  const float scale = hl_widget_get_screen_scale (widget);
  const HlSize size = self->state->launch->size;
  const HlSize room = { (int) (scale * (float) gtk_widget_get_width (widget)),
                        (int) (scale * (float) gtk_widget_get_height (widget)) };
  const HlRect pixels = choose_loupe_pixels (self, places);
  const HlRect subject = hl_projection_place (self->projection, size, pixels);
  const HlProjection loupe = place_loupe (self, room, pixels, subject);
  const graphene_rect_t bounds = hl_rect_to_graphene (loupe.clip);
  const graphene_point_t foot = find_nearest (loupe.clip, get_centre (subject));
  const float line = (float) loupe.line, em = (float) loupe.em;
  g_autoptr (GdkTexture) picture = NULL;
  GskRoundedRect frame;

  if (hl_projection_get_zoom (&loupe, size) < 1.5 * hl_projection_get_zoom (self->projection, size))
    return;
  /* What lies there in the result is not what was read. */
  if (self->state->shows_input || !moves_pixels (places))
    picture = hl_layer_new_enlargement (&loupe, hl_canvas_get_picture (canvas));
  hl_ink_draw_line (HL_INK_GRID, snapshot, find_nearest (subject, foot), foot, loupe.line, FALSE);
  gsk_rounded_rect_init_from_rect (&frame, &bounds, em / 2);
  gtk_snapshot_append_outset_shadow (snapshot, &frame, &shade, 0, 0, 4 * line, 0);
  gtk_snapshot_append_outset_shadow (snapshot, &frame, &frame_colour, 0, 0, line, 0);
  gtk_snapshot_push_rounded_clip (snapshot, &frame);
  if (picture != NULL)
    hl_layer_draw (picture, snapshot, &loupe);
  else
    gtk_snapshot_append_color (snapshot, &blank, &bounds);
  draw_marks (&(Painter){ snapshot, &loupe, self->state });
  draw_pixel_edges (snapshot, &loupe, hl_rect_size (pixels));
  gtk_snapshot_pop (snapshot);
}

static gboolean
is_in_view (const HlProjection *projection, HlRect pixel)
{
  return hl_rect_contains (hl_rect_grow (projection->clip, pixel.width), pixel);
}

/* The label stands over the pixel, and keeps clear of as many marks as the view has room for. */
static HlRect
find_label_subject (const HlProjection *projection, const Places *places)
{
  const HlRect both = join (places->own, places->sources);
  const int gap = both.height - places->own.height - places->sources.height;
  const gboolean is_apart = gap > 3 * projection->em;
  HlRect kept = is_apart ? places->own : both;

  if (kept.height + 4 * projection->em > projection->clip.height)
    kept = is_apart ? places->pixel : join (places->pixel, places->source);
  return (HlRect){ places->pixel.x, kept.y, places->pixel.width, kept.height };
}

void
hl_item_marks_draw (GtkSnapshot *snapshot,
                    HlCanvas *canvas,
                    const HlProjection *projection,
                    const HlSpotlightState *state)
{
  const Painter self = { snapshot, projection, state };
  const Places places = find_places (&self);
  const HlRect subject = find_label_subject (projection, &places);
  g_autofree char *label = hl_wording_name_subject (state);

  draw_marks (&self);
  if (!is_in_view (projection, places.pixel))
    return;
  if (moves_pixels (&places) && is_in_view (projection, places.source))
    draw_arrow (&self, &places);
  if (hl_projection_get_zoom (projection, state->launch->size) < COUNTABLE_PIXEL * projection->line)
    draw_loupe (&self, canvas, &places);
  hl_ink_draw_label (HL_INK_GROUP, snapshot, GTK_WIDGET (canvas), label, subject);
}

void
hl_item_marks_draw_finding (GtkSnapshot *snapshot,
                            HlCanvas *canvas,
                            const HlProjection *projection,
                            const HlSpotlightState *state,
                            const HlFinding *finding)
{
  const HlRect at = place_pixel (projection, state->launch->size, state->pixel, projection->em / 2);
  g_autoptr (cairo_region_t) pixel = make_region (at);
  g_autofree char *label = hl_wording_name_finding (finding);

  if (!is_in_view (projection, at))
    return;
  hl_ink_outline (HL_INK_GROUP, snapshot, pixel, 2 * projection->line);
  hl_ink_draw_label (HL_INK_FINDING, snapshot, GTK_WIDGET (canvas), label, at);
}
