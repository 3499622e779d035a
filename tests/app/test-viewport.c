/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/canvas/hl-viewport.h"

#define POINT GRAPHENE_POINT_INIT

/* A widget of 400 × 300 on a screen of @scale. */
static HlViewport
make_viewport (int width, int height, int scale)
{
  HlViewport viewport = { .picture = { width, height } };

  hl_viewport_resize (&viewport, (HlSize){ 400 * scale, 300 * scale }, (float) scale,
                      viewport.picture);
  hl_viewport_fit (&viewport);
  return viewport;
}

static void
assert_lies_at (const HlViewport *viewport, graphene_point_t in_picture, graphene_point_t in_widget)
{
  graphene_point_t point = hl_viewport_from_picture (viewport, in_picture);

  g_assert_cmpfloat_with_epsilon (point.x, in_widget.x, 0.51);
  g_assert_cmpfloat_with_epsilon (point.y, in_widget.y, 0.51);
}

static void
test_fit (void)
{
  HlViewport large = make_viewport (1600, 600, 1), small = make_viewport (120, 90, 1);
  HlViewport empty = make_viewport (0, 0, 1);
  graphene_point_t point;

  g_assert_cmpfloat (hl_viewport_get_zoom (&large), ==, 0.25);
  assert_lies_at (&large, POINT (0, 0), POINT (0, 75));
  g_assert_false (hl_viewport_to_picture (&large, POINT (200, 74), &point));
  g_assert_true (hl_viewport_to_picture (&large, POINT (200, 150), &point));
  g_assert_true (graphene_point_equal (&point, &POINT (800, 300)));
  g_assert_false (hl_viewport_pan (&large, 10, 0));

  g_assert_cmpfloat (hl_viewport_get_zoom (&small), ==, 3);
  g_assert_false (hl_viewport_to_picture (&empty, POINT (0, 0), &point));
  g_assert_false (hl_viewport_zoom_at (&empty, 2, POINT (0, 0)));
}

static void
test_zoom_and_pan (void)
{
  for (int scale = 1; scale <= 2; scale++)
    {
      HlViewport viewport = make_viewport (1600, 1200, scale);

      g_assert_true (hl_viewport_zoom_at (&viewport, 4, POINT (100, 50)));
      assert_lies_at (&viewport, POINT (400, 200), POINT (100, 50));
      g_assert_true (hl_viewport_pan (&viewport, 30, -20));
      assert_lies_at (&viewport, POINT (400, 200), POINT (130, 30));
      hl_viewport_pan (&viewport, 1e5, 1e5);
      assert_lies_at (&viewport, POINT (0, 0), POINT (0, 0));
    }
}

static void
test_zoom_limits (void)
{
  HlViewport large = make_viewport (1600, 1200, 1), small = make_viewport (120, 90, 1);

  g_assert_cmpfloat (hl_viewport_get_next_zoom (&small, 1), ==, 4);
  g_assert_cmpfloat (hl_viewport_get_next_zoom (&small, -1), ==, 2);
  hl_viewport_zoom_at (&small, 0.5, POINT (0, 0));
  g_assert_cmpfloat (hl_viewport_get_zoom (&small), ==, 1);

  hl_viewport_zoom_at (&large, 1.99, POINT (0, 0));
  g_assert_cmpfloat (hl_viewport_get_next_zoom (&large, 1), ==, 4);
  hl_viewport_zoom_at (&large, 1000, POINT (0, 0));
  g_assert_cmpfloat (hl_viewport_get_zoom (&large), ==, 128);
  hl_viewport_zoom_at (&large, 0.1, POINT (0, 0));
  g_assert_cmpfloat (large.view.zoom, ==, 0);
}

static void
test_reveal (void)
{
  HlViewport viewport = make_viewport (1600, 1200, 1);

  hl_viewport_zoom_at (&viewport, 1, hl_viewport_get_middle (&viewport));
  g_assert_false (hl_viewport_reveal (&viewport, POINT (820, 610)));
  g_assert_true (hl_viewport_reveal (&viewport, POINT (1200, 600)));
  assert_lies_at (&viewport, POINT (1200, 600), POINT (350, 150));
}

static void
test_old_pixels_follow_the_zoom (void)
{
  HlViewport viewport = make_viewport (1600, 1200, 2);
  HlPlacement old = hl_view_place (&viewport.view, viewport.picture);
  graphene_rect_t rect = hl_viewport_locate (&viewport, &old, &old);

  g_assert_true (graphene_rect_equal (&rect, &GRAPHENE_RECT_INIT (0, 0, 400, 300)));
  hl_viewport_zoom_at (&viewport, 1, hl_viewport_get_middle (&viewport));
  rect = hl_viewport_locate (&viewport, &old, &old);
  g_assert_true (graphene_rect_equal (&rect, &GRAPHENE_RECT_INIT (-200, -150, 800, 600)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/fit", test_fit);
  g_test_add_func ("/viewport/zoom-and-pan", test_zoom_and_pan);
  g_test_add_func ("/viewport/zoom-limits", test_zoom_limits);
  g_test_add_func ("/viewport/reveal", test_reveal);
  g_test_add_func ("/viewport/old-pixels-follow-the-zoom", test_old_pixels_follow_the_zoom);
  return g_test_run ();
}
